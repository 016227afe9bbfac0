import { expect, test } from 'vitest';
import { serve } from '../server/served.ts';
import { stoppedClock } from '../support/clock.ts';
import { startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';

const toLines = (rows) => rows.map((row) => JSON.stringify({ prompt: 'Do it.', ...row })).join('\n');

async function runBatch(project, rows, flags = [], env = {}) {
  const result = await project.qgate(['review', '--batch', '-', '--json', ...flags], {
    input: toLines(rows),
    env,
  });
  const decisions = result.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { ...result, decisions };
}

async function withCritics(script, settings = {}, files = {}) {
  const { model, requests } = await startModelServer(script);
  return { ...createProject({ review: { model, class: 'COMPLEX', ...settings } }, files), requests };
}

test('rows run side by side and print in order', async () => {
  let release = () => {};
  const lastRowStarted = new Promise((resolve) => {
    release = resolve;
  });
  const project = await withCritics(async ({ prompt }) => {
    const [, name] = /Take (\w+)\./.exec(prompt);
    if (name === 'last') release();
    if (name === 'first') await lastRowStarted;
    return { score: 90 };
  });
  const rows = ['first', 'second', 'other', 'last'].map((id) => ({ id, answer: `Take ${id}.` }));
  const { decisions, stderr } = await runBatch(project, rows, ['--jobs', '2']);
  expect(decisions.map(({ inputId }) => inputId)).toEqual(['first', 'second', 'other', 'last']);
  expect(stderr).toMatch(/^4 answers in .*: 4 pass\.\nReviewed: 4 by critics\.\nThe review cost \$0\.05/);
});

test("side by side, rows keep to the day's budget", async () => {
  const project = await withCritics(() => ({ score: 90 }), { budget: { maxUsdPerDay: 0.5 } });
  const rows = Array.from({ length: 60 }, (_, index) => ({ answer: `Take design ${index}.` }));
  const { decisions, stderr } = await runBatch(project, rows, ['--jobs', '16'], stoppedClock());
  const usd = decisions.reduce((sum, { cost }) => sum + (cost?.usd ?? 0), 0);
  expect([usd > 0, usd <= 0.5]).toEqual([true, true]);
  expect(stderr).toMatch(/\d+ had no critics for lack of budget/);
});

test("a row's fields are honoured or warned of, and disagreements are named", async () => {
  const project = createProject({});
  const rows = [
    { id: 'a', answer: 'Done.', class: 'reflect', taskType: 'code-review', expected: 'good', note: 1 },
    { id: 'b', answer: '', class: 'SIMPLE', expected: 'pass', note: 2 },
    { answer: 'Done.', class: 'algebra', expected: 'Paris', task_type: 'CREATIVE' },
  ];
  const { status, decisions, stderr } = await runBatch(project, rows);
  expect([status, ...decisions]).toMatchObject([
    1,
    { class: 'REFLECT', taskType: 'CODE_REVIEW', expected: 'good', agrees: true },
    { outcome: 'block', agrees: false },
    { outcome: 'pass', taskType: 'GENERAL' },
  ]);
  expect(stderr.trim().split('\n')).toEqual([
    'stdin:1: The field "note" is unknown, and is ignored.',
    'stdin:3: The field "task_type" is unknown, and is ignored. Did you mean "taskType"?',
    expect.stringMatching(/^stdin:3: "class" is ignored .* "algebra"/),
    expect.stringMatching(/^stdin:3: "expected" is ignored .* "Paris"/),
    expect.stringMatching(/^3 answers in .*: 2 pass, 1 block\.$/),
    expect.stringMatching(/^Reviewed: /),
    'As expected: 1 of 2 (50%).',
    expect.stringMatching(/^ {2}b \(line 2\): expected pass, got block: The answer is empty/),
  ]);
  expect((await runBatch(project, rows, ['--class', 'SIMPLE'])).decisions[0].class).toBe('SIMPLE');
});

test('rows written for 0.1.0 keep their outcomes, whatever else they hold', async () => {
  const rows = Array(4).fill({
    answer: '',
    session: 'chat',
    phase: 'phase_1_arch',
    history: 'see ticket 12',
  });
  const { decisions, stderr } = await runBatch(createProject({}), rows);
  expect(decisions.map(({ outcome }) => outcome)).toEqual(Array(4).fill('block'));
  expect(stderr).toMatch(/"session" is unknown.*"phase" is unknown.*"history" is ignored/s);
});

test('with --session rows take turns, and a released block is still the expected block', async () => {
  const project = createProject({});
  const rows = Array(4).fill({ answer: '', class: 'SIMPLE', expected: 'block' });
  const { decisions, stderr } = await runBatch(project, rows, ['--session', 'chat']);
  expect(decisions.map(({ outcome }) => outcome)).toEqual(['block', 'block', 'block', 'released']);
  expect(stderr).toContain('As expected: 4 of 4');
  const refused = await project.qgate(['review', '--batch', 'rows', '--session', 'chat', '--jobs', '2']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('Leave out --jobs') });
});

test('the API shows critics the sources and the history, and takes null for none', async () => {
  const project = await withCritics(() => ({ score: 90 }));
  const { call } = await serve(project.path);
  const post = async (fields) =>
    (await call('/api/review', { prompt: 'Do it.', answer: 'Done.', ...fields })).status;
  const history = [{ role: 'user', content: 'I bought a kettle.' }];
  expect(await post({ sources: ['Returns are easy.', { id: 7, text: 'Shipping is free.' }], history })).toBe(
    200,
  );
  for (const words of ['are easy', 'is free', 'kettle'])
    expect(project.requests.map(({ prompt }) => prompt).join()).toContain(words);
  expect([await post({ sources: null, history: null }), await post({ sources: [{ id: 7 }] })]).toEqual([
    200, 400,
  ]);
});

test('critics see the sources and the history of files, or those of a row', async () => {
  const files = {
    'policy.md': '[1] Refunds take a fortnight.',
    'found.jsonl': '{"page_content": "Shipping is free."}\r\n"Returns are easy."\r\n',
    'chat.json': '\uFEFF{"messages": [{"role": "user", "content": "I bought a kettle."}]}',
  };
  const project = await withCritics(() => ({ score: 90 }), {}, files);
  const flags = ['--sources', 'policy.md', '--sources', 'found.jsonl', '--history', 'chat.json'];
  const seenWith = (answer) => {
    const seen = project.requests.filter(({ prompt }) => prompt.includes(answer));
    const words = ['policy.md', 'fortnight', 'is free', 'are easy', 'kettle', 'Its own'];
    return words.filter((word) => seen.some(({ prompt }) => prompt.includes(word)));
  };
  await project.decide(['review', '--prompt', 'Do it.', '--answer', 'Alone.', ...flags]);
  await runBatch(project, [{ answer: 'In a row.', sources: 'Its own source.' }], flags);
  expect(seenWith('Alone.')).toEqual(['policy.md', 'fortnight', 'is free', 'are easy', 'kettle']);
  expect(seenWith('In a row.')).toEqual(['kettle', 'Its own']);
});

test.each([
  ['--sources', '{"text": "a"}\n{"text": ', 'stdin:2: '],
  ['--sources', '\n', 'stdin is empty'],
  ['--history', 'User: hello', 'stdin is not JSON'],
  ['--history', '[{"role": "narrator", "content": "a"}]', 'stdin: Message 1 of the history'],
])('%s refuses %j', async (flag, input, words) => {
  const result = await createProject({}).qgate(['review', '--prompt', 'a', '--answer', 'b', flag, '-'], {
    input,
  });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});
