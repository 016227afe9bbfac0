import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createReviewer } from '../../../src/index.ts';
import { openStore } from '../../../src/store/store.ts';
import { statsOf } from '../../../src/workflows/history/history.ts';
import { startModelServer } from '../../support/model-server.ts';
import { createDatabase } from '../../support/postgres.ts';

test.each([
  ['SQLite', async () => undefined],
  ['PostgreSQL', createDatabase],
])(
  'thirty-two writers on %s lose no decision, overspend no budget and decide no request twice',
  { timeout: 180_000 },
  async (_name, createPlace) => {
    const url = await createPlace();
    const usage = { inputTokens: 1, outputTokens: 2000 };
    const { model, requests } = await startModelServer(() => ({
      text: '{"score": 90, "issues": []}',
      usage,
    }));
    const options = {
      store: url,
      critics: ['correctness'],
      model: { ...model, price: { input: 0, output: 25 } },
      budget: { maxUsd: 0.5 },
    };
    const first = createReviewer({ store: url });
    const { approval } = await first.review({
      prompt: 'Design it.',
      answer: "I'm sorry, but I can't help with that.",
      class: 'SIMPLE',
      phase: 'phase_1_arch',
    });
    await first.close();

    const writers = await Promise.all(
      Array.from({ length: 32 }, async (_, writer) => {
        // With a server, each writer is a machine of its own.
        const env = { ...process.env, QGATE_HOME: process.env.QGATE_HOME + (url ? writer : '') };
        const task = JSON.stringify({ writer, request: approval, answers: 3, options });
        return JSON.parse(
          (await promisify(execFile)(process.execPath, ['test/suites/postgres/writer.mjs', task], { env }))
            .stdout,
        );
      }),
    );

    const made = writers.flatMap(({ decisions }) => decisions);
    const store = openStore(process.env.QGATE_HOME, async () => url);
    onTestFinished(() => store.close());
    const stored = await store.decisions.list({ session: 'shared', limit: 999 });
    expect(stored.map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
    expect(stored).toHaveLength(96);
    expect((await statsOf(store, {})).decisions).toBe(97);
    // A review costs 5 cents, and reserves 10.
    expect(requests.length).toBeGreaterThanOrEqual(5);
    expect(requests.length * 0.05).toBeLessThanOrEqual(0.5);
    expect(made.filter(({ degraded }) => degraded === 'budget')).toHaveLength(96 - requests.length);
    const deciders = writers.flatMap(({ hasDecided }, writer) =>
      hasDecided ? [{ note: `writer ${writer}` }] : [],
    );
    expect(await store.approvals.list({})).toMatchObject(deciders);
  },
);
