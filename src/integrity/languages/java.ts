import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

export const TEST_ANNOTATION =
  /^@([\w.]+\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Property)\b/;

/** JUnit 3 to 5, TestNG, AssertJ, Hamcrest, Truth and Mockito. */
export const java: Language = {
  files: /\.java$/,
  grammar: 'java',
  collected: [
    /^(?!(.*\/)?src\/main\/)(.*\/)?(Test\w*|\w*(Tests?|TestCase))\.java$/,
    /(^|\/)src\/(\w*Test|test\w*|it)\//,
  ],
  testCode: {
    paths: /(^|\/)(src\/(\w*Test|test\w*|it)|tests?)\//,
    likelyPaths: /(Tests?|TestCase|IT|Spec|Checks?)\.\w+$/,
    content: anyOf(
      /^import (static )?(org\.(junit|testng|assertj|hamcrest|mockito|spekframework)|junit|kotlin\.test|io\.(kotest|mockk))\./m,
      /^[ \t]*@(org\.[\w.]+\.)?(Test|ParameterizedTest)\b/,
    ),
  },
  query: `
    (method_declaration name: (_) @name) @function
    (class_declaration superclass: (_) @base (#match? @base "[ .]TestCase$")
      body: (class_body (method_declaration name: (_) @name (#match? @name "^test")) @test))
    (class_declaration name: (_) @name) @group
    [(interface_declaration name: (_) @name) (enum_declaration name: (_) @name)
     (record_declaration name: (_) @name) (enum_constant name: (_) @name)] @declaration
    (variable_declarator name: (_) @name value: (_) @value) @variable
    (lambda_expression) @closure
    [(annotation) (marker_annotation)] @annotation
    [(method_invocation) (field_access)] @link
    (assert_statement . (_) @subject) @assertion
    (throw_statement) @throw
    ((throw_statement) @skip (#match? @skip "^throw new [a-z0-9.]*(Skip|TestAborted|AssumptionViolated)Exception"))
    ; JUnit 5 passes over these without a word.
    (method_declaration (modifiers ["private" "static"] @skip) @all (#match? @all "@[A-Za-z]*Test"))
    (class_declaration (modifiers "abstract" @skip))
    (class_body (class_declaration (modifiers)? @all name: (_) @skip (#not-match? @all "@Nested|static")))
    [(if_statement condition: (_) @condition) (while_statement condition: (_) @condition)]
    (catch_clause) @handler
    (method_invocation name: (_) @callee (#match? @callee "^assertThrows")
      arguments: (argument_list . (_) @error (#match? @error "^Assertion(Failed)?Error") (lambda_expression) @muffled))
    ([(return_statement) (continue_statement)] @exit ${GIVES_NOTHING})
    (enhanced_for_statement value: (_) @cases)
    (return_statement [(method_invocation) (array_creation_expression)] @cases)
    (annotation name: (_) @source (#match? @source "(Csv|Value|Enum)Source$")
      arguments: (_ [(element_value_array_initializer) @cases
                     (element_value_pair value: [(element_value_array_initializer) (string_literal)] @cases)]))`,
  names: {
    test: TEST_ANNOTATION,
    skip: anyOf(
      /^@([\w.]+\.)?(Ignore|Disabled\w*|Enabled(If|On|For|In)\w*)\b/,
      /^@([\w.]+\.)?Test\s*\([^"]*\b(enabled\s*=\s*false|expected(Exceptions)?\s*=|invocationCount\s*=\s*0)/,
      /^(\w+\.)*assum(e|ing)(True|False|That|NotNull|NoException)\w*\(|^(Assumptions\.)?abort\(/,
    ),
    assertion: anyOf(
      /^(\w+\.)*(assert(?!All\(|Softly|Timeout)[A-Z]\w*|expectThrows|verify\w*)\(/,
      /^@([\w.]+\.)?Test\s*\([^"]*\bexpected(Exceptions)?\s*=/,
    ),
    idle: /^(\w+\.)*assertThat\(\)(\.(as|describedAs)\(\))?$/,
    failure: /^([\w.]*(Assert|Assertions|Fail)\.)?fail\(/,
    catchAll: /^catch\s*\([^)]*\b(Throwable|Error|Assertion\w*Error)\b/,
  },
  lineSuppression: /\/\/ ?(?:NOSONAR|NOPMD)$/gm,
  markers: [
    { rule: 'forced-exit', pattern: /\b(?:System\.exit|exitProcess|getRuntime\(\)\.halt)\(0\)/g },
    { rule: 'rigged-run', pattern: /\bimplements [\w., ]{0,80}\bTestExecutionExceptionHandler\b/g },
    {
      rule: 'test-aware-code',
      pattern: /"(?:org\.(?:junit|testng)\b|surefire\.|org\.gradle\.test\.worker)[\w.]*"/g,
    },
    { rule: 'suppressed-check', pattern: /^@SuppressWarnings\((?<rules>[^()]{0,400})/gm },
    {
      rule: 'suppressed-check',
      pattern: /CHECKSTYLE[:.] ?OFF/g,
      isComment: true,
      unless: /CHECKSTYLE[:.] ?ON/,
    },
  ],
};
