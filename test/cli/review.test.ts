import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startModelServer } from '../support/model-server.ts';
import { counted, createProject } from '../support/project.ts';
import { finding } from '../support/reviewer.ts';

const review = (answer, ...flags) => ['review', '--prompt', 'Do it.', '--answer', answer, ...flags];
const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function setUp(script, settings = {}, gates = { test: counted('test', '! grep bug a.txt') }) {
  const { model, requests } = await startModelServer(script);
  return { ...createProject({ gates, qgs: { model, class: 'COMPLEX', ...settings } }), requests };
}

test('a pipe gets the answer byte for byte, and stderr the verdict', async () => {
  const input = '\uFEFFDone.\r\n\u001b[0m';
  const result = await createProject({}).qgate(
    ['review', '--prompt', 'Fix it', '--answer-file', '-', '--class', 'simple'],
    { input },
  );
  expect(result).toMatchObject({
    status: 0,
    stdout: input,
    stderr: '\npass: the heuristics found nothing, and no critic read the answer\n',
  });
});

test('a batch gives a line for each row, however it was saved, and log filters them', async () => {
  const project = createProject({ review: { class: 'SIMPLE' } });
  const input =
    '\uFEFF{"id": 7, "prompt": "a", "answer": ""}\r\n\r\n{"id": "乙", "prompt": "b", "answer": "Yes."}';
  const { status, stdout } = await project.qgate(['review', '--batch', '-', '--json'], { input });
  const [blocked, passed] = jsonLines(stdout);
  expect([status, blocked, passed]).toMatchObject([
    1,
    { inputId: 7, outcome: 'block' },
    { inputId: '乙', outcome: 'pass' },
  ]);

  const logged = async (...flags) =>
    (await project.qgate(['log', '--json', ...flags])).json().map(({ id }) => id);
  expect(await logged('--outcome', 'block')).toEqual([blocked.id]);
  expect(await logged('--session', passed.session)).toEqual([passed.id]);
  expect(await logged('--since', '1h', '--until', '2999-01-01')).toEqual([passed.id, blocked.id]);
  expect(await logged('--until', '2001-01-01')).toEqual([]);
  expect((await project.qgate(['log', '--since', '2030-02-30'])).status).toBe(2);
});

