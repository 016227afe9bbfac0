import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stoppedClock } from '../support/clock.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { waitForLine } from '../support/processes.ts';
import { BLOCK, commandsIn, createInstalledProject, runCommand } from './installed-hooks.ts';

const SERVER = { id: 'b1', type: 'shell', status: 'running', command: 'npm run dev' };
const SUBAGENT = { id: 'a', type: 'subagent', status: 'running' };
const AGENT = { agent_id: 'a', agent_type: 'general-purpose' };

async function delegate(host: 'claude' | 'codex') {
  const project = await createInstalledProject(host);
  const session = project.session('s');
  await session.prompt();
  await session.tool('Agent');
  /** The installed stop hook on a stopped clock, with another deadline if one is given. */
  const stopOnClock = async ({ deadline = '', waitingFile = undefined }) => {
    const [installed] = commandsIn(project.files[0], 'Stop');
    const command = deadline ? installed.replace(/--deadline \w+/, `--deadline ${deadline}`) : installed;
    const payload = { session_id: 's', cwd: project.path, hook_event_name: 'Stop' };
    const env = { ...stoppedClock({ waitingFile }), OUT: project.out('') };
    const { status, stdout } = await runCommand(command, payload, { env });
    expect(status).toBe(0);
    return JSON.parse(stdout);
  };
  return { ...project, ...session, stopOnClock };
}

test('a stop waits for a background subagent and not for a server, and then all the work is judged', async () => {
  const { send, write, stop, prompt, ran, qgate } = await delegate('claude');
  await send('SubagentStart', AGENT);
  write({ bug: '' });
  expect(await stop({ background_tasks: [SERVER, SUBAGENT] })).toEqual({});
  expect(await send('SubagentStop', { ...AGENT, background_tasks: [SERVER, SUBAGENT] })).toEqual({});
  expect(ran()).toEqual([]);

  await prompt('<task-notification>\n<result>Fix the parser.</result>\n</task-notification>');
  expect(await stop({ background_tasks: [SERVER] })).toEqual(BLOCK);
  // The notification has not taken the place of the person's prompt, which called for no review.
  expect((await qgate(['log', '--json'])).json()).toMatchObject([{ class: null }]);
});

test("under Codex, the parent's stop is judged once its subagent has ended", async () => {
  const { send, write, stopOnClock, out, path, outcomes } = await delegate('codex');
  await send('SubagentStart', AGENT);
  write({ bug: '' });
  const stopping = stopOnClock({ waitingFile: out('waiting') });
  await send('PreToolUse', { ...AGENT, tool_name: 'Bash' });
  await waitForLine(out('waiting'));
  rmSync(join(path, 'bug'));
  write({ 'a.txt': 'done' });
  await send('SubagentStop', AGENT);
  expect([await stopping, await outcomes()]).toEqual([{}, ['pass']]);
});

test('under Codex, a subagent that outlasts the wait is judged at its own stop', async () => {
  const { send, write, stopOnClock, path, outcomes } = await delegate('codex');
  await send('SubagentStart', AGENT);
  expect(await stopOnClock({ deadline: '1s' })).toEqual({
    systemMessage: expect.stringContaining('A subagent is still at work'),
  });

  write({ bug: '' });
  expect(await send('SubagentStop', AGENT)).toEqual(BLOCK);
  rmSync(join(path, 'bug'));
  write({ 'a.txt': 'done' });
  expect([await send('SubagentStop', AGENT), await outcomes()]).toEqual([
    {},
    ['unverified', 'block', 'pass'],
  ]);
});

async function delegateToWorktree() {
  const project = await delegate('claude');
  const cwd = join(temporaryFolder(), 'agent-a');
  project.git('worktree', 'add', cwd);
  await project.send('SubagentStart', { ...AGENT, cwd });
  const stopSubagent = () => project.send('SubagentStop', { ...AGENT, cwd, background_tasks: [] });
  return { ...project, cwd, stopSubagent };
}

test('a subagent in its own worktree is sent back, and work that has passed is not judged again', async () => {
  const { cwd, stopSubagent, stop, outcomes } = await delegateToWorktree();
  writeFiles(cwd, { bug: '' });
  expect(await stopSubagent()).toEqual(BLOCK);
  rmSync(join(cwd, 'bug'));
  writeFiles(cwd, { 'a.txt': 'done' });
  expect([await stopSubagent(), await stop({ background_tasks: [] })]).toEqual([{}, {}]);
  expect(await outcomes()).toEqual(['block', 'pass']);
});

test('one that changes nothing runs no gate', async () => {
  const { stopSubagent, stop, ran } = await delegateToWorktree();
  expect([await stopSubagent(), await stop({ background_tasks: [] }), ran()]).toEqual([{}, {}, []]);
});

test.each([
  ['gives up', 2],
  ['is killed', 0],
])("when it %s with a red tree, its parent's turn does not pass", async (_, stops) => {
  const { cwd, write, stopSubagent, stop, outcomes } = await delegateToWorktree();
  writeFiles(cwd, { bug: '' });
  for (let count = 0; count < stops; count++) await stopSubagent();
  write({ 'a.txt': "the parent's" });
  await stop({ background_tasks: [] });
  expect(await outcomes()).toEqual([
    ...(stops ? ['block', 'released'] : []),
    expect.not.stringMatching(/pass|suggest/),
  ]);
});
