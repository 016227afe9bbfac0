// Copilot runs the hooks that are installed for Claude Code, and each after the other.
import { expect, test } from 'vitest';
import { DIALECTS } from '../hosts/dialects.ts';
import { writeFiles } from '../support/folder.ts';
import { commandsIn, createInstalledProject, runCommand } from './installed-hooks.ts';

const { prompt, stop } = DIALECTS.copilot;

async function createProjectFor(hosts: ('claude' | 'copilot')[]) {
  const project = await createInstalledProject(hosts[0]);
  for (const host of hosts.slice(1)) await project.qgate(['init', '--host', host]);
  const { path } = project;
  const env = { OUT: project.out(''), CLAUDE_PROJECT_DIR: path, COPILOT_PROJECT_DIR: path };
  async function send(payload: Record<string, unknown>) {
    const replies = [];
    for (const host of hosts) {
      const [command] = commandsIn(`${path}/${DIALECTS[host].file}`, `${payload.hook_event_name}`);
      const { status, stdout } = await runCommand(command, payload, { cwd: path, env });
      expect(status).toBe(0);
      replies.push(JSON.parse(stdout || '{}').decision);
    }
    return replies;
  }
  const tool = (tool_name: string, fields = {}) =>
    send({
      hook_event_name: 'PreToolUse',
      session_id: 's',
      cwd: path,
      ...fields,
      tool_name,
      tool_input: { path: 'bug' },
    });
  return { ...project, send, tool };
}

test("Claude Code's hooks alone gate Copilot, hear its hand-over, and do not count as having fired", async () => {
  const { path, send, tool, write, outcomes, complaints } = await createProjectFor(['claude']);
  await send(prompt(path, 'Thanks!'));
  await tool('Write', { session_id: 'helper', parent_agent_id: 's' });
  write({ bug: '' });
  expect(await send(stop(path, 'Done.')[0])).toEqual(['block']);
  await send(stop(path, 'NEEDS A PERSON: the test is wrong.')[0]);
  expect(await outcomes()).toEqual(['block', 'approval']);
  expect(await complaints()).toEqual(['No hook has fired here yet.']);
});

test('with the hooks of both, only the first judges a stop', async () => {
  const { path, send, tool, write, outcomes } = await createProjectFor(['copilot', 'claude']);
  await send(prompt(path, 'Thanks!'));
  await tool('Bash');
  write({ bug: '' });
  expect(await send(stop(path, 'Done.')[0])).toEqual(['block', undefined]);
  await send(stop(path, 'NEEDS A PERSON: the test is wrong.')[0]);
  expect(await outcomes()).toEqual(['block', 'approval']);
});

test('doctor knows whether Copilot trusts the folder, and whether its hooks are off', async () => {
  const { path, send, write, complaints } = await createProjectFor(['copilot']);
  await send(prompt(path, 'Thanks!'));
  expect(await complaints()).toEqual(['Copilot CLI does not trust this folder, and skips its hooks.']);
  writeFiles(`${process.env.HOME}`, {
    '.copilot/config.json': `// Managed.\n${JSON.stringify({ trustedFolders: [path] })}`,
  });
  write({ '.github/copilot/settings.json': '{"disableAllHooks": true}' });
  expect(await complaints()).toEqual(['All hooks are off.']);
});
