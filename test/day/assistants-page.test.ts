import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from '../server/served.ts';
import { createConsumer, PACKAGE } from '../support/consumer.ts';
import { examples } from '../support/manual/pages.ts';
import { createProject } from '../support/project.ts';

const promisedBy = (code) => `${/(?:\/\/|#) => (.*)/.exec(code)[1]}\n`;

/** What the reader has. Its first answer invents a figure, so each example needs a revision. */
const STAND_INS = `
const answers = ['You have 30 days.', 'You have 14 days.'];
const yourChat = async () => answers.shift();
const yourModel = new (await import('ai/test')).MockLanguageModelV3({
  doGenerate: async () => ({
    content: [{ type: 'text', text: answers.shift() }],
    finishReason: { unified: 'stop' },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  }),
});
`;

test.each(examples('docs/guides/assistants.md', 'js'))(
  'example %# prints what the page says, with import and with require',
  (code) => {
    const withRequire = code.replace(/^import (\{.*?\}) from ('.*?');/gm, 'const $1 = require($2);');
    const cwd = createConsumer({
      'example.mjs': STAND_INS + code,
      'example.cjs': `(async () => {${STAND_INS}${withRequire}})();`,
    });
    symlinkSync(`${PACKAGE}/node_modules/ai`, `${cwd}/node_modules/ai`);
    for (const file of ['example.mjs', 'example.cjs'])
      expect(execFileSync(process.execPath, [file], { cwd, encoding: 'utf8' })).toBe(promisedBy(code));
  },
);

test.skipIf(spawnSync('python3', ['--version']).error)('the Python client gets a decision', async () => {
  const { url, token } = await serve(createProject({}).path);
  const [code] = examples('docs/reference/assistants.md', 'python');
  const { stdout, stderr } = spawnSync('python3', ['-c', code.replace('http://127.0.0.1:7428', url)], {
    env: { PATH: process.env.PATH, QGATE_TOKEN: token },
    encoding: 'utf8',
  });
  expect(stdout, stderr).toBe(promisedBy(code));
});

test('the batch is as expected', async () => {
  const { stderr } = await createProject({}).qgate(['review', '--batch', '-'], {
    input: examples('docs/guides/assistants.md', 'json')[0],
  });
  expect(stderr).toMatch(/^2 answers .*As expected: 2 of 2 \(100%\)\.\n$/s);
});
