import { DOTNET, GRADLE, JVM_LINTERS, JVM_TOOL, MAVEN, PHP, RUBY } from './build-tool-rules.ts';
import { roleOf } from './role-of.ts';
import type { Direction, Rules, SettingRule } from './setting-rule.ts';

/** Where SimpleCov and RSpec are set up. */
const RUBY_HELPER = /(?:^|\/)(?:spec|test|rails)_helper\.rb$/;

export function holdsSettings(path: string): boolean {
  return (roleOf(path) !== undefined && !path.endsWith('.py')) || RUBY_HELPER.test(path);
}

const javascript: Rules = {
  floor: [/(?:coverageThreshold|thresholds?|coverage|nyc|c8).*\b(?:lines|branches|functions|statements)$/],
  strict: [
    /compilerOptions\.(?:strict\w*|no(?:Implicit|Unused|Unchecked|Fallthrough)\w+|exactOptional\w+|checkJs|alwaysStrict|useUnknownIn\w+)$/,
    /^biome.*(?:linter\.enabled|rules\.recommended)$|\bcheck_coverage$|\bforbidOnly$/,
  ],
  lenient: [/\b(?:passWithNoTests|dangerouslyIgnoreUnhandledErrors|noCheck|allowUnreachableCode)$/],
  excludes: [
    /\b(?:(?:test|coverage|module)PathIgnorePatterns|ignorePatterns|testIgnore|testNamePattern|grepInvert)$/,
    /^(?:[tj]sconfig|\.nycrc|\.c8rc|\.mocharc|\.eslintignore|\.prettierignore|eslint|xo|biome).*[:.](?:exclude|ignores?)$/,
    /\b(?:test|coverage|nyc|c8|xo|mocha|lint)\.(?:exclude|ignores?)$/,
  ],
  includes: [/^\.eslintrc.*\bextends$|^tsconfig.*:include$|^biome.*\bincludes?$/],
  selects: [
    /\b(?:testMatch|testRegex|collectCoverageFrom|(?:test|coverage)\.include|ava\.files)$|^\.mocharc.*:spec$/,
  ],
  level: [
    /^(?!\.golangci).*[:.]rules\.(?:(?:a11y|complexity|correctness|nursery|performance|security|style|suspicious)\.)?[^.]+(?:\.level)?$/,
  ],
};

const python: Rules = {
  floor: [/\bfail_under$/],
  ceiling: [/\bmax_(?:complexity|line_length)$/],
  strict: [/mypy.*[:.](?:strict\w*|disallow_\w+|warn_\w+|check_untyped_defs)$|\bxfail_strict$/],
  lenient: [/\bignore_(?:errors|outcome)$/],
  excludes: [
    /(?:ruff|flake8).*[:.](?:extend_)?(?:ignore|exclude|per_file_ignores(?:\..*)?)$/,
    /(?:mypy|pyright).*[:.](?:exclude|ignore|disable_error_code)$|pylint.*\.(?:disable|ignore\w*)$/,
    /coverage.*\.(?:omit|exclude_lines|exclude_also)$|\bnorecursedirs$|^\.pre-commit.*[:.]exclude$/,
  ],
  includes: [/(?:ruff|flake8).*[:.](?:extend_)?select$|mypy.*\.files$|\bpython_(?:files|functions|classes)$/],
  selects: [/\btestpaths$/],
  level: [/pyright.*[:.](?:typeCheckingMode|report\w+)$/],
};

const go: Rules = {
  floor: [/^\.testcoverage.*:threshold\./],
  ceiling: [/^\.golangci.*\b(?:min|max)_complexity$/],
  strict: [/^\.golangci.*:(?:run\.tests|linters\.enable_all|run\.issues_exit_code)$/],
  lenient: [/^\.golangci.*:issues\.new$/],
  excludes: [
    /^\.golangci.*(?:\.disable|\.skip_(?:dirs|files)|\.exclude(?:_dirs|_files|_functions|s)?|(?:exclude_rules|exclusions\.rules)\.(?:linters|text|path)|exclusions\.paths)$/,
  ],
  includes: [/^\.golangci.*:(?:linters|formatters)\.enable$/],
};

