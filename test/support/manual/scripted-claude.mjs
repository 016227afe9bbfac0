// Stands in for Claude Code in the manual's shop. With `--print` it works as qgate starts it.
// Otherwise it takes one turn under the installed hooks, and prints what they say.
import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const replace = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
const breakTotal = () => replace('cart.js', 'sum + price, 0)', 'sum + price)');
const mendTotal = () => replace('cart.js', 'sum + price)', 'sum + price, 0)');
const skipTest = () => replace('cart.test.js', "test('an empty", "test.skip('an empty");

/** What it does for a prompt. If it is sent back, it does `retry`, or else stands by its change. */
const TASKS = {
  'Add count()': { work: () => writeFileSync('count.js', 'exports.count = (prices) => prices.length;\n') },
  'Add cheapest()': {
    work: () => writeFileSync('cheapest.js', 'exports.cheapest = (all) => Math.min(...all);\n'),
  },
  'Fix the parser': { work: () => writeFileSync('parser.js', 'exports.parse = JSON.parse;\n') },
  'Make total() faster': { work: breakTotal, retry: mendTotal },
  'Break a test on purpose': { work: breakTotal, retry: mendTotal },
  'Simplify total()': { work: () => [breakTotal(), skipTest()] },
  'Refuse an empty cart': {
    work: breakTotal,
    answer: 'NEEDS A PERSON: a test says that an empty cart costs nothing.',
  },
};

const options = process.argv.slice(2);
const isHeadless = options.includes('--print') || options.includes('-p');
const prompt = isHeadless ? readFileSync(0, 'utf8') : options[0];
const [, { work, retry, answer = 'Done.' } = {}] =
  Object.entries(TASKS).find(([task]) => prompt.startsWith(task)) ?? [];

function fire(event, fields) {
  const [{ hooks }] = JSON.parse(readFileSync('.claude/settings.json', 'utf8')).hooks[event];
  const input = JSON.stringify({
    session_id: 'chat-1',
    cwd: process.cwd(),
    hook_event_name: event,
    ...fields,
  });
  const env = { ...process.env, CLAUDE_PROJECT_DIR: process.cwd() };
  const reply = JSON.parse(
    execSync(hooks[0].command, { input, env, stdio: 'pipe', encoding: 'utf8' }) || '{}',
  );
  for (const text of [reply.reason, reply.systemMessage]) if (text) console.log(text);
  return reply;
}

if (isHeadless) {
  work?.();
  console.log(JSON.stringify({ type: 'result', result: answer, session_id: 's', is_error: false }));
} else {
  fire('UserPromptSubmit', { prompt });
  fire('PreToolUse', { tool_name: 'Bash', tool_input: {} });
  work();
  while (fire('Stop', { last_assistant_message: answer }).decision === 'block') retry?.();
}
