import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/registry.ts';
import { trustProject } from '../../src/workflows/setup/trust.ts';
import { EXECUTABLE, qgate } from '../support/cli.ts';
import { HANG, REACH_TIME_LIMIT, stoppedClock } from '../support/clock.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { waitForLine } from '../support/processes.ts';
import { counted, createProject } from '../support/project.ts';
import { DIALECTS, HOST_NAMES } from './dialects.ts';

const { claude, cursor } = DIALECTS;

async function gatedProject(host: string, cmd = counted('test', 'test ! -e broken')) {
  const project = createProject({ gates: { test: { cmd } } });
  await trustProject(project.path);
  // From elsewhere, as a host's own hooks are run.
  const cwd = temporaryFolder();
  const send = async (payloads: object[], flags: string[] = []) => {
    let last = { reply: {}, stderr: '' };
    for (const payload of payloads) {
      const { status, json, stderr } = await project.qgate(['hook', host, ...flags], {
        cwd,
        input: JSON.stringify(payload),
      });
      expect(status).toBe(0);
      last = { reply: json(), stderr };
    }
    return last;
  };
  const outcomes = async () => (await project.qgate(['log', '--json'])).json().map(({ outcome }) => outcome);
  return { ...project, send, outcomes };
}

describe.each(HOST_NAMES)('%s', (host) => {
  const { prompt, stop, quietPrompt, block, notice } = DIALECTS[host];

  test('an idle turn is silent, a red one is sent back, and the person hears of its release', async () => {
    const { path, send, ran, outcomes } = await gatedProject(host);
    expect(await send([prompt(path, 'Hello')])).toEqual({ reply: quietPrompt, stderr: '' });
    expect(await send(stop(path, null))).toEqual({ reply: {}, stderr: '' });
    expect(ran()).toEqual([]);

    await send([prompt(path, 'Go on.')]);
    writeFiles(path, { broken: '' });
    expect((await send(stop(path, 'Done.'))).reply).toEqual(
      block(expect.stringContaining('"test" exited with code 1')),
    );
    const { reply, stderr } = await send(stop(path, 'Done. I cannot fix it.'));
    expect(stderr).toContain('test');
    expect(reply).toEqual(notice(stderr.trimEnd()));
    expect(await outcomes()).toEqual(['released', 'block']);
  });

  test('the prompt and the answer reach the engine, whatever else the payload has', async () => {
    const { adapter } = HOSTS[host];
    const read = (payload: object) => adapter.read({ ...payload, novelty: [null] });
    const origin = { host, session: 's', cwd: '/app' };
    const asked = prompt('/app', '你好');
    expect(read(asked)).toEqual({ ...origin, id: asked.timestamp, type: 'prompt', prompt: '你好' });
    const [answered] = stop('/app', 'Done.');
    expect({ ...read(answered), ...(await adapter.completeStop?.(answered)) }).toMatchObject({
      ...origin,
      answer: 'Done.',
    });
    expect(read({ hook_event_name: 'SessionStart' })).toBeNull();
  });

  test('a payload that cannot be read lets the turn end', async () => {
    const { status, json, stderr } = await qgate(['hook', host], {
      cwd: temporaryFolder(),
      input: '{"cwd": "/',
    });
    expect(stderr).toMatch(/unverified.*The payload is not valid JSON/);
    expect([status, json()]).toEqual([0, notice(stderr.trimEnd())]);
  });
});

test('every host but Hermes, which has a plugin, is in the contract suite', () => {
  expect(Object.keys(HOSTS).sort()).toEqual([...HOST_NAMES, 'hermes'].sort());
});

