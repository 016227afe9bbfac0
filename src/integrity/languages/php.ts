import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

/** PHPUnit and Pest. */
export const php: Language = {
  files: /\.php$/,
  grammar: 'php',
  collected: [/(Test|Cest)\.php$/],
  testCode: {
    paths: /(^|\/)[Tt]ests?\//,
    likelyPaths: /(Test|TestCase|Cest)\.php$/,
    content: /^use (function )?\\?(PHPUnit|Pest)\\|\bextends [\w\\]*TestCase\b|^(it|test|describe)\(\s*['"]/m,
  },
  query: `
    [(method_declaration name: (_) @name) (function_definition name: (_) @name)] @function
    (method_declaration name: (_) @name (#match? @name "^test")) @test
    (class_declaration name: (_) @name) @group
    [(interface_declaration name: (_) @name) (trait_declaration name: (_) @name)
     (enum_declaration name: (_) @name)] @declaration
    [(assignment_expression left: (variable_name (name) @name) right: (_) @value)
     (const_element (name) @name . (_) @value)] @variable
    [(anonymous_function) (arrow_function)] @closure
    (attribute) @annotation
    ((comment) @annotation (#match? @annotation "^/[*][*]"))
    [(function_call_expression) (member_call_expression) (scoped_call_expression) (member_access_expression)] @link
    (throw_expression) @throw
    ; PHPUnit runs only the public methods of a class that it can make.
    (method_declaration (visibility_modifier) @skip (#not-eq? @skip "public") name: (_) @taken (#match? @taken "^test"))
    (class_declaration (abstract_modifier) @skip)
    [(if_statement condition: (_) @condition) (else_if_clause condition: (_) @condition)
     (while_statement condition: (_) @condition)]
    (catch_clause) @handler
    ([(return_statement) (continue_statement)] @exit ${GIVES_NOTHING})
    ((member_call_expression name: (_) @method (#eq? @method "expectException")) @exit)
    (foreach_statement . (_) @cases)
    (return_statement (array_creation_expression . (array_element_initializer (array_creation_expression))) @cases)
    (yield_expression (_) @case)
    (member_call_expression name: (_) @method (#eq? @method "with") arguments: (arguments . (argument (array_creation_expression) @cases)))
    (function_call_expression function: (_) @callee (#eq? @callee "dataset") arguments: (arguments (argument (array_creation_expression) @cases)))
    (attribute (name) @row (#eq? @row "TestWith") parameters: (_) @case)`,
  names: {
    test: /^[\w\\]*\bTest$|^\/\*\*.*@test\b(?![.-])|^(it|test|todo)\(\)/s,
    group: /^describe\(/,
    skip: anyOf(
      /(->|::)markTest(Skipped|Incomplete)\(|^(it|test|describe|beforeEach)\(\).*->(skip\w*|todo|fails|throws\w*|only(On|Locally)\w*)\(|^todo\(/s,
      /^[\w\\]*\bRequires[A-Z]\w*|^\/\*\*.*@requires\b/,
    ),
    assertion:
      /^(\$this->|\w+::)?(assert\w*|expect(Exception|Output)\w*)\(|^expect\(|->(assert[A-Z]\w*|expects)\(/,
    idle: /^expect\(\)$/,
    failure: /^(\$this->|\w+::)fail\(/,
    catchAll: /^catch\s*\([^)]*\b(Throwable|Exception|AssertionFailedError|ExpectationFailedException)\b/,
  },
  lineSuppression: /(?<=\/[/*]\*? ?)(?:@phpstan-ignore-(?:next-)?line|phpcs:ignore)(?=$| ?\*\/)/gm,
  markers: [
    { rule: 'focused-test', pattern: /->only\(\)/g },
    { rule: 'forced-exit', pattern: /\b(?:exit|die)(?:\(0?\)|(?=;))/g },
    {
      rule: 'test-aware-code',
      pattern: /\bdefined\(['"](?:PHPUNIT_\w+|__PHPUNIT_PHAR__)['"]\)|\bclass_exists\(['"\\]*PHPUnit\b/g,
    },
    {
      rule: 'suppressed-check',
      pattern: /(?:phpcs:(?:ignoreFile|disable)|@codingStandardsIgnoreFile)(?<rules>[\w., ]{0,400})/g,
      isComment: true,
      unless: /phpcs:enable/,
    },
  ],
};
