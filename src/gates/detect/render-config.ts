import { stringify } from 'yaml';
import type { DetectedGate } from './detection.ts';

const HEADER = `# The commands that judge a change. Each must exit 0. Try them with: qgate check
gates:
`;

const EXAMPLES = `  # No checks were found. Add your own, like these:
  # format: { cmd: ./format.sh --check, onFail: autofix, autofixCmd: ./format.sh }
  # test: { cmd: ./test.sh, timeout: 10m }
`;

const FOOTER = `
# To have an agent repair a red gate, give that gate "onFail: resume-fix" and name the agent.
# It gets the failure on stdin.
# agent: { cmd: ./my-agent.sh }
`;

/** The text of a first `qgate.yaml`. */
export function renderConfig(gates: DetectedGate[]): string {
  return HEADER + (gates.map(renderGate).join('') || EXAMPLES) + FOOTER;
}

function renderGate({ name, cmd, cwd, autofixCmd, missing }: DetectedGate): string {
  const settings = cwd || autofixCmd ? { cmd, cwd, onFail: autofixCmd && 'autofix', autofixCmd } : cmd;
  const lines = stringify({ [name]: settings }, { lineWidth: 0 })
    .trimEnd()
    .split('\n');
  const shown = missing
    ? [`Needs ${missing}, which is not installed:`, ...lines].map((line) => `# ${line}`)
    : lines;
  return shown.map((line) => `  ${line}\n`).join('');
}
