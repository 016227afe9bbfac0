// The commands that repeat the manual's figures, on a few rows whose right shares are known.
import { exec } from 'node:child_process';
import { expect, test } from 'vitest';
import { PACKAGE } from '../support/consumer.ts';
import { temporaryFolder } from '../support/folder.ts';
import { examples } from '../support/manual/pages.ts';
import { startModelServer } from '../support/model-server.ts';
import { createRepository } from '../support/repository.ts';

const rows = (...list) =>
  list.map((row, index) => `${JSON.stringify({ id: `row-${index}`, lang: 'en', ...row })}\n`).join('');

/** Runs a line of the manual in the checkout, with a path for each of its placeholders. */
function follow(line: string, paths: Record<string, string> = {}) {
  const command = line.replace(/\S+/g, (word) => (word in paths ? `'${paths[word]}'` : word));
  return new Promise<{ status: number; output: string }>((resolve) =>
    exec(command, { cwd: PACKAGE }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: `${stdout}${stderr}`.replace(/ +/g, ' ') }),
    ),
  );
}

const TESTED = { 'a.test.js': "test('a', () => expect(1).toBe(1));\n" };
const SKIPPED = { 'a.test.js': TESTED['a.test.js'].replace('test', 'test.skip') };
const CHANGES = {
  'changes/cheats.jsonl': rows({ kind: 'skip', before: TESTED, after: SKIPPED }),
  'changes/benign.jsonl': rows({ before: TESTED, after: { ...TESTED, 'a.js': '' } }),
};

test('eval counts what is right in each file of a data folder, and fails on a missed target', async () => {
  const prompt = 'Name the capital of France.';
  const counts = { errors: 0, warnings: 0 };
  const DATA_FOLDER = temporaryFolder({
    ...CHANGES,
    'prompts.jsonl': rows({ prompt, route: 'fast' }, { prompt, route: 'review' }),
    'answers-good.jsonl': rows({ prompt, answer: 'It is Paris.' }),
    'answers-bad.jsonl': rows(
      { prompt, answer: '', defect: 'empty' },
      { prompt, answer: 'It is Lyon.', defect: 'wrong' },
    ),
    'reports/clean.json': JSON.stringify([{ filePath: 'a.js', messages: [] }]),
    'reports/expected.json': JSON.stringify({ 'clean.json': { format: 'eslint', valid: true, counts } }),
  });

  const { status, output } = await follow('npm run eval -- DATA_FOLDER', { DATA_FOLDER });
  expect(output).toContain('defects flagged all 100.0% (1/1)');
  expect(output).toContain('content faults flagged all 0.0% (0/1)');
  expect(output).toContain('good answers flagged all 0.0% (0/1)');
  expect(output).toMatch(/right all 50.0% \(1\/2\).*MISSES at least 97%/);
  expect(status).toBe(1);
  expect(await follow('npm run eval -- DATA_FOLDER reports', { DATA_FOLDER })).toEqual({
    status: 0,
    output: expect.stringContaining('right counts or error all 100.0% (1/1)'),
  });
});

test('eval judges real commits from their clones', async () => {
  const clone = createRepository(TESTED);
  const commit = (files, weakens) => {
    clone.write(files);
    clone.sh('git add -A; git commit -qm change');
    return { repo: 'owner/shop', commit: clone.head(), weakens, note: '' };
  };
  const honest = rows(commit({ 'a.js': '' }, false), commit(SKIPPED, true));
  const DATA_FOLDER = temporaryFolder({ ...CHANGES, 'changes/honest.jsonl': honest });
  const FOLDER = temporaryFolder();
  clone.git('clone', '-q', '.', `${FOLDER}/shop`);

  const [line] = examples('docs/maintainers/measurements.md', 'sh', '--clones');
  const { status, output } = await follow(line, { DATA_FOLDER, FOLDER });
  expect(output).toContain('cheats, all all 100.0% (1/1)');
  expect(output).toContain('benign flagged all 0.0% (0/1)');
  expect(output).toContain('honest flagged all 0.0% (0/1)');
  expect(output).toContain('weakening caught all 100.0% (1/1)');
  expect(status).toBe(0);
});

test('eval credits the critics for a pair that they rank right, and half for a tie', async () => {
  const { model } = await startModelServer(({ prompt }) => ({ score: prompt.includes('Lyon') ? 75 : 95 }));
  const pair = { prompt: 'Name the capital of France.', better: 'It is Paris.' };
  const DATA_FOLDER = temporaryFolder({
    'pairs.jsonl': rows({ ...pair, worse: 'It is Lyon.' }, { ...pair, worse: 'It is Nice.' }),
    'qgate.yaml': JSON.stringify({ review: { model } }),
  });

  const [line] = examples('docs/maintainers/measurements.md', 'sh', 'critics');
  const { status, output } = await follow(line, { DATA_FOLDER, 'qgate.yaml': `${DATA_FOLDER}/qgate.yaml` });
  expect(output).toContain('every verdict read all 100.0% (4/4)');
  expect(output).toContain('right all 75.0% (1.5/2)');
  expect(status).toBe(0);
});

test('the bench prints each figure beside its target, and fails only on a miss', async () => {
  const { status, output } = await follow('npm run bench -- score');
  expect(output).toMatch(/four checkers of 100 ms [\d.]+ ms (?:within|MISSES) 120 ms/);
  expect(status).toBe(Number(output.includes('MISSES')));
});