test("Copilot's answer is never an earlier one, from a transcript that lags", async () => {
  const [earlier] = DIALECTS.copilot.stop('/app', 'Done.');
  const [{ timestamp }] = DIALECTS.copilot.stop('/app', 'NEEDS A PERSON: help.');
  const details = HOSTS.copilot.adapter.completeStop({ ...earlier, timestamp });
  const events = [{ type: 'assistant.message', data: { content: 'Later.' } }, { timestamp }];
  appendFileSync(earlier.transcript_path, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  expect(await details).toEqual({ answer: 'Later.' });
});

test.each([
  [['subagent.started'], true],
  [['subagent.started', 'subagent.completed'], undefined],
  [['subagent.started', 'subagent.failed'], undefined],
  [['subagent.started', 'user.message'], undefined],
])("after %j in Copilot's transcript, whether a subagent is at work is %s", async (types, isAtWork) => {
  const [stop] = DIALECTS.copilot.stop('/app', 'Done.');
  const lines = types.map((type) =>
    JSON.stringify({ type, timestamp: stop.timestamp, data: { toolCallId: 'c' } }),
  );
  appendFileSync(stop.transcript_path, `${lines.join('\n')}\n`);
  expect((await HOSTS.copilot.adapter.completeStop(stop)).background?.hasSubagents).toBe(isAtWork);
});

test('Copilot passes a note to the model with the prompt', () => {
  expect(HOSTS.copilot.adapter.write({ context: 'Rejected.' }, null)).toEqual({
    additionalContext: 'Rejected.',
  });
});

test.each([
  ['qwen', 'UserPromptSubmit'],
  ['claude', 'UserPromptSubmit'],
  ['codex', 'UserPromptSubmit'],
  ['gemini', 'BeforeAgent'],
] as const)('%s passes a note to the model with the prompt', (host, hookEventName) => {
  expect(HOSTS[host].adapter.write({ context: 'Rejected.' }, null)).toEqual({
    hookSpecificOutput: { hookEventName, additionalContext: 'Rejected.' },
  });
});

test.each([
  [
    'claude',
    "a subagent's stop that names none",
    { ...claude.stop('/app', '')[0], hook_event_name: 'SubagentStop' },
  ],
  ['codex', "a subagent's task", { ...claude.prompt('/app', 'Look.'), agent_id: 'a' }],
  ['claude', 'a call from Cursor', { ...claude.stop('/app', '')[0], cursor_version: '3.0.0' }],
  ['qwen', 'the empty prompt after a round of tools', claude.prompt('/app', '')],
  ['copilot', "a subagent's start in another form", { sessionId: 's', agent_id: 'a' }],
  ['cursor', 'an aborted stop', { ...cursor.stop('/app', '')[1], status: 'aborted' }],
  ['cursor', 'a failed stop', { ...cursor.stop('/app', '')[1], status: 'error' }],
] as const)('%s ignores %s', (host, _, payload) => {
  expect(HOSTS[host].adapter.read(payload)).toBeNull();
});

test("Gemini's stand-in for an empty answer is blocked, and costs the next answer none of its text", async () => {
  const { path, send, outcomes } = await gatedProject('gemini');
  const { prompt, stop, block } = DIALECTS.gemini;
  const silent = await send([prompt(path, 'Fix the parser.'), ...stop(path, '[no response text]')]);
  expect(silent.reply).toEqual(block(expect.stringContaining('The answer is empty.')));
  expect((await send(stop(path, 'Fixed.'))).reply).toEqual({});
  expect(await outcomes()).toEqual(['pass', 'block']);
});

test('a stop is judged while tasks run in the background', () => {
  const payload = { ...claude.stop('/app', '')[0], background_tasks: [{ id: 'server' }] };
  expect(HOSTS.claude.adapter.read(payload)).toMatchObject({ type: 'stop' });
});

const STOP = '{"hook_event_name":"Stop"}';

test.each([
  ['needs one of these hosts: claude, codex', ['clod'], STOP],
  ['needs one of these hosts', [], STOP],
  ['not --json', ['claude', '--json'], STOP],
  ['not --deadline soon', ['claude', '--deadline', 'soon'], STOP],
  ['No payload came on stdin', ['claude'], ''],
  ['not a JSON object', ['claude'], '[]'],
  ['no hook_event_name', ['claude'], '{}'],
  ['larger than the limit of 16 MB', ['claude'], STOP.padEnd(2 ** 24 + 1)],
])('a fault exits 0, and is told and recorded: %s', async (cause, args, input) => {
  const cwd = temporaryFolder();
  const { status, json } = await qgate(['hook', ...args], { cwd, input, env: stoppedClock() });
  expect([status, json()]).toEqual([0, { systemMessage: expect.stringContaining(cause) }]);
  expect((await qgate(['log', '--json'], { cwd })).json()).toMatchObject([{ outcome: 'unverified' }]);
});

test('byte-order marks, and a stdin that is never closed, do not stop a verdict', async () => {
  const { path } = await gatedProject('claude', 'test "$QGATE_SLOT" != 0');
  const child = spawn(process.execPath, [EXECUTABLE, 'hook', 'claude'], { cwd: path });
  child.stdin.write(`\uFEFF\uFEFF${STOP}\r\n`);
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([status, JSON.parse(stdout).decision]).toEqual([0, 'block']);
});

test('a gate that hangs ends at the deadline', async () => {
  const project = await gatedProject('claude', counted('test', HANG));
  const env = stoppedClock();
  const { status, json } = await project.qgate(['hook', 'claude', '--deadline=1s'], { env, input: STOP });
  expect([status, json()]).toEqual([
    0,
    { systemMessage: expect.stringContaining("the hook's deadline of 1s") },
  ]);
  expect(project.ran()).toEqual(['test']);
  expect(await project.outcomes()).toEqual(['unverified']);
});

test('so does a hook whose git hangs', async () => {
  const project = await gatedProject('claude');
  const bin = temporaryFolder();
  writeFileSync(`${bin}/git`, `#!/bin/sh\n${REACH_TIME_LIMIT}\nwhile kill -0 $PPID; do sleep 1; done`, {
    mode: 0o755,
  });
  const env = { ...stoppedClock(), PATH: `${bin}:${process.env.PATH}` };
  const { status, json } = await project.qgate(['hook', 'claude', '--deadline=1ms'], { env, input: STOP });
  expect([status, json()]).toEqual([0, { systemMessage: expect.stringContaining('deadline') }]);
  expect(await project.outcomes()).toEqual(['unverified']);
});

test('on SIGTERM the hook still replies', async () => {
  const project = await gatedProject('claude', counted('test', 'sleep 600'));
  const { child, finished } = project.start(['hook', 'claude'], { input: STOP, env: stoppedClock() });
  await waitForLine(project.out('ran'));
  child.kill('SIGTERM');
  const { status, json } = await finished;
  expect([status, Object.keys(json())]).toEqual([0, ['systemMessage']]);
  expect(await project.outcomes()).toEqual(['unverified']);
});
