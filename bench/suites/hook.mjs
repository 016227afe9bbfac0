import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { ratio, timeInterleaved } from '../support/measure.mjs';
import { BARE_NODE, createSandbox, QGATE } from '../support/sandbox.mjs';

export const title = '`qgate hook`: five no-op gates, 5,000 files';

export async function* measure() {
  const sandbox = createSandbox(5000);
  sandbox.run([...QGATE, 'init', '--host', 'claude']);
  const hook = (fields) => () => {
    const input = JSON.stringify({ session_id: 'bench', cwd: sandbox.repo, ...fields });
    assert.equal(sandbox.run([...QGATE, 'hook', 'claude'], { input }).stdout, '{}\n');
  };
  const prompt = hook({ hook_event_name: 'UserPromptSubmit', prompt: 'What time is it?' });
  const stop = hook({ hook_event_name: 'Stop', last_assistant_message: 'It is noon.' });
  const node = { run: () => sandbox.run(BARE_NODE) };
  const decisions = () => JSON.parse(sandbox.run([...QGATE, 'log', '--json']).stdout);

  const idle = await timeInterleaved({ node, prompt: { run: prompt }, stop: { run: stop } });
  assert.deepEqual(decisions(), []);
  yield { label: 'node -e 0', value: idle.node, unit: 'ms' };
  yield ratio('idle turn, at the prompt', idle.prompt, idle.node, 3);
  yield ratio('idle turn, at the stop', idle.stop, idle.node, 3);

  const edit = () => {
    prompt();
    appendFileSync(join(sandbox.repo, 'src/module-0/file-0.js'), '// edited\n');
  };
  const busy = await timeInterleaved({ node, stop: { before: edit, run: stop } });
  assert.equal(decisions()[0].outcome, 'pass');
  yield ratio('at the stop, after an edit', busy.stop, busy.node);
}
