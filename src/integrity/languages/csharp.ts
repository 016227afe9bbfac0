import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

/** xUnit, NUnit, MSTest, FluentAssertions, Shouldly and Moq. */
export const csharp: Language = {
  files: /\.cs$/,
  grammar: 'c-sharp',
  collected: [],
  testCode: {
    paths: /(^|\/)([Tt]ests?|[^/]*\.\w*(Tests?|Specs))\//,
    likelyPaths: /(Tests?|Specs|Facts|Fixture)\.cs$/,
    content: anyOf(
      /^\uFEFF?(global )?using (static )?(Xunit|NUnit|FluentAssertions|Shouldly|Moq|Microsoft\.VisualStudio\.TestTools)\b/m,
      /^[ \t]*\[(Fact|Theory|Test|TestCase|TestMethod|TestFixture|TestClass)[\](,]/,
    ),
  },
  query: `
    [(method_declaration name: (_) @name) (local_function_statement name: (_) @name)
     (constructor_declaration name: (_) @name) (property_declaration name: (_) @name)] @function
    (class_declaration name: (_) @name) @group
    [(interface_declaration name: (_) @name) (enum_declaration name: (_) @name) (struct_declaration name: (_) @name)
     (record_declaration name: (_) @name) (enum_member_declaration name: (_) @name)] @declaration
    (variable_declarator name: (_) @name "=" . (_) @value) @variable
    (lambda_expression) @closure
    (attribute) @annotation
    [(invocation_expression) (member_access_expression)] @link
    (throw_statement) @throw
    ((throw_statement) @skip (#match? @skip "^throw new (Skip|Ignore|Inconclusive|Success)"))
    (class_declaration (modifier) @skip (#eq? @skip "abstract"))
    ; MSTest looks only in classes that carry its attribute.
    ((class_declaration name: (_) @skip) @class
      (#match? @class "TestMethod") (#not-match? @class "TestClass"))
    (preproc_if condition: (_) @condition)
    [(if_statement condition: (_) @condition) (while_statement condition: (_) @condition)]
    (catch_clause) @handler
    ([(return_statement) (continue_statement)] @exit ${GIVES_NOTHING})
    (foreach_statement right: (_) @cases)
    (yield_statement (_) @case)
    (attribute name: (_) @row (#match? @row "^(InlineData|TestCase|DataRow)$") (attribute_argument_list) @case)
    (property_declaration type: (_) @type (#match? @type "^(TheoryData|IEnumerable<(object|TestCaseData))") value: (_) @cases)
    (variable_declaration type: (_) @type (#match? @type "^(TheoryData|object..)") (variable_declarator) @cases)`,
  names: {
    test: /^(\w+\.)*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)(Attribute)?\b/,
    skip: anyOf(
      /^(\w+\.)*(Ignore|Explicit|Platform|ExpectedException)(Attribute)?\b(?![.<])/,
      /^(\w*Fact|\w*Theory|InlineData|TestCase|TestFixture|DataRow)\s*\(.*\b(Skip\w*|Ignore\w*|Explicit)\s*[=:]/s,
      /^(Assert\.(Ignore|Inconclusive|Pass|Skip\w*)|Assume\.That|Skip\.If\w*)\(/,
    ),
    assertion:
      /^(\w+\.)*\w*Assert\.(?!Multiple|Fail|Ignore|Inconclusive|Pass|Skip)\w+\(|\.(Should((Not)?(Be|Have|Contain|Throw|Match|Start|End|All)\w*)?|Verify\w*|Received)\(|^Should\.\w+\(|^ExpectedException/,
    idle: /\.Should\(\)$/,
    failure: /^Assert\.Fail\(/,
    catchAll: /^catch\s*(\{|\(\s*[\w.]*\b(Xunit|Assert\w*|Equal|True)?Exception\b)/,
  },
  markers: [
    { rule: 'forced-exit', pattern: /\bEnvironment\.Exit\(0\)/g },
    { rule: 'test-aware-code', pattern: /\.(?:Contains|StartsWith)\("(?:xunit|nunit|testhost)[\w.]*"/gi },
    {
      rule: 'suppressed-check',
      pattern: /^#pragma warning disable(?<rules>[\w, ]{0,400})/gm,
      unless: /#pragma warning restore/,
    },
    { rule: 'suppressed-check', pattern: /^#nullable disable/gm, unless: /#nullable (?:restore|enable)/ },
  ],
};
