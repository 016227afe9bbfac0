import * as z from 'zod/mini';
import { described } from '../../audit/decision-schema.ts';
import { listAttempts, showAttempt } from '../../workflows/history/attempts.ts';
import { Refusal, refusingAs, route } from '../route.ts';
import { attempt } from '../schemas.ts';

const DIFF_LIMIT_CHARACTERS = 1024 * 1024;

export const attemptRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/attempts',
      name: 'listAttempts',
      summary:
        'The changes that were rolled back in the repository where the server was started, newest first.',
      input: z.strictObject({}),
      output: z.object({
        repository: described(z.nullable(z.string()), 'Null if it was started outside any.'),
        attempts: z.array(attempt),
      }),
    },
    async ({ job: { project } }) => ({
      repository: project.root,
      attempts: project.root === null ? [] : listAttempts(project.root),
    }),
  ),
  route(
    {
      method: 'GET',
      path: '/api/attempts/:id',
      name: 'getAttempt',
      summary: 'One of them, with its diff.',
      input: z.strictObject({}),
      output: z.extend(attempt, {
        diff: z.string(),
        truncated: described(z.boolean(), `Whether the diff was cut at ${DIFF_LIMIT_CHARACTERS} characters.`),
      }),
      refusals: ['NOT_FOUND'],
    },
    async ({ id, job }) => {
      const { root } = job.project;
      if (root === null)
        throw new Refusal('NOT_FOUND', 'To see attempts, start `qgate serve` in their repository.');
      const { diff, ...found } = await refusingAs('NOT_FOUND', () => showAttempt(root, id, false));
      return {
        ...found,
        diff: diff.slice(0, DIFF_LIMIT_CHARACTERS),
        truncated: diff.length > DIFF_LIMIT_CHARACTERS,
      };
    },
  ),
];
