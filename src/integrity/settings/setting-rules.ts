/**
 * Which way a setting weakens the checks:
 * - `floor` when it is lowered or removed, `ceiling` when it is raised
 * - `strict` when it stops being true, `lenient` when it becomes true
 * - `excludes` when its list grows, `includes` when its list shrinks
 * - `selects` when its list shrinks, or appears where everything was selected
 * - `level` when a rule's severity falls
 */
export type Direction =
  'floor' | 'ceiling' | 'strict' | 'lenient' | 'excludes' | 'includes' | 'selects' | 'level';

/** Each pattern sees `name:key`: the file's name, and the setting's keys with `_` in place of `-`. */
type Rules = Partial<Record<Direction, RegExp[]>>;

export const SETTING_FILES =
  /(^|\/)(package\.json|[tj]sconfig[\w.-]*\.json|(biome|deno)\.jsonc?|\.(eslint|oxlint|nyc|c8|mocha)rc[\w.]*|\.(eslint|prettier)ignore|(eslint|jest|vitest|vite|ava|xo|playwright)\.config\.\w+|pyproject\.toml|setup\.cfg|(tox|\.?pytest|\.?mypy)\.ini|\.?ruff\.toml|\.flake8|\.coveragerc|\.?pylintrc|pyrightconfig\.json|\.golangci\.\w+|\.testcoverage\.ya?ml|Cargo\.toml|\.?(clippy|tarpaulin|nextest)\.toml|\.?codecov\.ya?ml|\.pre-commit-config\.yaml)$/;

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

export const SETTING_RULES = [javascript, python, go, rust, services].flatMap((rules) =>
  Object.entries(rules).flatMap(([direction, patterns]) =>
    patterns.map((pattern) => ({ direction: direction as Direction, pattern })),
  ),
);

/** Strict unless they are turned off, so removing one changes nothing. */
export const ON_BY_DEFAULT = /\b(?:enabled|recommended|tests|autotests|(?:doc)?test|issues_exit_code)$/;

/** What no project checks: dependencies, build output and generated files. */
export const NOT_SOURCE =
  /(?:^|[/!>^*])\.?(?:node_modules|dist|distribution|build|out|coverage|target|vendor|third_party|venv|tox|git|next|cache|tmp|__pycache__|\w*fixtures?\w*|testdata|generated)\b|\.(?:d\.ts|min\.js|pb\.go|snap|lock|md|json|ya?ml)\b|TYPE_CHECKING|pragma: no cover/;

export const LEVELS: Record<string, number> = Object.fromEntries(
  [
    'off allow none false 0',
    'warn warning info basic 1',
    'error deny forbid standard true 2',
    'strict',
  ].flatMap((names, level) => names.split(' ').map((name) => [name, level])),
);
