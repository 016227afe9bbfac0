import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ratio, timeInterleaved } from '../support/measure.mjs';
import { BARE_NODE, createSandbox, QGATE } from '../support/sandbox.mjs';

export const title = '`qgate hook`: five no-op gates, 5,000 files';

export async function* measure() {
  const sandbox = createSandbox(5000);
  sandbox.run([...QGATE, 'init', '--host', 'claude']);
  const { hooks } = JSON.parse(readFileSync(join(sandbox.repo, '.claude/settings.json'), 'utf8'));
  // Each hook is timed as a host starts it: the installed command, through a shell.
  const hook =
    (fields, reply = '{}\n') =>
    () => {
      const input = JSON.stringify({ session_id: 'bench', cwd: sandbox.repo, ...fields });
      const [{ command }] = hooks[fields.hook_event_name][0].hooks;
      assert.equal(sandbox.run(['/bin/sh', '-c', command], { input }).stdout, reply);
    };
  const tool_input = { file_path: join(sandbox.repo, 'a.js'), content: 'export const a = 1;\n'.repeat(500) };
  const tool = hook({ hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input }, '');
  const prompt = hook({ hook_event_name: 'UserPromptSubmit', prompt: 'What time is it?' });
  const stop = hook({ hook_event_name: 'Stop', last_assistant_message: 'It is noon.' });
  const node = { run: () => sandbox.run(BARE_NODE) };
  const decisions = () => JSON.parse(sandbox.run([...QGATE, 'log', '--json']).stdout);

  const idle = await timeInterleaved({
    node,
    prompt: { run: prompt },
    tool: { run: tool },
    stop: { run: stop },
  });
  assert.deepEqual(decisions(), []);
  yield { label: 'node -e 0', value: idle.node, unit: 'ms' };
  yield ratio('idle turn, at the prompt', idle.prompt, idle.node, 3);
  yield ratio('noting a call of a tool', idle.tool, idle.node, 1);
  yield ratio('idle turn, at the stop', idle.stop, idle.node, 3);

  let editCount = 0;
  const edit = () => {
    prompt();
    tool();
    const code = `export function scale${++editCount}(items) {\n  return items.map((item) => item.size * value);\n}\n`;
    appendFileSync(join(sandbox.repo, 'src/module-0/file-0.js'), code);
  };
  const busy = await timeInterleaved({ node, stop: { before: edit, run: stop } });
  assert.equal(decisions()[0].outcome, 'pass');
  yield ratio('at the stop, after an edit', busy.stop, busy.node, 6);
}
