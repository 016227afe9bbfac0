import type { ProjectFolder } from '../../gates/detect/detection.ts';

const CALL =
  /^(?:(?:\w+=\S*|sh|bash|time|env|xvfb-run) +)*(?<program>(?:\S*\/)?(?<tool>mvn|gradle)[wd]?) +(?<rest>.*)/s;
const TAKES_VALUE =
  /^(?:-[DPTbcfpsx]|-pl|-rf|--(?:define|file|settings|projects|activate-profiles|threads|tests|exclude-task|project-dir|console|warning-mode|max-workers))$/;
/** Goals that a run of the tests includes, or that fetch, show, pack or publish things and judge nothing. */
const NO_FURTHER_CHECK =
  /^(?:clean\w*|validate|(?:test-)?compile\w*|(?:testC|c)lasses|(?:surefire:)?test|assemble\w*|jar|package|wrapper|dependencies|publish\w*|deploy|(?:dependency|help|versions|release|wrapper):.*|.*(?:[rR]eport|coveralls).*)$/;
/** These run the tests, and then whichever checks the build has plugins for. */
const LIFECYCLE = /^(?:build|check|verify|install)$/;
const CHECKING_PLUGIN =
  /checkstyle|spotbugs|\bpmd\b|spotless|detekt|ktlint|failsafe|japicmp|revapi|forbiddenapis/gi;
const BUILD_FILE = /(?:^|\/)(?:pom\.xml|[\w.-]+\.gradle(?:\.kts)?)$/;

/**
 * Cuts a command of Maven or Gradle down to the goals that a run of the tests leaves out. Gives an empty text if there
 * are none, and undefined for any other command.
 */
export function withGoalsBeyondTests(command: string, folder: ProjectFolder): string | undefined {
  const { program, tool, rest = '' } = CALL.exec(command)?.groups ?? {};
  if (!program) return undefined;
  const words = rest.replace(/\$\{\{.*?\}\}|"[^"]*"|'[^']*'/g, '$$').split(/[\s\\]+/);
  const goals = words.filter(
    (word, at) => /^[\w:][\w:.@-]*$/.test(word) && !TAKES_VALUE.test(words[at - 1] ?? ''),
  );
  // Gradle puts the path of a module before the name of its task.
  const nameOf = (goal: string) => (tool === 'gradle' ? goal.replace(/.*:/, '') : goal);
  const plugins = goals.some((goal) => LIFECYCLE.test(nameOf(goal))) ? checkingPlugins(folder) : [];
  const open = goals.filter((goal) =>
    LIFECYCLE.test(nameOf(goal)) ? plugins.length > 0 : !NO_FURTHER_CHECK.test(nameOf(goal)),
  );
  if (open.length === 0) return '';
  return [program, ...open, ...(plugins.length > 0 ? [`# with ${plugins.join(', ')}`] : [])].join(' ');
}

function checkingPlugins(folder: ProjectFolder): string[] {
  const settings = folder.read(...folder.files().filter((file) => BUILD_FILE.test(file)));
  return [...new Set(settings.toLowerCase().match(CHECKING_PLUGIN))];
}
