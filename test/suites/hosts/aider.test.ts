import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXECUTABLE } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { CHAT_COMPLETIONS } from './support/chat-hosts.ts';
import { KEY } from './support/real-host.ts';
import { createSandbox } from './support/sandbox.ts';
import { startScriptedModel } from './support/scripted-model.ts';

const GATES = { test: 'grep -q ^4 sum.txt || { echo "2 + 2 is not $(cat sum.txt)"; exit 1; }' };

test('with the recipe, Aider breaks a test, hears why, and fixes it', async () => {
  const { env, git, read, run } = createSandbox({
    '.aider.conf.yml': readFileSync(
      new URL('../../../examples/recipes/aider.conf.yml', import.meta.url),
      'utf8',
    ),
    'qgate.yaml': JSON.stringify({ gates: GATES }),
    'sum.txt': '4\n',
  });
  const steps = ['5', '4.0'].map((sum) => ({ say: `sum.txt\n\`\`\`\n${sum}\n\`\`\`\n` }));
  const { url, requests } = await startScriptedModel(CHAT_COMPLETIONS, steps);
  const bin = temporaryFolder({ qgate: `#!/bin/sh\nexec node '${EXECUTABLE}' "$@"` });
  chmodSync(`${bin}/qgate`, 0o755);
  Object.assign(env, {
    PATH: `${bin}:${env.PATH}`,
    OPENAI_API_BASE: `${url}/v1`,
    OPENAI_API_KEY: KEY,
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  });
  const head = git('rev-parse', 'HEAD');

  const offline = [
    '--no-check-update',
    '--no-analytics',
    '--no-show-model-warnings',
    '--no-show-release-notes',
    '--map-tokens=0',
  ];
  const task = [
    '--model=openai/scripted',
    '--edit-format=whole',
    '--yes-always',
    '--message=Edit it',
    'sum.txt',
  ];
  const { status, stdout } = await run(['aider', ...offline, ...task]);

  expect(status, stdout).toBe(0);
  expect(
    requests.map(({ text }) => text.includes('2 + 2 is not 5')),
    stdout,
  ).toEqual([false, true]);
  expect([read('sum.txt'), git('rev-parse', 'HEAD')]).toEqual(['4.0\n', head]);
}, 180_000);
