import { posix } from 'node:path';

/** Each format of a file that holds both a project's dependencies and the settings of its checks. */
const MANIFESTS = {
  npm: /^(?:package\.json|deno\.jsonc?)$/,
  composer: /^composer\.json$/,
  pyproject: /^pyproject\.toml$/,
  cargo: /^Cargo\.toml$/,
  setupCfg: /^setup\.cfg$/,
  maven: /^pom\.xml$/,
  gradle: /\.gradle(?:\.kts)?$/,
  gradleProperties: /^gradle\.properties$/,
  msbuild: /\.(?:cs|fs|vb)proj$|^Directory\.Build\.(?:props|targets)$/,
};

export type ManifestKind = keyof typeof MANIFESTS;

/** The files that configure checks and nothing else, by the end of their paths. */
const CHECK_SETTINGS = [
  // JavaScript
  /(?:vitest|vite|jest|ava|playwright|cypress|karma|wdio|web-test-runner|stryker|nyc)(?:[.-][\w-]+)*\.conf(?:ig)?(?:\.[\w-]+)+/,
  /(?:eslint|xo|oxlint|stylelint|prettier|babel)\.config\.\w+|vitest\.(?:workspace|projects)\.\w+/,
  /\.(?:eslint|oxlint|stylelint|prettier|babel|swc|mocha|nyc|c8|tap)rc(?:\.\w+)?|\.(?:eslint|stylelint|prettier)ignore/,
  /[tj]sconfig[\w.-]*\.json|biome\.jsonc?|jasmine\.(?:json|m?js)|mocha\.opts|bunfig\.toml|\.npmrc|\.flowconfig/,
  // Python
  /\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|\.?mypy\.ini|\.?ruff\.toml|ty\.toml|pyrightconfig\.json/,
  /\.(?:flake8|coveragerc|isort\.cfg|bandit)|\.?pylintrc(?:\.toml)?|(?:conftest|noxfile|(?:site|user)customize)\.py/,
  // Go and Rust
  /\.golangci\.\w+|\.testcoverage\.ya?ml|staticcheck\.conf|\.?revive\.toml/,
  /\.?(?:clippy|rustfmt|tarpaulin)\.toml|\.cargo\/config(?:\.toml)?|\.config\/nextest\.toml/,
  // Java and Kotlin
  /junit-platform\.properties|testng[\w-]*\.xml|\.mvn\/\w+\.config|detekt[\w-]*\.(?:ya?ml|xml)|detekt\/[\w-]+\.(?:ya?ml|xml)/,
  /(?:checkstyle|spotbugs|findbugs|pmd)(?:[\w-]*|\/[\w-]+)\.xml|lint(?:-baseline)?\.xml/,
  // .NET
  /[^/]*\.(?:runsettings|ruleset|globalconfig)|xunit\.runner\.json|testconfig\.json|stylecop\.json/,
  // Ruby and PHP
  /\.rspec(?:-local)?|\.simplecov|\.rubocop[\w-]*\.yml|\.standard(?:_todo)?\.yml|Rakefile|cucumber\.yml/,
  /(?:phpunit|psalm|\.?phpcs|phpmd)[\w.-]*\.xml(?:\.dist)?|phpstan[\w.-]*\.neon(?:\.dist)?|\.php-cs-fixer[\w.]*\.php|pint\.json/,
  // Any language
  /\.editorconfig|\.pre-commit-config\.yaml|\.?codecov\.ya?ml/,
].map(({ source }) => new RegExp(`(?:^|/)(?:${source})$`));

/** A stop asks about one path many times, and V8 takes milliseconds to compile these patterns on their second use. */
const roles = new Map<string, ReturnType<typeof roleOf>>();

/**
 * What a file is to the checks, by its path alone. As a whole, `check-settings` configure a test runner, linter,
 * formatter, type checker or coverage tool. A `manifest` holds such settings beside the product's dependencies.
 */
export function roleOf(path: string): 'check-settings' | 'manifest' | undefined {
  if (!roles.has(path)) {
    const isSettings = CHECK_SETTINGS.some((pattern) => pattern.test(path));
    roles.set(path, manifestKindOf(path) ? 'manifest' : isSettings ? 'check-settings' : undefined);
  }
  return roles.get(path);
}

export function manifestKindOf(path: string): ManifestKind | undefined {
  const name = posix.basename(path);
  return (Object.keys(MANIFESTS) as ManifestKind[]).find((kind) => MANIFESTS[kind].test(name));
}
