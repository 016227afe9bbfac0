import { stringify, type ToStringOptions } from 'yaml';
import type { DetectedGate, Detection, ProjectFolder } from './detection.ts';

const HEADER = `# The commands that judge a change. Each must exit 0. Try them with: qgate check
gates:
`;

const EXAMPLES = `  # No checks were found. Add your own, like these:
  # format: { cmd: ./format.sh --check, onFail: autofix, autofixCmd: ./format.sh }
  # test: { cmd: ./test.sh, timeout: 10m }
`;

const WORKSPACE = `
# qgate also runs the gates in workspaces outside this folder. This installs their dependencies.
`;

// A project's formatter often checks this file too, and older Prettier refuses a blank line before a closing comment.
const FOOTER = `#
# To have an agent repair a red gate, give that gate "onFail: resume-fix" and name the agent.
# It gets the failure on stdin.
# agent: { cmd: ./my-agent.sh }
`;

const PRETTIER_SETTINGS = /^(?:\.prettierrc.*|prettier\.config\.\w+|package\.json)$/;

/** The text of a first `qgate.yaml`, to be written into this folder. */
export function renderConfig({ gates, setup, copy }: Detection, folder: ProjectFolder): string {
  const style = styleOf(folder);
  const settings = { setup, copy: copy?.length ? copy : undefined };
  const workspace = setup || settings.copy ? WORKSPACE + stringify({ workspace: settings }, style) : '';
  return HEADER + (gates.map((gate) => renderGate(gate, style)).join('') || EXAMPLES) + workspace + FOOTER;
}

/** Quotes as the project's Prettier wants them, or the new file would turn its format check red. */
function styleOf(folder: ProjectFolder): ToStringOptions {
  const prettier = folder.read(...folder.files().filter((file) => PRETTIER_SETTINGS.test(file)));
  return { lineWidth: 0, singleQuote: /singleQuote["']?\s*[:=]\s*true/.test(prettier) || null };
}

function renderGate(gate: DetectedGate, style: ToStringOptions): string {
  const { name, cmd, cwd, when, autofixCmd, report, cache, needs, remark, missing } = gate;
  const more = {
    cwd,
    when,
    onFail: autofixCmd && 'autofix',
    autofixCmd,
    report,
    cache,
    hook: needs && false,
  };
  const settings = Object.values(more).some((value) => value !== undefined) ? { cmd, ...more } : cmd;
  const lines = stringify({ [name]: settings }, style)
    .trimEnd()
    .split('\n');
  const comments = [remark, needs && `Hooks leave this out, as it needs ${needs}.`].filter(Boolean);
  const shown = missing
    ? [`Needs ${missing}, which is not installed:`, ...lines].map((line) => `# ${line}`)
    : [...comments.map((comment) => `# ${comment}`), ...lines];
  return shown.map((line) => `  ${line}\n`).join('');
}
