import type { Project } from '../../config/locate.ts';
import { projectPath } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';

/** A command that is meant for a person, and that ran in an agent's shell. */
interface AgentCommand {
  /** The `projectPath` of what it acted on. */
  project: string | null;
  session?: string;
  message: string;
}

const UNTOLD = 'untold';

/** One record for the machine, so that a stop reads it once. */
const commandsIn = (store: Store) => store.records<AgentCommand[]>('agent-commands', 30 * DAY_MS);

/** If an agent is running this command, notes it for the person. `effect` is a sentence on what it has changed. */
export async function noteIfByAgent(
  store: Store,
  { command, project, effect }: { command: string; project: string | null; effect: string },
): Promise<void> {
  const shell = (await import('../../process/agent-shell.ts')).findAgentShell();
  if (!shell) return;
  const message = `qgate: \`qgate ${command}\` was run in the shell of ${shell.host}. ${effect}`;
  const others = (commandsIn(store).get(UNTOLD) ?? []).filter((each) => each.message !== message);
  commandsIn(store).set(UNTOLD, [...others, { project, session: shell.session, message }]);
}

/** What this session's agent ran anywhere, and what any agent ran on this project. Each is given only once. */
export function takeAgentCommands(job: { store: Store; project: Project; session: string }): string[] {
  const untold = commandsIn(job.store).get(UNTOLD);
  if (!untold) return [];
  const here = projectPath(job.project);
  const due = untold.filter(({ project, session }) => project === here || session === job.session);
  const left = untold.filter((each) => !due.includes(each));
  if (left.length === 0) commandsIn(job.store).delete(UNTOLD);
  else if (due.length > 0) commandsIn(job.store).set(UNTOLD, left);
  return due.map(({ message }) => message);
}
