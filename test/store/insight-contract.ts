import { expect, test } from 'vitest';
import { Calendar } from '../../src/util/calendar.ts';
import { labelDecision, statsOf } from '../../src/workflows/history/history.ts';
import { decision, request } from '../support/records.ts';

const HOUR_MS = 60 * 60_000;
const START_MS = Date.UTC(2030, 0, 1);

const at = (hours) => new Date(START_MS + hours * HOUR_MS).toISOString();
const rate = (count, of) => ({ count, of, rate: of === 0 ? null : count / of });
const utcDay = (index) => ({
  day: at(24 * index).slice(0, 10),
  since: at(24 * index),
  until: at(24 * index + 24),
  observedBlockRate: rate(0, 0),
});
const gate = (name, durationMs, more = {}) => ({
  name,
  gate: true,
  status: 'pass',
  reason: '',
  durationMs,
  ...more,
});
const answer = (id, hours, session, outcome, score, more = {}) =>
  decision(id, {
    at: at(hours),
    kind: 'hook',
    class: 'COMPLEX',
    reviewer: 'critics',
    session,
    outcome,
    score,
    ...more,
  });

const HISTORY = [
  answer('a1', 1, 'a', 'block', 10, { cost: { usd: 0.1, estimated: false } }),
  answer('a2', 2, 'a', 'block', 50, {
    cost: { usd: 0.2, estimated: true },
    checks: [gate('logic', 9e4, { gate: undefined })],
  }),
  answer('a3', 3, 'a', 'pass', null, { class: 'QUERY', reviewer: 'none' }),
  answer('a4', 4, 'a', 'pass', 80, { degraded: 'budget', reviewer: 'heuristics', class: 'REFLECT' }),
  answer('b1', 23, 'b', 'block', 30, { degraded: 'model-error' }),
  answer('b2', 24, 'b', 'pass', 90, { enforced: false }),
  answer('b3', 25, 'b', 'released', 20),
  answer('c1', 26, 'c', 'block', 40, { enforced: false }),
  answer('c2', 27, 'c', 'approval', 79.5, { phase: 'design' }),
  answer('c3', 28, 'c', 'approval', 60, { phase: 'design' }),
  decision('g1', {
    at: at(72),
    outcome: 'block',
    checks: [gate('test', 300, { status: 'fail' }), gate('lint', 50)],
  }),
  decision('g2', {
    at: at(73),
    checks: [gate('test', 100, { flaky: ['adds'] }), gate('lint', 0, { cached: true })],
  }),
  decision('g3', {
    at: at(74),
    kind: 'run',
    outcome: 'approval',
    project: '/q',
    checks: [gate('agent', 9e4, { gate: undefined }), gate('test', 70)],
  }),
];

