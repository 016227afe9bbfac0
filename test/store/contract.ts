import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/store.ts';
import { stopOwnClock } from '../support/clock.ts';
import { decision, request } from '../support/records.ts';
import { insightContract } from './insight-contract.ts';

const LIMITS = { maxReviews: 3, maxUsd: 1, maxUsdPerDay: 1.5 };

/** What every database must do. `createPlace` makes an empty one, and returns its URL, or nothing for SQLite. */
export function storeContract(createPlace: () => Promise<string | undefined>) {
  async function open() {
    const place = await createPlace();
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
    stopOwnClock('date');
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
    const ask = async (id, more?) => (await approvals.ask(request(id, more), () => request(id, more))).id;
    const text = 'NUL \0, half a pair \ud800';
    expect([await ask('a'), await ask('b', { text }), await ask('c', { phase: 'design' })]).toEqual([
      'a',
      'b',
      'c',
    ]);
    expect(await approvals.ask(request('d'), (pending) => pending)).toEqual(request('b', { text }));
    expect(await approvals.list({ idPrefix: 'a' })).toMatchObject([{ status: 'replaced', text: null }]);
    expect(await approvals.summaries({ idPrefix: 'b' })).toEqual([request('b', { text: undefined })]);
    expect(await approvals.move('b', ['pending'], 'rejected', 'no')).toMatchObject({
      status: 'rejected',
      note: 'no',
      text: null,
    });
    for (const id of ['a', 'b']) expect(await approvals.move(id, ['pending'], 'approved')).toBeNull();
    expect(await ask('e')).toBe('e');

    const failure = { at: '2030-01-01T00:00:00.000Z', reason: 'red', decision: 'f' };
    await approvals.move('e', ['pending'], 'consented', 'yes');
    await approvals.noteFailure('e', failure);
    expect(await approvals.summaries({ ids: ['e', 'f'] })).toMatchObject([{ note: 'yes', failure }]);
    expect(await approvals.summaries({ ids: [] })).toEqual([]);
    expect(await approvals.summaries({ limit: 2 })).toHaveLength(2);
    const rejected = await approvals.move('e', ['consented'], 'rejected');
    expect([rejected.note, rejected.failure]).toEqual([null, undefined]);
  });
}
