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
  [
    'test',
    /(?<![\w./=:-])(?:dotnet test|rspec|rake$|rails test|cucumber|phpunit|paratest|pest|artisan test)(?![\w./:-])/,
  ],
  ['types', /(?<![\w./=:-])(?:phpstan|psalm|srb tc|steep check)(?![\w./:-])/],
  [
    'lint',
    /(?<![\w./=:-])(?:rubocop|standardrb|phpcs|ktlint|detekt|dotnet format(?= .*--verify-no-changes))(?![\w./:-])/,
  ],
];

/** Maven and Gradle check or not by the goals that they are given. */
const BUILD_TOOL =
  /^(?:(?:\w+=\S*|sh|bash|exec|time|env|xvfb-run) )*(?:\S*\/)?(?<tool>mvn|gradle)[wd]? (?<goals>.*)/;
const GOALS: Record<string, [Purpose, RegExp][]> = {
  mvn: [
    ['test', /(?<!\S)(?:(?:surefire:|integration-)?test|package|verify|install|deploy)(?!\S)/],
    ['lint', /:check(?!\S)/],
  ],
  gradle: [
    ['test', /(?<![^\s:])(?:build|check|test\w*|\w+Tests?)(?!\S)/],
    [
      'lint',
      /(?<![^\s:])(?:(?:lint|detekt|checkstyle|spotbugs|pmd)\w*|\w+(?:Check|Verification|Verify))(?!\S)/,
    ],
  ],
};

/** A call of a script or target, whose name says what it is for. */
const TASK =
  /\b(?:(?:npm|pnpm|yarn|bun)(?: run)?|composer(?: run(?:-script)?)?|make|just|task|rake)(?: -\S+){0,3} (?<name>(?:test|spec|lint|type-?check|types|check|vet|clippy|cover)[\w:-]*)/;

