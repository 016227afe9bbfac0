import type { AgentName } from '../config/agent.ts';
import { type Complete, TooLongError, UnbilledError } from '../models/completion.ts';
import { isDryRun } from '../process/environment.ts';
import { PROGRAMS, reasonNotToStart } from './ask-agent.ts';
import { programFolder } from './program.ts';
import { queryOf, takeTurn } from './take-turn.ts';

/** Uses an agent program as a model for the critics, with the person's own sign-in and with no tools or hooks. */
export function agentCompletion(cli: AgentName, model?: string): Complete {
  const program = PROGRAMS[cli];
  return async ({ system, prompt, signal }) => {
    if (isDryRun()) throw new UnbilledError(`${cli} is not started in a dry run`);
    const obstacle = reasonNotToStart(cli);
    if (obstacle) throw new UnbilledError(`${cli} ${obstacle}`);
    if (Buffer.byteLength(system + prompt) > program.mostPromptBytes) {
      throw new TooLongError(`the request is too long for ${cli}`);
    }

    // The caller's signal is the time limit.
    const options = { cwd: programFolder(cli), timeoutMs: Infinity, signal };
    const invocation = await program.answer({ system, prompt, model, query: queryOf(cli, options) });
    const { text, failure } = await takeTurn([cli, ...invocation.args], invocation, program, options);
    if (failure) throw new Error(`${cli} ${failure}`);
    return { text };
  };
}
