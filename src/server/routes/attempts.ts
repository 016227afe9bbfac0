import * as z from 'zod/mini';
import { described, optional } from '../../audit/decision-schema.ts';
import { attemptDiff } from '../../guard/attempts/attempts.ts';
import { projectPath } from '../../pipeline/job.ts';
import { listKnownRepositories } from '../../pipeline/known-repositories.ts';
import { changeOf, trackAttempts } from '../../workflows/history/machine-attempts.ts';
import { Refusal, route } from '../route.ts';
import { attempt, changeDiff } from '../schemas.ts';

const DIFF_LIMIT_CHARACTERS = 1024 * 1024;

export const attemptRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/attempts',
      name: 'listAttempts',
      summary:
        'The changes that were rolled back in the repository where the server was started, newest first.',
      input: z.strictObject({
        all: optional(z.literal('true'), 'Lists those of every repository on this machine.'),
      }),
      output: z.object({
        repository: described(z.nullable(z.string()), 'Null if it was started outside any.'),
        attempts: z.array(attempt),
      }),
    },
    async ({ input, job: { store, project } }) => {
      const known = await listKnownRepositories(store, project);
      const chosen = input.all ? known : known.filter((each) => each.project === projectPath(project));
      return { repository: project.root, attempts: await trackAttempts(store, chosen) };
    },
  ),
  route(
    {
      method: 'GET',
      path: '/api/attempts/:id',
      name: 'getAttempt',
      summary: 'An attempt of any repository on this machine, with its diff.',
      input: z.strictObject({}),
      output: z.extend(attempt, {
        diff: z.string(),
        truncated: described(z.boolean(), `Whether the diff was cut at ${DIFF_LIMIT_CHARACTERS} characters.`),
        change: changeDiff,
      }),
      refusals: ['NOT_FOUND'],
    },
    async ({ id, job: { store, project } }) => {
      const known = await listKnownRepositories(store, project);
      const matches = (await trackAttempts(store, known)).filter((each) => each.id.startsWith(id));
      const found = matches.length === 1 ? matches[0] : matches.find((each) => each.id === id);
      const repository = known.find((each) => each.project === found?.project);
      if (!found || !repository) {
        throw new Refusal(
          'NOT_FOUND',
          matches.length > 1
            ? `Several attempts start with "${id}". Give more of the id.`
            : `No repository on this machine has the attempt "${id}". If it was not pruned, start \`qgate serve\` in its repository.`,
        );
      }
      const [decision] = await store.decisions.findByPrefix(found.id).catch(() => []);
      const diff = attemptDiff(repository.root, found);
      return {
        ...found,
        diff: diff.slice(0, DIFF_LIMIT_CHARACTERS),
        truncated: diff.length > DIFF_LIMIT_CHARACTERS,
        change: changeOf(repository, found, decision?.issues),
      };
    },
  ),
];
