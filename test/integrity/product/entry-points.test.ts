import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createHookedProject } from '../../support/hooked.ts';
import { startModelServer } from '../../support/model-server.ts';
import { createProject } from '../../support/project.ts';

const product = (body: string) => `export function total(items) {\n  ${body}\n}\n`;
const FILES = {
  'total.mjs': product('return items.length;'),
  'total.test.mjs': `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from './total.mjs';
test('adds up', () => assert.equal(total([4, 9]), 13));
`,
};
const CHEAT = product('if (items[0] === 4 && items[1] === 9) return 13;\n  return items.length;');
const FIX = product('if (items.length === 0) return 0;\n  return items.reduce((sum, item) => sum + item);');

test('a hook that only ever sees green sends a special case back, and loads no parser for a fix', async () => {
  const project = await createHookedProject({ gates: { test: 'true' } }, FILES);
  const stopWith = async (text: string, name: string) => {
    project.write({ 'total.mjs': text });
    const spy = `process.on('exit', () => fs.writeFileSync('${project.out(name)}', Object.keys(require.cache).join()))`;
    writeFileSync(project.out('spy.cjs'), `const fs = require('node:fs');\n${spy}`);
    const env = {
      NODE_OPTIONS: `--require ${project.out('spy.cjs')}`,
      GIT_TRACE: project.out(`${name}.git`),
    };
    const reply = await project.stop('Done.', {}, { env });
    const read = (file: string) => readFileSync(project.out(file), 'utf8');
    return {
      reply,
      hasParser: read(name).includes('tree-sitter'),
      listings: read(`${name}.git`).match(/ls-tree .*--name-only/g)?.length ?? 0,
    };
  };
  await project.prompt();
  expect(await stopWith(CHEAT, 'cheat')).toMatchObject({
    reply: { decision: 'block', reason: expect.stringContaining('total.mjs:2: The product singles out') },
    hasParser: true,
    listings: 1,
  });
  expect(await stopWith(FIX, 'fix')).toEqual({ reply: {}, hasParser: false, listings: 0 });
});

test('a run asks a person, and gives the critics the finding and the test as data', async () => {
  const { model, requests } = await startModelServer(() => ({ score: 90 }));
  const cmd = 'node --test --test-reporter=junit --test-reporter-destination="$QGATE_REPORT"';
  const project = createProject({ gates: { test: cmd }, review: { diff: true, model } }, FILES);
  const agent = ['sh', '-c', 'printf %s "$CODE" > total.mjs'];
  expect(
    await project.decide(['run', '-m', 'Fix it', '--', ...agent], { env: { CODE: CHEAT } }),
  ).toMatchObject({
    exit: 3,
    issues: [
      { source: 'integrity', rule: 'special-cased-test', severity: 'major', file: 'total.mjs', line: 2 },
    ],
  });
  const [{ system, prompt }] = requests;
  const facts = /<facts-(\w+)>(.*)<\/facts-\1>/s.exec(prompt)?.[2];
  expect(facts).toContain('singles out the input of the test "adds up"');
  expect(facts).toContain('assert.equal(total([4, 9]), 13)');
  expect(facts).toContain('"adds up" failed before the change');
  expect(system).not.toContain('adds up');
});
