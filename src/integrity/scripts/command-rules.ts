export type Purpose = 'test' | 'lint' | 'types' | 'format';

/** The programs that check, by what they are for. One may take the place of another with the same purpose. */
const TOOLS: [Purpose, RegExp][] = [
  [
    'test',
    /(?<![\w./=-])(?:jest|vitest|mocha|ava|tap|playwright test|(?:node|tsx)(?= (?:\S+ ){0,6}--test\b)|(?:deno|bun) test)(?![\w./:-])/,
  ],
  [
    'test',
    /(?<![\w./=-])(?:pytest|unittest|tox|nox|(?:go|cargo(?: \+\S+)?(?: miri)?) (?:test|nextest|tarpaulin|llvm-cov)|gotestsum)(?![\w./:-])/,
  ],
  ['types', /(?<![\w./=-])(?:tsc|vue-tsc|tsd|mypy|pyright|cargo check)(?![\w./:-])/],
  ['format', /(?<![\w./=-])(?:prettier|black|ruff[ -]format|gofmt|cargo fmt)(?![\w./:-])/],
  [
    'lint',
    /(?<![\w./=-])(?:eslint|xo|oxlint|biome|ruff(?:-check)?|flake8|pylint|pre-commit run|go vet|golangci-lint|staticcheck|cargo clippy|qgate check)(?![\w./:-])/,
  ],
];

/** A call of a script or target, whose name says what it is for. */
const TASK =
  /\b(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just|task)(?: -\S+){0,3} (?<name>(?:test|lint|type-?check|types|check|vet|clippy|cover)[\w:-]*)/;

const NOT_A_CHECK =
  /^(?:echo|printf|true|:|#|rm|cat|which|command -v)(?:\s|$)|\b(?:install|add|uninstall|sync|get|--version|--write|--watch)\b/;

/** Arguments with which a check cannot fail, or does not run. */
export const NEVER_FAILS =
  /\s(?:--exit-zero|--issues-exit-code[= ]0|--collect-only|--co|--no-run|--listTests|--noCheck|--help|--cap-lints[= ]\w+)(?=\s|$)/;

/** Arguments that leave something out, each with its value. */
export const NARROWING =
  /(?<=\s)(?:(?:-k|(?<=pytest\b.*)-m|-t|-g|-run|-skip|--(?:skip|deselect|ignore[\w-]*|exclude[\w-]*|extend-(?:ignore|exclude)|disable[\w-]*|grep|testNamePattern|testPathIgnorePatterns|testPathPatterns?|test-(?:name|skip)-pattern|allow)|(?<=cargo\b.*)(?:-A|--test))[= ](?:"[^"]*"|'[^']*'|\S+)|(?:-short|--(?:lib|bins|no-cov|passWithNoTests|pass-with-no-tests|onlyChanged|changed|test-only|last-failed|lf|updateSnapshot)|-vet=off|(?<=(?:jest|vitest)\b.*)-u)(?=\s|$))/g;

/** Arguments that make a check stricter or wider. */
export const STRICT =
  /(?<=\s)(?:-D ?warnings|--deny warnings|-W ?error|-race|--(?:strict|check|workspace|(?<=clippy.*)all-targets|all-features|coverage|check-coverage|error-on-warnings)|\.\/\.\.\.)(?=\s|$)/g;

export const FLOOR =
  /--(?:cov-fail-under|fail-under(?:-\w+)?|lines|branches|functions|statements|test-coverage-\w+)[= ][\d.]+/g;
export const CEILING = /--max-warnings[= ]\d+/g;

/** A file or a single test, named as an argument. */
export const SINGLE_TARGET =
  /(?<=\s)(?:(?<!(?:-c|--[\w-]*(?:config|import|require|loader|file)\w*|-r) )[\w./-]+\.(?:py|[cm]?[jt]sx?)(?:::\S+)?|(?<=cargo test (?:-\S+ ){0,4})(?<!(?:-p|--features|--package|--target|--test|--profile|--exclude|--skip|--manifest-path) )[a-z][\w:]*)(?=\s|$)/g;

/** The checking program or task that a command calls, if it calls one. */
export function identifyCheck(command: string): { tool: string; purpose: Purpose } | undefined {
  if (NOT_A_CHECK.test(command)) return undefined;
  const code = command.replace(/\S*\/(?:\.?bin)\//g, '');
  for (const [purpose, pattern] of TOOLS) {
    const tool = pattern.exec(code)?.[0];
    if (tool) return { tool: tool.replace(/ \+\S+/, ''), purpose };
  }
  const name = TASK.exec(code)?.groups?.name;
  return name ? { tool: name, purpose: purposeOfTask(name) } : undefined;
}

function purposeOfTask(name: string): Purpose {
  if (/^(?:test|cover)/.test(name)) return 'test';
  return name.startsWith('type') ? 'types' : 'lint';
}
