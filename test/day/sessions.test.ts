import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';
import { BLOCK, commandsIn, createInstalledProject, runCommand } from './installed-hooks.ts';

const toolLog = () => `${process.env.QGATE_HOME}/tool-calls.log`;

describe.each([
  ['claude', 'Read', (file_path) => ['Write', { file_path, content: '' }]],
  [
    'codex',
    'view_image',
    (path) => ['apply_patch', { command: `*** Begin Patch\n*** Add File: ${path}\n+\n` }],
  ],
  ['gemini', 'read_file', (file_path) => ['write_file', { file_path, content: '' }]],
] as const)('%s', (host, readTool, edit) => {
  test("a session that only reads is left alone, and one that writes is told of the other's files", async () => {
    const project = await createInstalledProject(host);
    const [reader, writer, breaker] = ['reader', 'writer', 'breaker'].map((id) => project.session(id));
    for (const session of [reader, writer, breaker]) await session.prompt();
    await reader.tool(readTool, { file_path: `${project.path}/a.txt` });
    await writer.tool('mcp__files__anything');
    await breaker.tool(...edit('bug'));
    await breaker.tool(...edit(`${project.path}/my é.txt`));
    await breaker.tool(...edit('refused.txt'));
    project.write({ bug: '', 'my é.txt': '', 'a.txt': "the writer's" });

    expect([await reader.stop(), project.ran(), await project.outcomes()]).toEqual([{}, [], []]);
    expect((await writer.stop()).reason).toMatch(
      /Another session edited these files .*: "bug", "my é.txt"\.$/m,
    );
  });
});

test("each turn is spared by its own tools, and the person's edits are named", async () => {
  const project = await createInstalledProject('claude');
  const session = project.session('s');
  await session.prompt();
  await session.tool('Bash');
  await session.stop();

  await session.prompt();
  project.write({ 'a.txt': 'by the person' });
  expect([await session.stop(), project.ran()]).toEqual([{}, []]);

  await session.prompt();
  await session.tool('Edit', { file_path: `${project.path}/a.txt` });
  project.write({ 'a.txt': 'by the agent', bug: '' });
  expect((await session.stop()).reason).toMatch(/or the person edited these files .*: "bug"\.$/m);
});

test.each([
  ['a tool of a later version', (session) => session.tool('Teleport')],
  ["a subagent's tool", (session) => session.tool('Bash', {}, { agent_id: 'a' })],
  ['an input that names a tool', (session) => session.tool('mcp__x', { tool_name: 'Read', session_id: 'x' })],
  ['a call that names no session', (session) => session.tool('Bash', {}, { session_id: null })],
  ['a tool before an interruption', (session) => session.tool('Bash').then(() => session.prompt())],
  ['a log that is lost', () => rmSync(toolLog())],
  ['a log that is begun again', (session) => [rmSync(toolLog()), session.tool('Read')][1]],
])('a session is not spared after %s', async (_, act) => {
  const project = await createInstalledProject('claude');
  const session = project.session('s');
  await session.prompt();
  await act(session);
  project.write({ bug: '' });
  expect(await session.stop()).toEqual(BLOCK);
});

test('a plain command judges every change, as it always did', async () => {
  const project = await createHookedProject({ gates: { test: 'test ! -e bug' } });
  await project.prompt();
  project.write({ bug: '' });
  expect(await project.stop()).toEqual(BLOCK);
});

test('a call is noted without Node or a PATH, and without its content', async () => {
  const project = await createInstalledProject('claude');
  const [command] = commandsIn(project.files[0], 'PreToolUse');
  const content = `secret "tool_name":"Read" $(false) *\n`.repeat(100_000);
  const payload = { session_id: '../s *', tool_name: 'Write', tool_input: { file_path: '/a "b"', content } };
  const env = { PATH: '/none', NODE_OPTIONS: '--no-such-option' };
  expect(await runCommand(command, payload, { env })).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(toolLog(), 'utf8')).toBe(
    'claude\t"session_id":"../s *"\t"tool_name":"Write"\t"file_path":"/a \\"b\\""\n',
  );
});

test('doctor says so while turns end and no tool has ever been noted', async () => {
  const project = await createInstalledProject('claude');
  const session = project.session('s');
  await session.prompt();
  await session.stop();
  expect(await project.complaints()).toEqual([expect.stringContaining('before a tool has never fired')]);
  await session.prompt();
  await session.tool('Read');
  await session.stop();
  expect(await project.complaints()).toEqual([]);
});

const SERVER = { background_tasks: [{ id: 'b', type: 'shell', status: 'running' }] };

test('what a background command writes after the stop is judged when its end is reported', async () => {
  const project = await createInstalledProject('claude');
  const session = project.session('s');
  await session.prompt();
  await session.tool('Bash');
  await session.stop(SERVER);
  project.write({ bug: '' });
  await session.prompt('<task-notification>done</task-notification>');
  expect(await session.stop()).toEqual(BLOCK);
});

test("a session that runs a server and only answers is not blocked for another's edit", async () => {
  const project = await createInstalledProject('claude');
  const [reader, writer] = ['reader', 'writer'].map((id) => project.session(id));
  await reader.prompt();
  await writer.prompt();
  await writer.tool('Write', { file_path: `${project.path}/bug` });
  project.write({ bug: '' });
  expect(await reader.stop(SERVER)).toEqual({});
});

test("an interrupted question does not make the person's break an agent's", async () => {
  const project = await createInstalledProject('claude');
  await project.session('interrupted').prompt();
  project.write({ bug: '' });
  const session = project.session('s');
  await session.prompt();
  await session.tool('Bash');
  project.write({ 'a.txt': 'two' });
  expect((await session.stop()).decision).toBeUndefined();
});

test('an autofix spares what others write during the turn', async () => {
  const gate = {
    cmd: '! grep messy *.txt',
    onFail: 'autofix',
    autofixCmd: 'perl -pi -e s/messy/tidy/ *.txt',
  };
  const project = await createInstalledProject('claude', gate);
  const session = project.session('s');
  await session.prompt();
  await session.tool('Write', { file_path: `${project.path}/mine.txt` });
  project.write({ 'mine.txt': 'messy', 'person.txt': 'messy' });
  await session.stop();
  expect([project.read('mine.txt'), project.read('person.txt')]).toEqual(['tidy', 'messy']);
});
