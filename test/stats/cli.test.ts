import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store/store.ts';
import { stoppedClock } from '../support/clock.ts';
import { createProject } from '../support/project.ts';
import { decision } from '../support/records.ts';

const lines = (decisions) => decisions.map((each) => `${JSON.stringify(each)}\n`).join('');

test('real decisions are counted, labelled, and read back from the audit file', async () => {
  const project = createProject({ gates: { test: 'false' } });
  await project.qgate(['check']);
  const review = await project.decide([
    'review',
    '--prompt',
    'Write a parser.',
    '--answer',
    '',
    '--session',
    's',
  ]);
  expect(await project.decide(['label', review.id.slice(0, 8), 'bad'])).toMatchObject({
    id: review.id,
    label: 'bad',
  });
  const stats = await project.decide(['stats']);
  expect(stats).toMatchObject({
    decisions: 2,
    enforced: { blockRate: { rate: 1 } },
    fixes: { count: 0, of: 1 },
    labels: { precision: { count: 1, of: 1 } },
    gates: { reddest: [{ project: project.path, name: 'test', runs: 1 }] },
  });

  const elsewhere = { env: { QGATE_HOME: project.out('home') } };
  const imported = await project.decide(
    ['log', '--import', `${process.env.QGATE_HOME}/audit_wal.jsonl`],
    elsewhere,
  );
  expect(imported).toMatchObject({ exit: 0, added: 2, known: 0, skipped: 0 });
  expect({ ...(await project.decide(['stats'], elsewhere)), labels: stats.labels }).toEqual(stats);
  expect(await project.decide(['label', review.id, 'none'])).not.toHaveProperty('label');
  expect((await project.decide(['stats'])).labels).toMatchObject({ bad: 0, byOutcome: [] });
});

test('seven days are today and the six local days before', async () => {
  const project = createProject({});
  const atMs = Date.parse('2030-06-15T03:00Z');
  const hourly = Array.from({ length: 200 }, (_, hours) =>
    decision(`d${hours}`, {
      project: project.path,
      at: new Date(atMs - hours * 3_600_000).toISOString(),
    }),
  );
  await project.qgate(['log', '--import', '-'], { input: lines(hourly) });
  const timeZone = 'America/Los_Angeles';
  const stats = await project.decide(['stats', '--since', '7d'], {
    env: { ...stoppedClock({ atMs }), TZ: timeZone },
  });
  const dates = hourly.map(({ at }) => new Date(at).toLocaleDateString('sv', { timeZone }));
  const week = [...new Set(dates)].slice(0, 7).reverse();
  expect(stats.days.map(({ day }) => day)).toEqual(week);
  expect(stats).toMatchObject({ timeZone, perDay: dates.filter((date) => week.includes(date)).length / 7 });
});

