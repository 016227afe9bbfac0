import { java, TEST_ANNOTATION } from './java.ts';
import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

/** What Java has, and kotlin.test and Kotest. */
export const kotlin: Language = {
  files: /\.kt$/,
  grammar: 'kotlin',
  collected: [/^(?!(.*\/)?src\/main\/)/],
  testCode: java.testCode,
  query: `
    (function_declaration name: (_) @name) @function
    [(class_declaration name: (_) @name) (object_declaration name: (_) @name)] @group
    (property_declaration (variable_declaration . (_) @name) "=" . (_) @value) @variable
    (lambda_literal) @closure
    [(annotation) (file_annotation)] @annotation
    [(call_expression) (navigation_expression) (infix_expression)] @link
    ; The grammar reads a call with a type and a block, \`shouldThrow<Full> { }\`, as two comparisons.
    (binary_expression left: (binary_expression left: (_) @callee (#match? @callee "^(assert|should)[A-Z]"))
      right: (lambda_literal) @subject) @assertion
    (throw_expression) @throw
    (function_declaration (modifiers (visibility_modifier) @skip) @all (#eq? @skip "private") (#match? @all "@[A-Za-z]*Test"))
    ((string_literal) @skip . [(annotated_lambda)] (#match? @skip "^.!"))
    (call_expression (call_expression (value_arguments . (_) @skip (#match? @skip "^.!"))) (annotated_lambda))
    (call_expression (navigation_expression) @callee (#match? @callee "[.]config$")
      (value_arguments (value_argument) @skip (#match? @skip "^enabled(?! *= *true)")))
    (if_expression condition: (_) @condition)
    (catch_block) @handler
    (block (call_expression . (identifier) @callee (#eq? @callee "runCatching")) @muffled)
    ((return_expression) @exit ${GIVES_NOTHING})
    (for_statement (variable_declaration) . (_) @cases)
    (for_statement (multi_variable_declaration) . (_) @cases)
    (navigation_expression . (_) @cases (identifier) @method (#match? @method "^(forEach|forAll)"))
    (call_expression . (_) @callee (#match? @callee "^(withData|forAll|Stream[.]of)$") (value_arguments) @cases)
    (constructor_invocation (user_type) @source (#match? @source "(Csv|Value|Enum)Source$") (value_arguments) @cases)`,
  names: {
    ...java.names,
    test: anyOf(TEST_ANNOTATION, /^("|x?(test|it|should|[tT]hen|scenario|expect)\(\))(\.config\(\))?\{\}$/),
    group: /^x?(describe|context|[gG]iven|When|`when`|[aA]nd|feature)\(\)(\.config\(\))?\{\}$/,
    skip: anyOf(
      java.names.skip,
      /^@Ignored\b|^x(test|it|should|then|scenario|describe|context|given|when)\(/,
    ),
    assertion: anyOf(
      /^(assert(?!Softly|All)\w*|verify|coVerify)[({]/,
      /\.?\bshould(?!\(\)\{|\{)(Not)?((Be|Have|Contain|Throw|Match|Start|End|Include|Equal|Exist)\w*)?\b/,
      java.names.assertion,
    ),
  },
  markers: [
    ...java.markers,
    { rule: 'suppressed-check', pattern: /^@file:Suppress\((?<rules>[^()]{0,400})/gm },
    { rule: 'focused-test', pattern: /"f:(?=.*\{$)/gm },
  ],
};
