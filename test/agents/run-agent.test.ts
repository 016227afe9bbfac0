import { describe, expect, test } from 'vitest';
import { AgentError, ConfigError, createReviewer, runAgent } from '../../src/index.ts';
import { temporaryFolder } from '../support/folder.ts';
import { REPLIES, standIn, usePath } from './stand-ins.ts';

describe.each(Object.entries(REPLIES))('%s', (cli, replies) => {
  test('gives its last answer, and continues its conversation', async () => {
    const call = standIn(cli, `echo 'a warning' >&2; ${replies.answer('完成了。')}`);
    const cwd = temporaryFolder();

    const answer = await runAgent('--help $(me)', { cli, cwd });
    await runAgent('Go on', { cli, cwd, resume: answer.conversation });

    expect([answer.text, `${answer}`, JSON.stringify(answer)]).toEqual([
      '完成了。',
      '完成了。',
      '"完成了。"',
    ]);
    expect(call()).toMatchObject({ cwd, marker: '1' });
    expect(call().stdin || call().args.at(-1)).toMatch(/^(--query=)?--help \$\(me\)$/);
    expect(call(2).args.join(' ')).toMatch(/(resume|session)[ =]c-1/);
  });

  test('an API error is no answer', async () => {
    standIn(cli, replies.error);
    await expect(runAgent('Go', { cli })).rejects.toThrow(/^The agent \w+ failed: Overloaded$/);
  });

  test('nor is output of another kind', async () => {
    standIn(cli, 'echo null; echo Please sign in >&2');
    await expect(runAgent('Go', { cli })).rejects.toThrow(/ended without an answer: .*Please sign in$/);
  });

  test('a prompt that it would cut short is refused', async () => {
    const call = standIn(cli, '');
    await expect(runAgent('x'.repeat(9_000_000), { cli })).rejects.toThrow('and this one has 9000000');
    expect(call()).toBeNull();
  });
});

test.each([
  ['claude', '--permission-mode=acceptEdits', ['--permission-mode', 'plan']],
  ['codex', '--sandbox=workspace-write', ['-s', 'read-only']],
  ['gemini', '--approval-mode=auto_edit', ['--yolo']],
  ['copilot', '--allow-tool=write', ['--allow-all-tools']],
  ['qwen', '--allowed-tools=edit(./**)', ['--yolo']],
  ['hermes', '--toolsets=file', ['--toolsets=file,terminal']],
])('%s is granted %s, unless the person chooses', async (cli, grant, args) => {
  const call = standIn(cli, REPLIES[cli].answer('Done.'));
  await runAgent('Go', { cli });
  await runAgent('Go', { cli, args });
  expect(call(1).args).toContain(grant);
  expect(call(2).args).not.toContain(grant);
  expect(call(2).args).toEqual(expect.arrayContaining(args));
});

test('a tool may be given anything as its command', async () => {
  const content = [{ type: 'tool_use', name: 'mcp__box__exec', input: { command: ['ls'] } }];
  const use = JSON.stringify({ type: 'assistant', message: { content } });
  standIn('claude', `echo '${use}'; ${REPLIES.claude.answer('Done.')}`);
  expect((await runAgent('Go')).text).toBe('Done.');
});

test('any command reads the prompt on stdin, and answers on stdout', async () => {
  const prompt = `/init @a.txt ${'长'.repeat(500_000)}`;
  expect((await runAgent(prompt, { cli: 'cat; echo noise >&2' })).text).toBe(prompt);
  expect((await runAgent('Go', { cli: ['echo', '$HOME'] })).text).toBe('$HOME');
});

test.each([
  [{ cli: 'echo half; echo broke >&2; exit 3' }, 'exited with code 3: half broke'],
  [{ cli: 'echo half; sleep 60', timeout: 50 }, 'timed out after 50ms'],
  [{ cli: 'no-such-agent' }, 'needs the program "no-such-agent", which was not found'],
  [{ cli: 'cat', cwd: '/no/such/folder' }, 'the folder /no/such/folder does not exist'],
])('%j is an error that names its cause', async (options, cause) => {
  const error = await runAgent('Go', options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AgentError);
  expect(error.message).toContain(cause);
});

test('a missing program is named', async () => {
  usePath(temporaryFolder());
  await expect(runAgent('Go')).rejects.toThrow('The agent claude was not found on the PATH');
});

test.each([
  [' ', { cli: 'cat' }],
  [undefined, { cli: 'cat' }],
  ['Go', { cli: [] }],
  ['Go', { cli: 'cat', timeout: 'soon' }],
  ['Go', { cli: 'cat', resume: 'c-1' }],
])('%j with %j is refused', async (prompt, options) => {
  await expect(runAgent(prompt, options)).rejects.toThrow(ConfigError);
});

test('a signal ends the agent', async () => {
  const controller = new AbortController();
  const running = runAgent('Go', { cli: 'sleep 60', signal: controller.signal });
  controller.abort(new Error('Enough'));
  await expect(running).rejects.toThrow('Enough');
});

test('a dry run starts nothing', async () => {
  const call = standIn('claude', '');
  process.env.QGATE_DRY_RUN = '1';
  expect((await runAgent('Go')).text).toBe('[dry run] claude was not started');
  expect(call()).toBeNull();
});

test('an answer can be reviewed as it is, and by an agent that costs nothing but is counted', async () => {
  const call = standIn('claude', REPLIES.claude.answer('{"score": 83, "issues": []}'));
  const model = { provider: 'claude', name: 'haiku' };
  const budget = { maxReviews: 1, maxUsd: 0.0001 };
  const reviewer = createReviewer({ store: 'memory', model, critics: ['correctness'], budget });
  const request = { prompt: 'Compare them.', class: 'COMPLEX', taskType: 'GENERAL', session: 's' };

  const first = await reviewer.review({ ...request, answer: await runAgent('Take one.', { cli: 'cat' }) });
  const second = await reviewer.review({ ...request, answer: 'Take two.' });
  await reviewer.close();

  expect(first).toMatchObject({ score: 83, text: 'Take one.', cost: { usd: 0, estimated: false } });
  expect(second.degraded).toBe('budget');
  expect(call()).toMatchObject({ cwd: expect.stringMatching(/\.qgate\/agents\/claude$/), marker: '1' });
  expect(call().args).toContain('--model=haiku');
});
