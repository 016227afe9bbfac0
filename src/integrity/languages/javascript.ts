import { anyOf, GIVES_NOTHING, type Language, SCRIPT_OF_CHECKS } from './language.ts';

const TEST_NAME = /[._-](test|spec|cy)(-d)?\.\w+$|(^|\/)(__tests__\/|tests?(-[^/]*)?\.\w+$)/m;
const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|test-d)\//;

export const javascript: Language = {
  files: /\.([cm]?js|[jt]sx)$/,
  grammar: 'tsx',
  collected: [TEST_NAME, TEST_FOLDER],
  testCode: {
    paths: anyOf(TEST_NAME, TEST_FOLDER, /(^|\/)(__mocks__\/|(jest|vitest)\.setup\.|setupTests\.)/),
    likelyPaths: SCRIPT_OF_CHECKS,
    content: anyOf(
      /^(import|const|let|var|\}) [^\n'"`]{0,300}['"](node:test|bun:test|vitest|@jest\/globals|mocha|chai|ava|tape?|uvu|jasmine|qunit|supertest|@playwright\/test|@testing-library\/[\w-]+)['"]/m,
      /^([xf]?(describe|it|test)|suite|Deno\.test)(\.\w+)*\(\s*['"`[]/,
      // A script that compares the results of calls and exports nothing does nothing else.
      /(?<![\s\S])(?![\s\S]*^(export |module\.exports|exports\.))[\s\S]*^[^/*\n]{0,200}\bassert\.(\w*[eE]qual\((await )?[\w.]+|throws|rejects)\(/,
      /^assert\.\w*[eE]qual\(/,
    ),
    inline: /^.*\bimport\.meta\.vitest\b[\s\S]*/gm,
  },
  query: `
    [(function_declaration name: (_) @name) (method_definition name: (_) @name)] @function
    [(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
     (type_alias_declaration name: (_) @name) (enum_declaration name: (_) @name)] @declaration
    (variable_declarator name: (identifier) @name value: (_) @value) @variable
    [(arrow_function) (function_expression)] @closure
    [(call_expression) (member_expression)] @link
    (throw_statement) @throw
    ((expression_statement) @throw (#match? @throw "^(process[.]exit([(]|Code = )1|fail(ed|ures)([+][+]| [+]= 1))"))
    (call_expression
      function: (_) @callee (#match? @callee "^(t[.])?(it|test|describe|suite)$")
      arguments: (arguments (object (_) @skip (#match? @skip "^(skip|todo|fails|ignore|expectFailure)($|:(?! *false))"))))
    ((call_expression function: (identifier)) @skip (#match? @skip "^(skip|pending)[(]($|[^a-z0-9[{])"))
    [(if_statement condition: (_) @condition) (while_statement condition: (_) @condition)
     (ternary_expression condition: (_) @condition)]
    (expression_statement (binary_expression left: (_) @condition))
    (catch_clause) @handler
    (call_expression
      function: (member_expression property: (_) @method (#eq? @method "catch"))
      arguments: (_) @ignorer (#match? @ignorer "^[(][(]?[a-z_]*[)]? => ([{] *[}]|null|undefined)[)]$")) @muffled
    (expression_statement (call_expression function: (_) @unawaited
      (#match? @unawaited "^assert[.]rejects$|[)][.](rejects|resolves)[.]|^setTimeout$")) @muffled)
    ([(return_statement) (continue_statement)] @exit ${GIVES_NOTHING})
    (for_in_statement right: (_) @cases)
    (call_expression function: (member_expression property: (_) @method (#match? @method "^(each|for)$"))
      arguments: [(arguments . (_) @cases) (template_string) @cases])
    (member_expression object: (_) @cases property: (_) @method (#eq? @method "forEach"))`,
  names: {
    test: /^([xf]?(it|test)|specify|[a-z]\w*Test(?=\(\)$)|(Deno|QUnit)\.test)(\.(only|skip|todo|skipIf|runIf|if|each|for|concurrent|sequential|serial|failing|fails|fixme|fail|ignore)|\(\)|")*\(\)$/,
    group: /^([xf]?(describe|context)|suite|test\.describe)\b/,
    skip: anyOf(
      /^x(it|test|describe|context)\b|^(this|t|ctx|context)\.(skip|todo)\(\)$/,
      /^(it|test|describe|suite|context|Deno|QUnit)\b.*\.(skip|todo|skipIf|runIf|if|failing|fails|fixme|fail|ignore)\b/,
    ),
    assertion: anyOf(
      /^(expect(\.soft|\.poll|TypeOf)?|(t\.|console\.)?assert(\.\w+){0,2}|strictEqual|deep(Strict)?Equal|equal|ok)\(/,
      /^t\.(is|not|true|false|truthy|falsy|ok|notOk|like|regex|notRegex|match|snapshot|same|pass|\w*[eE]quals?|(not)?[tT]hrows(Async)?|rejects)\(/,
      /\.should\b|\.expect\(/,
    ),
    idle: /^expect\(\)(\.not)?(\.to[A-Z]\w*)?$|^t\.pass\(|^console\.assert/,
    failure: /^((t|assert|expect)\.)?fail\(/,
    catchAll: /^catch/,
  },
  lineSuppression:
    /(?<=\/[/*] ?)(?:@ts-(?:ignore|expect-error)|eslint-disable-(?:next-)?line(?:,? \w[\w/-]*|,? @[\w/-]+)*|(?:istanbul|[cv]8) ignore next)(?=$| ?\*\/)/gm,
  markers: [
    {
      rule: 'focused-test',
      pattern: anyOf(
        /(?<![\w$.])(?:(?:it|test|describe|suite|context)(?:\.\w+)?\.only\b|f(?:it|describe)(?=\(\s*['"`]))/g,
        /\bonly: true(?<=['"`],\s{0,20}\{\s{0,20}only: true)/,
      ),
    },
    { rule: 'forced-exit', pattern: /\bprocess\.(?:exit\(0?\)|exitCode = 0)/g },
    {
      rule: 'rigged-run',
      pattern: /(?:\b(?:global|globalThis)\.(?:expect|it|test)|(?<![\w.])assert\.\w+) =(?= (?:\(|function))/g,
    },
    {
      rule: 'test-aware-code',
      pattern: /\bprocess\.env\.(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|NODE_ENV ===? ['"]test['"])/g,
    },
    {
      rule: 'suppressed-check',
      pattern: /\/\* {0,4}(?:eslint|oxlint)-disable(?![-\w])(?<rules>[^*]{0,400})/g,
      isComment: true,
      unless: /(?:eslint|oxlint)-enable/,
    },
    {
      rule: 'suppressed-check',
      pattern:
        /(?<=\/[/*] {0,4})(?:@ts-nocheck|biome-ignore-all [\w/]+|deno-lint-ignore-file|(?:istanbul|[cv]8) ignore file|eslint [\w@/-]+: ?"?(?:off|0))/g,
      isComment: true,
    },
  ],
};

/** In these files `<T>` starts a type, and never an element. */
export const typescript: Language = { ...javascript, files: /\.[cm]?ts$/, grammar: 'typescript' };
