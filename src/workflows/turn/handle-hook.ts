import { existsSync } from 'node:fs';
import { decide } from '../../decision/decide.ts';
import { newId } from '../../decision/new-id.ts';
import { messageOf, QgateError } from '../../errors.ts';
import { findRoot } from '../../git/find-root.ts';
import { withStore } from '../../pipeline/job.ts';
import { describeDuration } from '../../process/describe.ts';
import { isInsideAgent } from '../../process/environment.ts';
import { LONGEST_TIMER_MS } from '../../util/time.ts';
import { noteHookRun } from '../setup/hook-runs.ts';
import { locateTrusted } from '../setup/trusted-projects.ts';
import { endTurn } from './end-turn.ts';
import type { HookEvent, HookReply } from './hook-event.ts';
import { type HookJob, startHookJob, warnOfTrust } from './hook-job.ts';
import { Trees } from './trees.ts';

interface HookCall {
  /** From now. Whatever is running then is stopped, and the turn is unverified. */
  deadlineMs: number;
  signal?: AbortSignal;
  commandLine: string;
}

/** Takes one event of an agent's turn. It never rejects: a fault lets the turn end, and tells the person. */
export async function handleHook(
  event: HookEvent,
  { deadlineMs, signal, commandLine }: HookCall,
): Promise<HookReply> {
  if (isInsideAgent()) return {};
  const stop = new AbortController();
  const late = new QgateError(
    'DEADLINE',
    `the hook's deadline of ${describeDuration(deadlineMs)} came first`,
  );
  const deadline = setTimeout(() => stop.abort(late), Math.min(deadlineMs, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', () => stop.abort());

  try {
    // Git reads the tree while the store opens.
    const trees = new Trees();
    if (event.type !== 'answer' && existsSync(event.cwd)) void trees.readingOf(findRoot(event.cwd));

    let job: HookJob;
    return await withStore(
      async (store) => {
        job = await startHookJob(event, { store, commandLine, signal: stop.signal });
        noteHookRun(store, job.project.folder, event.host);
        const reply = job.config.mode === 'off' ? {} : await respond(job, event, trees);
        // Only at these can every host reach the person.
        if (event.type !== 'stop' && event.type !== 'deliver') return reply;
        const warning = warnOfTrust(job);
        return warning ? withMessage(reply, warning, event) : reply;
      },
      () => job.project,
    );
  } catch (error) {
    const { message = '' } = await reportHookFault(event.cwd, error, event.session);
    return withMessage({}, message, event);
  } finally {
    clearTimeout(deadline);
  }
}

/** Records that a hook could not do its work, if even that can be done, and words it for the person. */
export async function reportHookFault(cwd: string, error: unknown, session?: string): Promise<HookReply> {
  if (isInsideAgent()) return {};
  const cause = messageOf(error).replace(/\.$/, '');
  await withStore(
    async (store) => {
      const { recordDecision } = await import('../../pipeline/conclude.ts');
      const id = newId();
      const project = { root: existsSync(cwd) ? findRoot(cwd) : null, folder: cwd, sources: [] };
      const ruling = decide({ failures: [], issues: [], gaps: [`the hook failed: ${cause}`] });
      await recordDecision(
        { id, startedAtMs: Date.now(), project, store },
        { kind: 'hook', ...ruling, enforced: true, session: session ?? id },
      );
    },
    (store) => locateTrusted(existsSync(cwd) ? cwd : '/', store),
  ).catch(() => {});
  return {
    message: `qgate: this turn is unverified, since the hook failed: ${cause}. \`qgate doctor\` may say more.`,
  };
}

async function respond(job: HookJob, event: HookEvent, trees: Trees): Promise<HookReply> {
  switch (event.type) {
    case 'prompt':
      return (await import('./begin-turn.ts')).beginTurn(job, event.prompt, trees);
    case 'answer':
      if (job.turn?.question) job.save({ ...job.turn, answer: event.answer });
      return {};
    default:
      return endTurn(job, event, trees);
  }
}

function withMessage(reply: HookReply, message: string, event: HookEvent): HookReply {
  return {
    ...reply,
    message: [reply.message, message].filter(Boolean).join('\n\n'),
    ...(event.type === 'deliver' && { text: `${reply.text ?? event.answer}\n\n---\n\n${message}` }),
  };
}