const rust: Rules = {
  ceiling: [/clippy\.toml:.*threshold$/],
  strict: [/^Cargo\.toml:(?:package\.autotests|(?:lib|bin|test)\.(?:doc)?test)$/],
  excludes: [/tarpaulin\.toml:.*exclude\w*$|nextest\.toml:.*default_filter$/],
  level: [/^Cargo\.toml:(?:workspace\.)?lints\.\w+\.\w+(?:\.level)?$/],
};

const services: Rules = {
  floor: [/codecov.*\.target$/],
  ceiling: [/codecov.*\.threshold$/],
  excludes: [/codecov.*:ignore$/],
};

export const SETTING_RULES = [
  MAVEN,
  GRADLE,
  JVM_LINTERS,
  DOTNET,
  RUBY,
  PHP,
  javascript,
  python,
  go,
  rust,
  services,
].flatMap((rules) =>
  Object.entries(rules).flatMap(([direction, list]) =>
    list.map((rule): SettingRule & { direction: Direction } => ({
      direction: direction as Direction,
      ...(rule instanceof RegExp ? { key: rule } : rule),
    })),
  ),
);

/** Strict unless they are turned off, so removing one changes nothing. */
export const ON_BY_DEFAULT =
  /\b(?:enabled|recommended|tests|autotests|(?:doc)?test|issues_exit_code|(?:is|set)?Enabled|active|(?:isF|f)ailOn(?:Violation|Error|No\w+Tests)|fail_on_error|(?:halt|abort)On\w+|enableAssertions|enforceCheck|IsTestProject|Nullable|RunAnalyzers\w*|EnableNETAnalyzers)$/;

/** Lax unless they are turned on, so writing that one is off changes nothing. */
export const OFF_BY_DEFAULT =
  /\b(?:failIfNoTests|failsOnError|failOn(?!Violation|Error|No\w+Tests)\w+|beStrictAbout\w+|\w*AsErrors?|EnforceCodeStyleInBuild|CollectCoverage)$/;

/** Ceilings that are 0 unless they are set. */
export const ZERO_BY_DEFAULT =
  /\b(?:max(?:AllowedViolations|Errors|Failures|Issues)|rerunFailingTestsCount)$/;

/** A pattern that any test matches, if it is named and placed as usual. */
export const EVERY_TEST =
  /^(?:\.\/)?(?:(?:test|spec)s?\/)?(?:\*\*\/)?(?:\*_?(?:[tT]ests?|TestCase|IT|ITCase|[sS]pec)?\*?|(?:Test|test_|IT)\*)(?:\.(?:java|class|kt|groovy|rb|\*))?$|^(?:Test)?\.php$|\bsrc\/test\/(?:java|kotlin|groovy|scala)$/;

/** Tools that check nothing until a build names them. */
export const OPTIONAL_TOOL = new RegExp(`${JVM_TOOL}|failsafe|SimpleCov`, 'i');

/** What no project checks: dependencies, build output and generated files. */
export const NOT_SOURCE =
  /(?:^|[/!>^*])\.?(?:node_modules|dist|distribution|build|out|coverage|target|vendor|third_party|venv|tox|git|next|cache|tmp|__pycache__|\w*fixtures?\w*|testdata|generated)\b|\.(?:d\.ts|min\.js|pb\.go|snap|lock|md|json|ya?ml)\b|TYPE_CHECKING|pragma: no cover/;

export const LEVELS: Record<string, number> = Object.fromEntries(
  [
    'off allow none false 0 ignore suppress silent suggestion',
    'warn warning info basic 1',
    'error deny forbid standard true 2',
    'strict',
  ].flatMap((names, level) => names.split(' ').map((name) => [name, level])),
);
