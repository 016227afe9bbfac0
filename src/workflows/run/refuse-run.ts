import { reasonNotToStart } from '../../agents/ask-agent.ts';
import type { AgentName } from '../../config/agent.ts';
import { ConfigError } from '../../errors.ts';
import { NO_GATES } from '../../gates/project-gate.ts';
import type { Job } from '../../pipeline/job.ts';
import { isDryRun } from '../../process/environment.ts';
import type { Work } from './agents.ts';

/** Throws, before an agent has spent anything, if the run could not end well. */
export function refuseWhatMustFail({ project, config, cwd }: Job, work: Work): void {
  if (project.root === null) {
    throw new ConfigError(`${cwd} is not in a git repository. Run \`git init\` and make a first commit.`);
  }
  if ('cli' in work) requireProgram(work.cli, work.prompt);
  if (config.mode === 'off') return;
  if (config.gates.length === 0) throw new ConfigError(`Nothing could judge the change: ${NO_GATES}.`);
  const needsAgent = config.gates.find(({ onFail }) => onFail === 'resume-fix');
  if (!needsAgent || 'cli' in work) return;
  if (!config.agent) {
    throw new ConfigError(
      `Gate "${needsAgent.name}" has onFail: resume-fix, but no agent is configured to do the fixing. ` +
        'Add `agent: claude` or `agent: { cmd: "…" }` to qgate.yaml, or use onFail: rollback.',
    );
  }
  if ('cli' in config.agent) requireProgram(config.agent.cli);
}

function requireProgram(cli: AgentName, prompt?: string): void {
  const obstacle = isDryRun() ? null : reasonNotToStart(cli, prompt);
  if (obstacle) throw new ConfigError(`The agent ${cli} ${obstacle}.`);
}