test('stats cover this repository unless told otherwise, and names stay text', async () => {
  const project = createProject({});
  const checks = [
    {
      name: 'te\u001b[2J\nst',
      status: 'fail',
      score: 0,
      reason: '',
      cached: false,
      gate: true,
      durationMs: 1500,
    },
  ];
  const input = lines([
    decision('a', { project: project.path, outcome: 'block', score: 0, checks }),
    decision('b', {
      project: project.path,
      outcome: 'block',
      score: 70,
      enforced: false,
      at: '2030-01-04T12:00:00.000Z',
    }),
    decision('c', { project: '/gone' }),
  ]);
  await project.qgate(['log', '--import', '-'], { input });
  const filters = [
    ['--all'],
    ['--project', '/gone'],
    ['--session', 'c'],
    ['--since', '2030-01-03'],
    ['--until', '2029-01-01'],
  ];
  const counts = await Promise.all(
    filters.map(async (filter) => (await project.decide(['stats', ...filter])).decisions),
  );
  expect(counts).toEqual([3, 1, 1, 1, 0]);
  expect(
    (await project.qgate(['stats'], { env: { TZ: 'UTC' } })).stdout.replace(project.path, 'PROJECT'),
  ).toMatchInlineSnapshot(`
    "2 decisions in PROJECT
    2030-01-01 to 2030-01-04, 0.5 a day; 0 unchecked (QUERY)

    Block rate              100.0% (1 of 1)
    Would block (observed)  100.0% (1 of 1)
    Mean score              35.0
    Low scores blocked      100.0% (1 of 1)
    Blocks led to a fix     -
    Precision of blocks     - (\`qgate label\` some blocks)
    Releases                0.0% (0 of 1)
    Approval uptake         -
    Spend                   $0.00 on 0 reviews
    Degraded sessions       -

    Outcome     enforced  observed
    pass               0         0
    suggest            0         0
    approval           0         0
    block              1         1
    released           0         0
    unverified         0         0

    Scores
    80-100  0   0.0%
    60-79   1  50.0%
    0-59    1  50.0%

    Blocks by score
    0-10             1  100.0%
    11-30            0    0.0%
    31-50            0    0.0%
    51-59            0    0.0%
    60-100           0    0.0%
    unscored         0    0.0%

    Slowest gates  runs  mean         red  flaky
    te st             1  1.5s  1 (100.0%)      0

    Reddest gates  runs  mean         red  flaky
    te st             1  1.5s  1 (100.0%)      0

    Day (UTC)   decisions  blocked  would block  mean score  spend
    2030-01-01          1   100.0%            -         0.0  $0.00
    2030-01-04          1        -       100.0%        70.0  $0.00
    "
  `);
});

test('tune prints a trade-off and YAML that qgate accepts, and changes no file', async () => {
  const project = createProject({});
  const store = openStore(process.env.QGATE_HOME);
  for (let index = 0; index < 20; index++) {
    const [score, label] = index < 8 ? [64, 'bad'] : [76, 'good'];
    await store.decisions.record(
      decision(`d${index}`, { project: project.path, reviewer: 'critics', taskType: 'CODE_REVIEW', score }),
    );
    await store.decisions.label(`d${index}`, label);
  }
  await store.close();

  const { stdout } = await project.qgate(['tune']);
  expect(stdout).toMatchInlineSnapshot(`
    "20 labelled decisions.

    CODE_REVIEW, 20 labels  threshold  bad let through  good blocked
    now                            60           8 of 8       0 of 12
    proposed                       71           0 of 8       0 of 12

    To adopt this, merge it into qgate.yaml, then run \`qgate trust\`:

    review:
      convergence:
        taskTypeOverride:
          CODE_REVIEW: { scoreThreshold: 71 }
    "
  `);
  expect(readFileSync(`${project.path}/qgate.yaml`, 'utf8')).toBe('{}');
  project.write({ 'qgate.yaml': stdout.slice(stdout.indexOf('review:')) });
  expect(await project.decide(['tune'])).toMatchObject({
    yaml: null,
    taskTypes: [{ verdict: 'keep', now: { scoreThreshold: 71, badLetThrough: 0, goodBlocked: 0 } }],
  });
});

test('bad arguments are refused, and nothing is imported', async () => {
  const project = createProject({}, { 'audit.jsonl': lines([decision('a')]), 'notes.txt': 'hello\n' });
  const refusals = await Promise.all(
    [
      ['log', '--import', 'audit.jsonl', 'missing.gz'],
      ['log', '--import', 'notes.txt'],
      ['label', 'zz', 'good'],
      ['stats', '--since', '1d', '--until', '2d'],
    ].map((args) => project.qgate(args)),
  );
  expect(refusals.map(({ status, stderr }) => `${status} ${stderr}`)).toEqual([
    '2 qgate: Cannot read missing.gz: there is no such file. Check the path.\n',
    '2 qgate: notes.txt: no line of it is a decision. Give a whole audit_wal file, as qgate wrote it.\n',
    '2 qgate: There is no decision "zz". `qgate log` lists them.\n',
    '2 qgate: --since is not before --until, so no time lies between them. Swap or widen them.\n',
  ]);
  expect((await project.qgate(['log', '--all', '--json'])).json()).toEqual([]);
});