/** The part of the contract that covers statistics, labels and paging. */
export function insightContract(open) {
  test('every figure is counted from the history', async () => {
    const store = await open();
    for (const each of HISTORY) await store.decisions.record(each);
    for (const [id, phase, status] of [
      ['r1', 'design', 'consented'],
      ['r2', 'design', 'rejected'],
      ['r3', null, 'pending'],
    ])
      await store.approvals.ask(request(id, { session: id, phase, status }), (pending) => pending);
    for (const [id, label] of [
      ['a1', 'good'],
      ['a1', 'bad'],
      ['a2', 'good'],
      ['b1', 'bad'],
      ['b3', 'bad'],
      ['c1', 'bad'],
      ['g2', 'bad'],
      ['g2', null],
    ])
      await labelDecision(store, id, label);

    const none = { pass: 0, suggest: 0, approval: 0, block: 0, released: 0, unverified: 0 };
    const test = { project: '/p', name: 'test', runs: 2, meanMs: 200, red: rate(1, 2), flaky: rate(1, 2) };
    const green = { runs: 1, red: rate(0, 1), flaky: rate(0, 1) };
    expect(await statsOf(store, {})).toEqual({
      decisions: 13,
      perDay: 13 / 4,
      timeZone: 'UTC',
      days: [
        { ...utcDay(0), decisions: 5, blockRate: rate(3, 4), meanScore: 42.5, usd: 0.3 },
        {
          ...utcDay(1),
          decisions: 5,
          blockRate: rate(0, 3),
          observedBlockRate: rate(1, 2),
          meanScore: 57.9,
          usd: 0,
        },
        { ...utcDay(3), decisions: 3, blockRate: rate(1, 3), meanScore: null, usd: 0 },
      ],
      queries: 1,
      enforced: {
        decisions: 10,
        outcomes: { ...none, pass: 2, approval: 3, block: 4, released: 1 },
        blockRate: rate(4, 10),
      },
      observed: { decisions: 2, outcomes: { ...none, pass: 1, block: 1 }, blockRate: rate(1, 2) },
      scores: {
        mean: 459.5 / 9,
        bands: { '80-100': rate(2, 9), '60-79': rate(2, 9), '0-59': rate(5, 9) },
        lowBlocked: rate(3, 5),
      },
      blocksByBand: {
        '0-10': rate(1, 4),
        '11-30': rate(1, 4),
        '31-50': rate(1, 4),
        '51-59': rate(0, 4),
        '60-100': rate(0, 4),
        unscored: rate(1, 4),
      },
      classes: { QUERY: rate(1, 10), SIMPLE: rate(0, 10), COMPLEX: rate(8, 10), REFLECT: rate(1, 10) },
      approvals: {
        ...{ asked: 3, pending: 1, approved: 1, rejected: 1, uptake: rate(1, 2) },
        byPhase: [
          { phase: 'design', asked: 2, pending: 0, approved: 1, rejected: 1, uptake: rate(1, 2) },
          { phase: null, asked: 1, pending: 1, approved: 0, rejected: 0, uptake: rate(0, 0) },
        ],
      },
      fixes: rate(1, 3),
      releases: rate(1, 10),
      labels: {
        good: 1,
        bad: 4,
        precision: rate(2, 3),
        byOutcome: [
          { outcome: 'block', good: 1, bad: 3 },
          { outcome: 'released', good: 0, bad: 1 },
        ],
      },
      spend: { usd: 0.3, estimatedUsd: 0.2, reviews: 2 },
      degradedSessions: { any: rate(2, 3), budget: rate(1, 3), modelError: rate(1, 3) },
      gates: {
        slowest: [
          test,
          { project: '/q', name: 'test', meanMs: 70, ...green },
          { project: '/p', name: 'lint', meanMs: 50, ...green },
        ],
        reddest: [test],
        flakiest: [test],
      },
    });
    expect(await store.decisions.findByPrefix('a1')).toEqual([{ ...HISTORY[0], label: 'bad' }]);
    expect(await store.decisions.projects()).toEqual(['/p', '/q']);
    expect(await statsOf(store, { project: '/none' })).toMatchObject({
      decisions: 0,
      perDay: null,
      enforced: { blockRate: rate(0, 0) },
      scores: { mean: null },
      approvals: { pending: 0 },
      fixes: rate(0, 0),
    });
  });

  test('a stretch is counted exactly, wherever it cuts a day, and a twin only once', async () => {
    const store = await open();
    await store.decisions.record(HISTORY[0]);
    const added = await Promise.all(
      [HISTORY, [...HISTORY, HISTORY[1]].reverse()].map((all) => store.decisions.recordAll(all)),
    );
    expect(added[0] + added[1]).toBe(12);

    const edges = [undefined, ...[2, 24, 26, 73].map((hours) => START_MS + hours * HOUR_MS)];
    for (const sinceMs of edges) {
      for (const untilMs of edges) {
        for (const more of [{}, { project: '/p' }, { session: 'b' }]) {
          const inside = HISTORY.filter(
            (each) =>
              !(Date.parse(each.at) < sinceMs || Date.parse(each.at) >= untilMs) &&
              Object.entries(more).every(([key, value]) => each[key] === value),
          );
          const { decisions, gates } = await statsOf(store, { sinceMs, untilMs, ...more });
          expect([decisions, gates.flakiest.length]).toEqual([
            inside.length,
            inside.filter(({ id }) => id === 'g2').length,
          ]);
        }
      }
    }
  });

  test.each([
    ['America/Los_Angeles', '2030-03-10', 23],
    ['America/Los_Angeles', '2030-11-03', 25],
    // Its clocks skip midnight.
    ['America/Santiago', '2024-09-08', 23],
    ['Europe/London', '2030-03-31', 23],
    ['Asia/Kathmandu', '2030-03-10', 24],
    ['Pacific/Kiritimati', '2030-03-10', 24],
  ])('days are those of %s, where %s has %i hours', async (timeZone, date, hours) => {
    const store = await open();
    const startMs = Date.parse(date) - 48 * HOUR_MS;
    const all = Array.from({ length: 120 }, (_, hour) =>
      decision(`d${hour}`, {
        at: new Date(startMs + hour * HOUR_MS).toISOString(),
        session: 's',
        score: hour % 100,
      }),
    );
    await store.decisions.recordAll(all);
    const format = new Intl.DateTimeFormat('sv', { timeZone });
    const cut = { sinceMs: startMs + 5 * HOUR_MS, untilMs: startMs + 110 * HOUR_MS };
    for (const [scope, inside] of [
      [{}, all],
      [{ session: 's' }, all],
      [{ ...cut, project: '/p' }, all.slice(5, 110)],
    ]) {
      const { days } = await statsOf(store, scope, new Calendar(timeZone));
      expect(days.flatMap(({ day, decisions }) => Array(decisions).fill(day))).toEqual(
        inside.map(({ at }) => format.format(new Date(at))),
      );
      expect(days.find(({ day }) => day === date).decisions).toBe(hours);
      for (const { since, until, decisions, meanScore } of days) {
        const listed = await store.decisions.list({
          sinceMs: Date.parse(since),
          untilMs: Date.parse(until),
          limit: 99,
        });
        expect([decisions, meanScore]).toEqual([
          listed.length,
          listed.reduce((sum, { score }) => sum + score, 0) / listed.length,
        ]);
      }
    }
  });

  test('a search finds literal text in any case, and only in what a decision says', async () => {
    const { decisions } = await open();
    await decisions.recordAll([
      decision('a1', { task: 'Cut 50% of snake_case', outcome: 'block' }),
      decision('a2', { task: 'Cut 500 of snakeXcase\nthen \u0000 rest' }),
      decision('a3', {
        issues: [{ source: 's', severity: 'major', message: 'ПРИВЕТ "a.*b" C:\\new 😀', file: 'x/[id].ts' }],
      }),
    ]);
    const found = async (search, more = {}) =>
      (await decisions.list({ search, limit: 9, ...more }))
        .map(({ id }) => id)
        .sort()
        .join();
    for (const [search, ids] of [
      ['cUT 50', 'a1,a2'],
      ['50%', 'a1'],
      ['%', 'a1'],
      ['snake_', 'a1'],
      ['rest', 'a2'],
      ['привет', 'a3'],
      ['"a.*b"', 'a3'],
      ['c:\\n', 'a3'],
      ['😀', 'a3'],
      ['[id].ts', 'a3'],
      ['A2', 'a2'],
      ['.*c', ''],
      ['nthen', ''],
      ['u0000', ''],
      ['session', ''],
      ['","', ''],
      ["'(", ''],
    ])
      expect([search, await found(search)]).toEqual([search, ids]);
    expect(await found('cut', { outcome: 'block' })).toBe('a1');
  });

  test('pages follow each other under any filter, even within one millisecond', async () => {
    const { decisions } = await open();
    const all = Array.from({ length: 24 }, (_, index) =>
      decision(`d${10 + index}`, {
        at: at(index >> 3),
        outcome: ['pass', 'block'][index % 2],
        kind: ['run', 'hook', 'check'][index % 3],
        session: `s${index % 4}`,
        project: index % 5 ? '/p' : '/q',
      }),
    );
    await decisions.recordAll(all);
    for (const filter of [
      {},
      { kind: 'run' },
      { outcome: 'block', project: '/p' },
      { outcome: 'pass', kind: 'hook' },
      { session: 's1', kind: 'run' },
    ]) {
      const seen = [];
      for (let page = all; page.length > 0; seen.push(...page))
        page = await decisions.list({ ...filter, before: seen.at(-1)?.id, limit: 3 });
      expect(seen).toEqual(
        all.filter((each) => Object.entries(filter).every(([key, value]) => each[key] === value)).reverse(),
      );
    }
    expect(await decisions.list({ before: 'unknown', limit: 3 })).toEqual([]);
  });

  test('a gate of any name is counted, twice if it ran twice', async () => {
    const store = await open();
    const odd = gate('"界😀\u0000\ud800', 5);
    await store.decisions.record(decision('a', { project: null, checks: [odd, odd] }));
    expect((await statsOf(store, {})).gates.slowest).toMatchObject([
      { project: null, name: '"界😀\ufffd\ufffd', runs: 2 },
    ]);
  });
}