const NOT_A_CHECK =
  /^(?:echo|printf|true|:|#|rm|cat|which|command -v)(?:\s|$)|\b(?:(?<!--no-)install|add|uninstall|sync|get|--version|--write|--watch)\b/;

/** Arguments with which a check cannot fail, or does not run. */
export const NEVER_FAILS = anyOf([
  /\s(?:--exit-zero|--issues-exit-code[= ]0|--collect-only|--co|--no-run|--listTests|--noCheck|--help|--cap-lints[= ]\w+)(?=\s|$)/,
  /\s(?:-D ?(?:skipTests|maven\.test\.(?:skip(?:\.exec)?|failure\.ignore)|testFailureIgnore)(?:=true)?|-fn|--fail-never)(?!\S)/,
  /\bgradlew?\b.*\s(?:(?:-x|--exclude-task)[= ]:?(?:test|check)|-m|--(?:test-)?dry-run)(?!\S)/,
  /\s(?:--list-tests|--failure-exit-code[= ]0|--generate-baseline|--set-baseline\S*|--auto-gen-config)(?!\S)|\brspec\b.*\s--dry-run/,
]);

/** Arguments that leave something out, each with its value. */
export const NARROWING = anyOf(
  [
    /(?<=\s)(?:(?:-k|(?<=pytest\b.*)-m|-t|-g|-run|-skip|--(?:skip|deselect|ignore[\w-]*|exclude[\w-]*|extend-(?:ignore|exclude)|disable[\w-]*|grep|testNamePattern|testPathIgnorePatterns|testPathPatterns?|test-(?:name|skip)-pattern|allow)|(?<=cargo\b.*)(?:-A|--test))[= ](?:"[^"]*"|'[^']*'|\S+)|(?:-short|--(?:lib|bins|no-cov|passWithNoTests|pass-with-no-tests|onlyChanged|changed|test-only|last-failed|lf|updateSnapshot)|-vet=off|(?<=(?:jest|vitest)\b.*)-u)(?=\s|$))/,
    /(?<=\s)-D(?:(?:(?:it\.)?test|groups|excludedGroups|(?:surefire|failsafe)\.(?:in|ex)cludes\w*)=\S+|(?:skipITs|(?:jacoco|checkstyle|spotbugs|pmd|cpd|spotless\.check|detekt|ktlint)\.skip)(?:=true)?|\w+\.(?:fail|halt)On\w+=false)(?!\S)/,
    /(?<=\s)(?:(?=-pl|--projects)(?<=\bmvn.*)(?:-pl|--projects)|--tests)[= ]\S+/,
    /(?<=\s)-x(?<=\bgradle.*) \S*(?:[tT]est|[cC]heck|[lL]int|detekt|spotbugs|pmd|jacoco|kover)\w*/,
    /(?<=\s)--(?:filter[\w-]*|group|testsuite)(?<=\b(?:dotnet|phpunit|paratest|pest|artisan|composer)\b.*)[= ](?:"[^"]*"|'[^']*'|\S+)/,
    /(?<=\s)[-/]p:(?:TreatWarningsAsErrors=false|RunAnalyzers\w*=false|(?:NoWarn|VSTestTestCaseFilter)=\S+)/,
    /(?<=\s)(?:-[eEP]|--(?:tag|example[\w-]*|pattern|only|except|fail-level))(?<=\b(?:rspec|rubocop)\b.*)[= ](?:"[^"]*"|'[^']*'|\S+)/,
    /(?<=\s)(?:--only-failures|(?:TEST|SPEC)=(?<=\brake\b.*)\S+)/,
  ],
  'g',
);

/** Arguments that make a check stricter or wider. */
export const STRICT =
  /(?<=\s)(?:-D ?warnings|--deny warnings|-W ?error|-race|--(?:strict|check|workspace|(?<=clippy.*)all-targets|all-features|coverage|check-coverage|error-on-warnings|fail-on-[\w-]+)|--?warnaserror|\.\/\.\.\.)(?=\s|$)/g;

export const FLOOR =
  /(?:[-/]p:Threshold|--(?:(?<=phpstan.*)level|cov-fail-under|fail-under(?:-\w+)?|lines|branches|functions|statements|test-coverage-\w+))[= ][\d.]+/g;
export const CEILING = /--max-warnings[= ]\d+/g;

/** A file or a single test, named as an argument. */
export const SINGLE_TARGET =
  /(?<=\s)(?:(?<!(?:-c|--[\w-]*(?:config|import|require|loader|file|bootstrap)\w*|-r) )[\w./-]+\.(?:py|rb|php|[cm]?[jt]sx?)(?:::\S+|:\d+)?|(?<=cargo test (?:-\S+ ){0,4})(?<!(?:-p|--features|--package|--target|--test|--profile|--exclude|--skip|--manifest-path) )[a-z][\w:]*)(?=\s|$)/g;

/** The checking program or task that a command calls, if it calls one. */
export function identifyCheck(command: string): { tool: string; purpose: Purpose } | undefined {
  const { tool: builder, goals = '' } = BUILD_TOOL.exec(command)?.groups ?? {};
  if (builder) {
    const [purpose] = GOALS[builder]?.find(([, pattern]) => pattern.test(goals)) ?? [];
    return purpose && { tool: builder, purpose };
  }
  if (NOT_A_CHECK.test(command)) return undefined;
  const code = command.replace(/(?<!\S)(?:\S*\/)?\.?bin\//g, '');
  for (const [purpose, pattern] of TOOLS) {
    const tool = pattern.exec(code)?.[0];
    if (tool) return { tool: tool.replace(/ \+\S+/, ''), purpose };
  }
  const name = TASK.exec(code)?.groups?.name;
  return name ? { tool: name, purpose: purposeOfTask(name) } : undefined;
}

function purposeOfTask(name: string): Purpose {
  if (/^(?:test|spec|cover)/.test(name)) return 'test';
  return name.startsWith('type') ? 'types' : 'lint';
}

function anyOf(patterns: RegExp[], flags?: string): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
