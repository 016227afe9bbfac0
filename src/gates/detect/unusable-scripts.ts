/** Why a command cannot serve as a gate. It completes the sentence "The script …". */
type UnusableReason = 'checks nothing' | 'cannot fail' | 'keeps watching' | 'rewrites files';

const NO_WORK = /^(echo|printf|exit|true|false|:)(\s|$)/;
const SWALLOWS_FAILURE = /(\|\|\s*(true|:|exit 0)|;\s*(true|exit 0))\s*$/;

const WATCHES = [
  /\s--watch(All)?(=true)?(?!\S| false)/,
  /\b(tsc|mocha|vitest|ava)\b.*\s-w(?!\S)/,
  /\b(nodemon|ptw|pytest-watch|watchexec|cargo watch|cypress open|vitest (watch|dev))\b/,
  /\b(vitest|playwright)\b.*\s--ui\b/,
  /\b(ng test|karma start)\b(?!.*--(single-run|no-watch|watch[= ]false))/,
];

const REWRITES = [
  /\s--(write|fix|fix-only|apply|apply-unsafe|in-place)(?!\S)/,
  /\b(prettier|gofmt|gofumpt|goimports|shfmt)\b.*\s-w(?!\S)/,
  /\b(jest|vitest|ava)\b.*\s(-u|--update|--updateSnapshot|--update-snapshots)(?!\S)/,
  /(^|[\s/])(black|isort|oxfmt|ruff format|(cargo|deno|dprint|go) fmt)(?!\S)(?!.*--(check|diff))/,
  /\b(go mod tidy(?!.*-diff)|vue-cli-service lint(?!.*--no-fix)|pre-commit run)\b/,
];

/** Judges a script by its text and the texts of the scripts that it calls. */
export function findUnusableReason(scripts: string[]): UnusableReason | undefined {
  const commands = scripts
    .flatMap((script) => script.replace(/\b(echo|printf) +("[^"]*"|'[^']*')/g, '$1').split(/[;&|\n]+/))
    .map((command) => command.trim())
    .filter((command) => command !== '' && !NO_WORK.test(command));
  const anyMatches = (patterns: RegExp[]) =>
    commands.some((command) => patterns.some((pattern) => pattern.test(command)));

  if (commands.length === 0) return 'checks nothing';
  if (anyMatches(WATCHES)) return 'keeps watching';
  if (anyMatches(REWRITES)) return 'rewrites files';
  return SWALLOWS_FAILURE.test(scripts[0] ?? '') ? 'cannot fail' : undefined;
}

/** What keeps a suite out of hooks. It completes the sentence "It needs …". */
export type Need = 'a browser' | 'a service';

const BROWSER =
  /(?<![\w-])(?:playwright test|cypress run|karma|wdio|nightwatch|testcafe|protractor|web-test-runner|wtr|testem|test-storybook|(?:ng|ember) (?:test|e2e))(?![\w.-])|\bvitest\b.*\s--browser(?![.\w]*=false)/;
const SERVICE =
  /(?<![\w-])(?:(?:docker|podman)(?:[ -]compose\b.*)? (?:up|run|exec|start)|start-server-and-test|wait-on|emulators:exec)(?![\w.-])/;

/** What these commands need besides the project's files. */
export function findNeed(commands: string[]): Need | undefined {
  if (commands.some((command) => BROWSER.test(command))) return 'a browser';
  return commands.some((command) => SERVICE.test(command)) ? 'a service' : undefined;
}
