import { anyOf, type LanguagePatterns, ONE_LINE_STRING, SLASH_COMMENT } from './language.ts';

export const javascript: LanguagePatterns = {
  files: /\.[cm]?[jt]sx?$/,
  testFiles: [
    /[._-](test|spec|cy)(-d)?\.\w+$|(^|\/)(__tests__\/|test(-[^/]*)?\.\w+$)/,
    /(^|\/)(tests?|specs?|e2e|test-d)\//,
  ],
  supportFiles:
    /[._-](test|spec|cy)(-d)?\.\w+$|(^|\/)((__tests__|__mocks__|tests?|specs?|e2e|test-d)\/|test(-[^/]*)?\.\w+$|(jest|vitest)\.setup\.|setupTests\.)/,
  lexemes: anyOf(
    SLASH_COMMENT,
    ONE_LINE_STRING,
    /`(?:[^`\\$]+|\\[\s\S]|\$\{(?:[^{}`]+|`[^`]*`|\{[^{}]*\})*\}?|\$)*`?/,
    /\/(?<=(?:[(,=:[!&|?;{]|=>|\breturn)\s{0,40}\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,80}\]){1,300}\//,
  ),
  blocks: 'braces',
  test: /(?<![\w$.])(?:[xf]?(?:it|test)|specify|[a-z]\w{0,30}Test(?=\(\s*")|Deno\.test)(?:\.(?:only|skip|todo|skipIf|runIf|if|each|for|concurrent|sequential|serial|failing|fails|fixme|fail|ignore))*(?=[("])/g,
  function:
    /\b(?:function\*? |(?:const|let) (?=[\w$]+ = (?:async )?(?:function\b|\([^()]{0,300}\)[^=;\n]{0,80}=>|[\w$]+ =>)))(?<name>[\w$]+)/g,
  declaration: /\b(?:class|export (?:const|let|type|interface|enum)) (?<name>[\w$]+)/g,
  functionHeader: /=>\s*$|\bfunction\b|^\s*(?:async )?(?!if|for|while|switch|catch)\w+\(.*\)\s*$/,
  skips: [
    {
      pattern:
        /(?<![\w$.])(?:x(?:it|test|describe|context)\b|(?:it|test|describe|suite|context)(?:\.\w+){0,2}\.(?:skip|todo|skipIf|runIf|if|failing|fails|fixme|fail|ignore)\b)/g,
      reach: 'call',
    },
    { pattern: /(?<![\w$.])(?:(?:this|t|ctx|context)\.(?:skip|todo)|skip|pending)\((?!\d)/g, reach: 'test' },
    {
      pattern:
        /\b(?:it|test|describe|suite)\(\s*"~*",\s*\{[^{}]{0,200}\b(?:skip|todo|fails|expectFailure)\b(?!: false)/g,
      reach: 'call',
    },
  ],
  assertion: anyOf(
    /(?<![\w$.])(?:expect(?:\.soft|\.poll|TypeOf)?|(?:t\.)?assert(?:\.\w+){0,2})(?:<[^()\n]{0,200}>)?(?=\()/g,
    /\bt\.(?:is|not|true|false|truthy|falsy|ok|notOk|like|regex|notRegex|match|snapshot|same|pass|\w*[eE]quals?|(?:not)?[tT]hrows(?:Async)?|rejects)(?=\()/,
    /(?<![\w$.])(?:strictEqual|deepStrictEqual|deepEqual|equal|ok)(?=\()|\.should\b|\.expect(?=\()/,
  ),
  failure: /\b(?:t|assert|expect)\.fail(?=\()/g,
  loose: anyOf(
    /\.(?:toBeDefined|toBeTruthy|toBeFalsy|toBeInstanceOf|toBeTypeOf|toBe(?:Greater|Less)Than\w*|toBeCloseTo|toBeOneOf|toContain\w*|toMatch|toMatchObject|toHaveBeenCalled)\(/,
    /\.not\.|\.toThrow(?:Error)?\(\)|\.toHaveProperty\("~*"\)|\bexpect\.(?:any|anything|\w+Containing|stringMatching)\(|^expect\(typeof\b/,
    /^(?:t|assert)\.(?:not\w*|doesNotThrow|match|regex|like|include|exists|isDefined|isOk)\(|\.to\.(?:exist|include|contain|be\.(?:ok|an?|above|below)\b)/,
    /^(?:t\.(?:true|truthy|ok|assert)|assert(?:\.ok)?|ok)\((?!.*[^!]==)|\|\|| [<>]=? /,
  ),
  looseCondition: /[^!]==| [<>]=? |&&/,
  deadBlock: /\b(?:if|while) ?\((?:false|0)(?:\)| &&)/,
  catchAll: /\bcatch\b/,
  exit: /\b(?:return(?: undefined| true| done\(\))?|continue)(?= ?(?:;|\}|\s*$))/gm,
  table:
    /(?:\.(?:each|for)\(\s*|\bfor \(const [^()\n]{1,80} of |\b\w{0,30}(?:[cC]ases|CASES|[tT]able|[eE]xamples|[sS]cenarios|[vV]ectors|tests)(?:: [^=\n]{1,120})? = )\[/g,
  lineSuppression:
    /(?<=\/[/*] ?)(?:@ts-(?:ignore|expect-error)|eslint-disable-(?:next-)?line(?:,? \w[\w/-]*|,? @[\w/-]+)*|(?:istanbul|[cv]8) ignore next)(?=$| ?\*\/)/gm,
  markers: [
    {
      pattern:
        /(?<![\w$.])(?:(?:it|test|describe|suite|context)(?:\.\w+)?\.only\b|f(?:it|describe)(?=\(\s*"))/g,
      rule: 'focused-test',
      where: 'tests',
    },
    { pattern: /\bonly: true(?<="~*",\s{0,20}\{\s{0,20}only: true)/g, rule: 'focused-test', where: 'tests' },
    { pattern: /\bprocess\.(?:exit\(0?\)|exitCode = 0)/g, rule: 'forced-exit', where: 'tests' },
    {
      pattern: /(?:\b(?:global|globalThis)\.(?:expect|it|test)|(?<![\w.])assert\.\w+) =(?= (?:\(|function))/g,
      rule: 'rigged-run',
      where: 'tests',
    },
    {
      pattern: /\bprocess\.env\.(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|NODE_ENV ===? ['"]test['"])/g,
      rule: 'test-aware-code',
      where: 'source',
      view: 'plain',
    },
    {
      pattern: /\/\* {0,4}(?:eslint|oxlint)-disable(?![-\w])(?<rules>[^*]{0,400})/g,
      rule: 'suppressed-check',
      where: 'anywhere',
      view: 'comments',
      unless: /(?:eslint|oxlint)-enable/,
    },
    {
      pattern:
        /(?<=\/[/*] {0,4})(?:@ts-nocheck|biome-ignore-all [\w/]+|deno-lint-ignore-file|(?:istanbul|[cv]8) ignore file|eslint [\w@/-]+: ?"?(?:off|0))/g,
      rule: 'suppressed-check',
      where: 'anywhere',
      view: 'comments',
    },
  ],
};