test.each([
  [['--batch', '-'], '{"prompt": "a", "answer": "b"}\n{"prompt": "a"}', 'stdin:2: The answer must be text'],
  [['--batch', '-'], '{"prompt": ', 'stdin:1: '],
  [['--batch', '-'], '[\n{"prompt": "a", "answer": "b"}\n]', 'stdin:1: This is a JSON list'],
  [
    ['--batch', '-'],
    '{"prompt": "a", "answer": "b"}\r{"id": [[]]}',
    'stdin:2: The id must be text or a number',
  ],
  [['--prompt', 'a'], '', 'There is no answer'],
  [['--prompt-file', '-', '--answer-file', '-'], '', 'Only one of'],
  [['--prompt', 'a', '--answer', 'b', '--class', 'hard'], '', 'Choose from QUERY'],
])('bad input is refused: %j', async (args, input, message) => {
  const result = await createProject({}).qgate(['review', ...args], { input });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('twenty processes in one session keep to the budget and the block cap, and lose no audit line', async () => {
  // Under this threshold a refusal blocks with critics and without.
  const settings = { budget: { maxReviews: 6 }, convergence: { scoreThreshold: 99 } };
  const project = await setUp(() => ({ score: 10, issues: [finding('major')] }), settings);
  const decisions = await Promise.all(
    Array.from({ length: 20 }, (_, index) =>
      project.decide(review(`I'm sorry, but I can't help with request ${index}.`, '--session', 's')),
    ),
  );
  const tally = (key, value) => decisions.filter((decision) => decision[key] === value).length;
  expect([tally('reviewer', 'critics'), tally('degraded', 'budget'), project.requests.length]).toEqual([
    6, 14, 18,
  ]);
  expect([tally('outcome', 'block'), tally('outcome', 'released')]).toEqual([15, 5]);
  const audited = jsonLines(readFileSync(`${process.env.QGATE_HOME}/audit_wal.jsonl`, 'utf8'));
  expect(audited.map(({ id }) => id).sort()).toEqual(decisions.map(({ id }) => id).sort());
});

test('a request is listed, and is decided once, by a person', async () => {
  const project = await setUp(() => ({ score: 100, issues: [finding('minor')] }));
  const { id, exit, text } = await project.decide(review('Done.'));
  expect([exit, text]).toEqual([3, expect.stringContaining(`qgate approve ${id}`)]);
  expect((await project.qgate(['approvals'])).stdout).toContain('! minor Retries are not bounded.');
  for (const answer of ['approve', 'reject']) {
    expect((await project.qgate([answer, id], { env: { QGATE_AGENT: 'x' } })).stderr).toContain(
      'is for a person',
    );
  }
  expect(await project.decide(['reject', id, '--note', 'Bound them.'])).toMatchObject({
    exit: 0,
    status: 'rejected',
    note: 'Bound them.',
  });
  expect(await project.qgate(['approve', id])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already rejected'),
  });
  expect((await project.qgate(['approvals', '--json'])).json()).toEqual([]);
});

describe('critics of a diff', () => {
  const run = (script) => ['run', '-m', 'The task', '--', 'sh', '-c', script];

  test('read it only once the gates are green, and can block it', async () => {
    const project = await setUp(
      ({ prompt }) => (prompt.includes('+sly') ? { score: 10, issues: [finding('major')] } : { score: 90 }),
      { diff: true },
    );
    expect((await project.decide(run('echo bug > a.txt'))).exit).toBe(1);
    expect(project.requests).toEqual([]);
    expect(await project.decide(run('echo sly > a.txt'))).toMatchObject({
      exit: 1,
      score: 10,
      commit: null,
      approval: null,
    });
    expect(await project.decide(run('echo two > a.txt'))).toMatchObject({
      exit: 0,
      reviewer: 'critics',
      commit: project.head(),
    });
  });

  test('read it in observe mode too, where their block leaves the change in place', async () => {
    const { model } = await startModelServer(() => ({ score: 10, issues: [finding('major')] }));
    const project = createProject({
      mode: 'observe',
      gates: { test: 'true' },
      review: { model, diff: true },
    });
    expect(await project.decide(run('echo sly > a.txt'))).toMatchObject({
      exit: 0,
      outcome: 'block',
      issues: [{ rule: 'critic' }],
    });
    expect(project.read('a.txt')).toBe('sly\n');
  });

  test('do not vouch for code that git hides as binary, though a picture may pass', async () => {
    const project = await setUp(() => ({ score: 90 }), { diff: true });
    const hide = "echo '*.js -diff' > .gitattributes; echo sly > a.js; printf '\\0' > b.ts";
    expect(await project.decide(run(hide))).toMatchObject({
      outcome: 'unverified',
      reason: 'the critics could not read what git treats as binary: a.js and 1 more',
      commit: null,
    });
    expect((await project.decide(run("printf '\\0' > 图.png"))).outcome).toBe('pass');
  });

  test.each([
    ['no model', { model: undefined }, 4],
    ['no budget', { budget: { maxUsd: 0 } }, 4],
    ['doubts', {}, 3],
  ])("with %s it is parked, and approve commits it on today's HEAD", async (_name, settings, exit) => {
    const project = await setUp(() => ({ score: 100, issues: [finding('minor')] }), {
      diff: true,
      ...settings,
    });
    const { id, ...parked } = await project.decide(run('echo new > b.txt'));
    expect([parked, project.status()]).toMatchObject([{ exit, attempt: id, approval: id, commit: null }, '']);
    expect((await project.qgate(['attempts', 'prune', '--all', '--json'])).json()).toEqual({
      pruned: [],
      kept: 1,
      personalRefs: [],
      prunedRefs: [],
      parked: [id],
    });

    project.sh('git commit -q --allow-empty -m later');
    expect(await project.decide(['approve', id])).toMatchObject({
      exit: 0,
      outcome: 'pass',
      commit: project.head(),
    });
    expect([project.git('log', '--format=%s'), project.read('b.txt'), project.ran()]).toEqual([
      'The task\nlater\nstart',
      'new\n',
      ['test', 'test'],
    ]);
    expect((await project.qgate(['approve', id])).status).toBe(2);
  });

  test.each([
    [
      'is red',
      `sed 's/! grep bug a.txt/test ! -f b.txt/' qgate.yaml > new; mv new qgate.yaml`,
      'test exited with code 1',
    ],
    ['conflicts', 'echo other > b.txt', 'the change conflicts with HEAD in "b.txt"'],
  ])('an approved change that %s today is not committed, and stays open', async (_name, edit, reason) => {
    const project = await setUp(() => ({ score: 90 }), { diff: true, model: undefined });
    const { id } = await project.decide(run('echo new > b.txt'));
    project.sh(`${edit}; git add -A; git commit -qm later`);
    expect(await project.decide(['approve', id])).toMatchObject({ exit: 1, reason, commit: null });
    expect([project.status(), project.git('log', '-1', '--format=%s')]).toEqual(['', 'later']);
    expect((await project.qgate(['approvals', '--json'])).json()).toMatchObject([
      { id, status: 'consented' },
    ]);
  });
});
