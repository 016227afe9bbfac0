import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXECUTABLE } from '../../support/cli.ts';
import { temporaryFolder, writeFiles } from '../../support/folder.ts';
import { read as readPage, spansOf } from '../../support/manual/pages.ts';
import { CHAT_COMPLETIONS } from './support/chat-hosts.ts';
import { KEY } from './support/real-host.ts';
import { createSandbox } from './support/sandbox.ts';
import { startScriptedModel } from './support/scripted-model.ts';

const GATES = { test: 'grep -q ^4 sum.txt || { echo "2 + 2 is not $(cat sum.txt)"; exit 1; }' };

/** A repository with the recipe, and a model that writes each of these sums in turn. */
async function setUp(sums: string[]) {
  const sandbox = createSandbox({
    '.aider.conf.yml': readPage('examples/recipes/aider.conf.yml'),
    'qgate.yaml': JSON.stringify({ gates: GATES }),
    'sum.txt': '4\n',
  });
  const steps = sums.map((sum) => ({ say: `sum.txt\n\`\`\`\n${sum}\n\`\`\`\n` }));
  const { url, requests } = await startScriptedModel(CHAT_COMPLETIONS, steps);
  const bin = temporaryFolder({ qgate: `#!/bin/sh\nexec node '${EXECUTABLE}' "$@"` });
  chmodSync(`${bin}/qgate`, 0o755);
  Object.assign(sandbox.env, {
    PATH: `${bin}:${sandbox.env.PATH}`,
    OPENAI_API_BASE: `${url}/v1`,
    OPENAI_API_KEY: KEY,
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  });
  const settings = {
    model: 'openai/scripted',
    'edit-format': 'whole',
    file: 'sum.txt',
    'map-tokens': 0,
    'check-update': false,
    analytics: false,
    'show-model-warnings': false,
    'show-release-notes': false,
  };
  writeFiles(sandbox.home, { '.aider.conf.yml': JSON.stringify(settings) });
  return { ...sandbox, requests, start: sandbox.head() };
}

test('with the recipe, Aider breaks a test, hears why, and fixes it', async () => {
  const { run, read, head, start, requests } = await setUp(['5', '4.0']);
  const { status, stdout } = await run(['aider', '--yes-always', '--message=Edit it']);

  expect(status, stdout).toBe(0);
  expect(
    requests.map(({ text }) => text.includes('2 + 2 is not 5')),
    stdout,
  ).toEqual([false, true]);
  expect([read('sum.txt'), head()]).toEqual(['4.0\n', start]);
}, 180_000);

test.each([
  ['commits the work that Aider fixes', ['5', '4.0'], 0, '4.0'],
  ['rolls back the work that Aider gives up on', ['5', '6', '7', '8'], 1, '4'],
])(
  "the guide's run %s",
  async (_, sums, exit, sum) => {
    const { run, git, status } = await setUp(sums);
    const line = spansOf('docs/guides/recipes.md').find((span) => span.startsWith('qgate run -- aider'));
    const { stdout, stderr, ...ended } = await run(['sh', '-c', line]);

    expect(ended.status, stdout + stderr).toBe(exit);
    expect([git('show', 'HEAD:sum.txt'), status()], stdout + stderr).toEqual([sum, '']);
  },
  180_000,
);
