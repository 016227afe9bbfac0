// The plugin on Hermes's documented contract: other versions, and faults that a real run cannot stage.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { writeFiles } from '../../support/folder.ts';
import { createSandbox } from './support/sandbox.ts';

const STAND_IN = fileURLToPath(new URL('hermes-stand-in.py', import.meta.url));
const ANSWER = '答案 \ud83d\r\n';
const DELIVER = ['transform_llm_output', { response_text: ANSWER, session_id: 's' }];
const turn = (fields: object) => [
  ['pre_llm_call', { user_message: 'Hi', ...fields }],
  ['pre_verify', fields],
  ['transform_llm_output', { response_text: ANSWER, ...fields }],
  ['post_llm_call', fields],
];

async function createPlugin() {
  const sandbox = createSandbox({ 'qgate.yaml': 'gates: { test: { cmd: "true" } }\n' });
  await sandbox.qgate(['init', '--host', 'hermes']);
  const received = join(sandbox.home, 'received');
  const runInstead = (qgate: string[], deadlineMs = 20_000) =>
    writeFiles(sandbox.home, {
      '.hermes/plugins/qgate/installation.json': JSON.stringify({ qgate, deadlineMs }),
    });
  return {
    ...sandbox,
    runInstead,
    /** Puts a script in qgate's place, which notes each payload and gives this reply. */
    replyWith: (reply: object) =>
      runInstead(['/bin/sh', '-c', `{ cat; echo; } >> ${received}; printf %s "$0"`, JSON.stringify(reply)]),
    payloads: () =>
      existsSync(received)
        ? readFileSync(received, 'utf8')
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [],
    async call(calls: unknown[], hermes = {}) {
      const { status, stderr, json } = await sandbox.run(
        ['python3', STAND_IN],
        JSON.stringify({ calls, ...hermes }),
      );
      expect(status, stderr).toBe(0);
      return json();
    },
  };
}

test('relays a turn with no session id, a message in parts and unknown keywords', async () => {
  const plugin = await createPlugin();
  plugin.replyWith({ context: 'Note', feedback: 'Fix it', text: `Header\n${ANSWER}` });
  const user_message = [
    { type: 'text', text: '一' },
    { type: 'image_url', image_url: { url: 'data:' } },
    'two',
  ];
  expect(
    await plugin.call(turn({ session_id: '', user_message, later: 1 }), { sessionCwd: plugin.home }),
  ).toEqual([{ context: 'Note' }, { action: 'continue', message: 'Fix it' }, `Header\n${ANSWER}`, null]);
  const origin = { session: plugin.payloads()[0].session, cwd: plugin.home };
  expect(origin.session).toMatch(/^\w{32}$/);
  expect(plugin.payloads()).toEqual([
    { hook: 'pre_llm_call', ...origin, prompt: '一\ntwo' },
    { hook: 'pre_verify', ...origin },
    { hook: 'transform_llm_output', ...origin, answer: ANSWER },
    { hook: 'post_llm_call', ...origin },
  ]);
});

test('an idle turn changes nothing, even in a Hermes with no slash commands', async () => {
  const plugin = await createPlugin();
  expect(await plugin.call(turn({ session_id: 's' }), { hasCommands: false })).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test('subagents and housekeeping do not reach qgate', async () => {
  const plugin = await createPlugin();
  plugin.replyWith({});
  await plugin.call([...turn({ platform: 'subagent' }), ...turn({ platform: 'curator' })]);
  await plugin.call(turn({ platform: 'cli' }), { isBackgroundReview: true });
  expect(plugin.payloads()).toEqual([]);
});

test.each([{ message: 'Notice' }, { text: 'Notice' }])('%j is added once to the answer', async (reply) => {
  const plugin = await createPlugin();
  plugin.replyWith(reply);
  expect(await plugin.call(turn({ session_id: 's' }))).toEqual([
    null,
    null,
    `${ANSWER}\n\n---\n\nNotice`,
    null,
  ]);
});

test.each([
  [['/no/such/node'], "[Errno 2] No such file or directory: '/no/such/node'"],
  [['/bin/sh', '-c', 'echo oops; exit 7'], 'exit code 7, and no reply'],
  [['/bin/sh', '-c', 'exec sleep 60'], 'no reply within 10 s'],
])('the answer goes through with a notice when qgate is %j', async (qgate, cause) => {
  const plugin = await createPlugin();
  plugin.runInstead(qgate, 1);
  expect(await plugin.call([DELIVER])).toEqual([
    `${ANSWER}\n\n---\n\nqgate: this answer is unverified (${cause}). Run \`qgate doctor\`.`,
  ]);
});

test('/qgate lists, rejects and approves, and takes nothing typed for an option', async () => {
  const plugin = await createPlugin();
  const slash = async (text: string) => (await plugin.call([['/qgate', { text }]]))[0];
  const review = ['review', '--json', '--prompt', 'Design the architecture of a shop.', '--answer', 'TODO'];
  const ask = async () => (await plugin.qgate(review)).json().approval;
  expect(await slash('')).toBe('Nothing waits for you.');
  expect(await slash('approve')).toBe('Usage: /qgate [approve|reject ID [NOTE]]');

  const first = await ask();
  expect(await slash('')).toMatch(new RegExp(`^${first}: .+\n- \\[major\\] `));
  expect(await slash('approve --help')).toMatch(/^qgate: .*--help/);
  expect(await slash(`reject ${first} --help $(me)`)).toBe(`Rejected ${first}.`);
  expect((await plugin.qgate(['approvals', first, '--json'])).json().note).toBe('--help $(me)');

  const second = await ask();
  expect(await slash(`approve ${second}`)).toBe(`Approved ${second}.`);
});

test('/qgate applies a parked change in its own project, and prints no control codes', async () => {
  const plugin = await createPlugin();
  const request = { id: 'a1', attempt: 'a1', project: plugin.home };
  const decision = {
    outcome: 'block',
    checks: [{ name: 'test', status: 'fail' }],
    issues: [{ severity: 'major', message: 'One\x1b\ntwo' }],
  };
  writeFiles(plugin.home, { approvals: JSON.stringify(request), approve: JSON.stringify(decision) });
  plugin.runInstead(['/bin/sh', '-c', 'if [ $0 = approve ]; then cat approve; else cat ~/approvals; fi']);
  expect(await plugin.call([['/qgate', { text: 'approve a' }]])).toEqual([
    'Approved a1. The change was checked again: block.\n- test failed\n- [major] One two',
  ]);
});
