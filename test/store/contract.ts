import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { statsOf } from '../../src/engine/insight/stats-of.ts';
import { createReviewer } from '../../src/index.ts';
import { openStore } from '../../src/store/store.ts';
import { startModelServer } from '../support/model-server.ts';
import { decision, request } from '../support/records.ts';
import { insightContract } from './insight-contract.ts';

const LIMITS = { maxReviews: 3, maxUsd: 1, maxUsdPerDay: 1.5 };

/** What every database must do. `createPlace` makes an empty one, and returns its URL, or nothing for SQLite. */
export function storeContract(createPlace: () => Promise<string | undefined>) {
  async function open(url?) {
    const place = url ?? (await createPlace());
    const store = openStore(process.env.QGATE_HOME, async () => place);
    onTestFinished(() => store.close());
    return store;
  }

  insightContract(open);

  test('a decision comes back whole, once, whatever text it holds', async () => {
    const { decisions } = await open();
    const odd = decision('a', {
      score: 76.7,
      task: "'; drop table decisions; --\u0000界😀\ud800",
      session: "o'brien %_",
    });
    await decisions.record(odd);
    await decisions.record({ ...odd, outcome: 'block' });
    expect(await decisions.list({ session: odd.session, limit: 9 })).toEqual([odd]);
  });

  test('decisions are filtered, newest first, and found by the start of an id', async () => {
    const { decisions } = await open();
    await decisions.record(decision('az', { at: '2030-01-02T00:00:00.000Z', outcome: 'block' }));
    await decisions.record(decision('b1', { project: '/q' }));
    await decisions.record(decision('b2'));
    const ids = async (filter) => (await decisions.list({ limit: 9, ...filter })).map(({ id }) => id).join();
    const noon = Date.parse('2030-01-01T12:00Z');
    const filters = [
      {},
      { limit: 1 },
      { project: '/q' },
      { outcome: 'pass' },
      { sinceMs: noon },
      { untilMs: noon },
    ];
    expect(await Promise.all(filters.map(ids))).toEqual(['az,b2,b1', 'az', 'b1', 'b2,b1', 'az', 'b2,b1']);
    expect(
      await Promise.all(['a', 'b', '_'].map(async (prefix) => (await decisions.findByPrefix(prefix)).length)),
    ).toEqual([1, 2, 0]);
  });

  test('money is reserved, settled and refunded against each limit', async () => {
    const { ledger } = await open();
    const reserve = async (id, usd, more = {}) => {
      const claim = { id, usd, session: 's', key: id, busyUntilMs: Date.now() + 60_000, ...more };
      const { kind, limit, critique } = await ledger.reserve(claim, LIMITS);
      return limit ?? critique ?? kind;
    };
    expect([await reserve('a', 0.75), await reserve('b', 0.5), await reserve('c', 0, { key: 'a' })]).toEqual([
      'reserved',
      'maxUsd',
      'underway',
    ]);
    await ledger.settle('a', 0.25, 'verdict');
    expect([await reserve('b', 0.5), await reserve('c', 9, { key: 'a' })]).toEqual(['reserved', 'verdict']);
    expect(await reserve('d', 1, { session: 'other' })).toBe('maxUsdPerDay');
    expect([await reserve('e', 0, { busyUntilMs: 1 }), await reserve('f', 0, { key: 'e' })]).toEqual([
      'reserved',
      'maxReviews',
    ]);
    await ledger.refund('e');
    expect(await reserve('f', 0)).toBe('reserved');
  });

  test('a session has one pending request a phase, whose text goes when it is decided', async () => {
    const { approvals } = await open();
    const ask = async (id, more?) =>
      (await approvals.ask(request(id, more), (pending) => ({ ...pending, text: id }))).id;
    expect([await ask('a'), await ask('b'), await ask('c', { phase: 'design' })]).toEqual(['a', 'a', 'c']);
    expect(await approvals.list({ idPrefix: 'a' })).toMatchObject([{ text: 'b' }]);
    expect(await approvals.move('a', ['pending'], 'rejected', 'no')).toMatchObject({
      status: 'rejected',
      note: 'no',
      text: null,
    });
    expect([await approvals.move('a', ['pending'], 'approved'), await ask('d')]).toEqual([null, 'd']);
  });

  test('thirty-two writers lose no decision, overspend no budget and decide no request twice', {
    timeout: 180_000,
  }, async () => {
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
          (await promisify(execFile)(process.execPath, ['test/store/writer.mjs', task], { env })).stdout,
        );
      }),
    );

    const made = writers.flatMap(({ decisions }) => decisions);
    const store = await open(url);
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
  });
}
