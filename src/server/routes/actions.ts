import * as z from 'zod/mini';
import { described, type ShapeOf, textOrNull, time } from '../../audit/decision-schema.ts';
import { qgateHome } from '../../config/home.ts';
import { describeStanding } from '../../decision/read-request.ts';
import type { Job } from '../../pipeline/job.ts';
import { folderOfRun, listKnownRepositories } from '../../pipeline/known-repositories.ts';
import { commandToPaste } from '../../process/own-command.ts';
import { findRequest } from '../../workflows/approvals/answer-request.ts';
import { attemptsIn, hasGreenBranch } from '../../workflows/history/machine-attempts.ts';
import {
  ACTION_KINDS,
  ACTION_STATUSES,
  type Action,
  type ActionKind,
  type ActionOffer,
  COMMANDS,
} from '../action.ts';
import type { ActionRunner, Target } from '../action-runner.ts';
import { Refusal, refusingAs, route } from '../route.ts';

const action = z.object({
  status: z.enum(ACTION_STATUSES),
  startedAt: time,
  output: described(z.string(), 'The end of the progress that it has printed.'),
  summary: described(textOrNull, 'How it ended, in words.'),
  decision: described(textOrNull, 'The decision that it made.'),
} satisfies ShapeOf<Action>);

const input = z.strictObject({ kind: z.enum(ACTION_KINDS) });

const offer = z.object({
  command: described(textOrNull, 'For a terminal. Null if this machine has no such attempt or green branch.'),
  isAllowed: described(z.boolean(), 'Whether the server was started with --apply.'),
  isBusy: described(z.boolean(), 'Whether an action is running in that repository.'),
  latest: described(z.nullable(action), 'The last action of this kind on this id since the server started.'),
} satisfies ShapeOf<ActionOffer>);

export const actionRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/actions/:id',
      name: 'getAction',
      summary:
        "The command that applies, merges or restores a run's change, and how the server's run of it stands.",
      input,
      output: offer,
    },
    async ({ id, input: { kind }, job, actions }) =>
      offerOf(actions, kind, id, await findTarget(job, kind, id)),
  ),
  route(
    {
      method: 'POST',
      path: '/api/actions/:id',
      name: 'startAction',
      summary: 'Starts that command, and answers at once. It needs `serve --apply`.',
      input,
      output: offer,
      refusals: ['NOT_FOUND', 'NOT_READY'],
    },
    async ({ id, input: { kind }, job, actions }) => {
      if (!actions)
        throw new Refusal('FORBIDDEN', 'This server runs no command. Start it with `qgate serve --apply`.');
      const target = await findTarget(job, kind, id);
      if (!target) {
        const thing = kind === 'merge' ? 'green branch' : 'attempt';
        throw new Refusal('NOT_FOUND', `No repository on this machine has the ${thing} "${id}".`);
      }
      if (kind === 'apply') await requireConsent(job, id);
      if (job.signal?.aborted) throw new Refusal('UNAVAILABLE', 'The server is stopping.');
      if (actions.isBusy(target.project))
        throw new Refusal('NOT_READY', `Another action is running in ${target.project}. Wait for it to end.`);
      actions.start(target);
      return offerOf(actions, kind, id, target);
    },
  ),
];

/** The id is only compared with the refs of known repositories, so neither a caller nor a shared store chooses the folder. */
async function findTarget(
  { store, project }: Job,
  kind: ActionKind,
  id: string,
): Promise<Target | undefined> {
  const repository = (await listKnownRepositories(store, project)).find((each) =>
    kind === 'merge' ? hasGreenBranch(each, id) : attemptsIn(each).some((attempt) => attempt.id === id),
  );
  return repository && { kind, id, project: repository.project, folder: folderOfRun(store, repository, id) };
}

async function requireConsent({ store }: Job, id: string): Promise<void> {
  const request = await refusingAs('NOT_FOUND', () => findRequest(store, id));
  if (request.id === id && request.status === 'consented') return;
  throw new Refusal(
    'NOT_READY',
    `Only a change that is approved and still open can be applied. The request ${request.id} ${describeStanding(request)}.`,
  );
}

function offerOf(
  actions: ActionRunner | undefined,
  kind: ActionKind,
  id: string,
  target?: Target,
): ActionOffer {
  return {
    command: target ? commandToPaste(target.folder, qgateHome(), [...COMMANDS[kind], id]) : null,
    isAllowed: actions !== undefined,
    isBusy: Boolean(target && actions?.isBusy(target.project)),
    latest: actions?.latest(kind, id) ?? null,
  };
}
