// Each test runs the very commands that a release wrote in scenes/installed-hooks.sh, as their host would.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DIALECTS, HOST_NAMES } from '../hosts/dialects.ts';
import { type Restored, restore, versionsWith } from './restore.ts';

const RED = expect.stringContaining('"lint" exited with code 1');

describe.each(versionsWith('installed-hooks'))('the hooks that version %s installed', (version) => {
  const open = (name: string) => restore(`${version}/installed-hooks`, name);
  const hosts = HOST_NAMES.filter((host) => version !== '0.1.0' || !['copilot', 'qwen'].includes(host));

  describe.each(hosts)('for %s', (host) => {
    const { file, events, prompt, stop, block } = DIALECTS[host];

    test.each(['own-hooks', 'global-hooks'])('send a red turn back, as %s', (name) => {
      const project = open(name);
      const usersFile = `${project.env.HOME}/${file.replace('.github', '.copilot')}`;
      const { hooks } = JSON.parse(
        name === 'own-hooks' ? project.read(file) : readFileSync(usersFile, 'utf8'),
      );
      const fire = (payload) =>
        (hooks[payload.hook_event_name] ?? [])
          .flatMap((entry) => entry.hooks ?? entry)
          .map(({ command, bash }) => send(project, ['sh', '-c', command ?? bash], payload));

      const asked = prompt(project.path, 'Go on.');
      fire(asked);
      fire({ ...asked, hook_event_name: events.find((event) => /Tool/.test(event)), tool_name: 'Bash' });
      project.write({ 'a.txt': 'bad\n' });
      expect(stop(project.path, 'Done.').map(fire).at(-1)).toEqual([block(RED)]);
    });
  });

  test('send a red turn of Hermes back, when called as its plugin calls them', () => {
    const project = open('global-hooks');
    const record = readFileSync(`${project.env.HOME}/.hermes/plugins/qgate/installation.json`, 'utf8');
    const { qgate, deadlineMs } = JSON.parse(record);
    const command = [...qgate, 'hook', 'hermes', '--deadline', `${deadlineMs}`];
    const turn = { session: 's', cwd: project.path };
    send(project, command, { ...turn, hook: 'pre_llm_call', prompt: 'Go on.' });
    project.write({ 'a.txt': 'bad\n' });
    expect(send(project, command, { ...turn, hook: 'pre_verify' })).toEqual({ feedback: RED });
  });

  test('are no problem to doctor, and init and uninstall know them for their own', async () => {
    const project = open('own-hooks');
    const { diagnoses } = await project.ask('doctor');
    expect(diagnoses.map(({ subject }) => subject)).toEqual(expect.arrayContaining([...hosts, 'hermes']));
    // No host has been started here, so none has been told to trust the folder or the hooks.
    const problems = diagnoses.filter(({ status }) => status === 'problem');
    expect(problems.filter(({ cure }) => !/^Start .* trust/.test(cure))).toEqual([]);

    await project.ask('init', '--host', 'claude');
    const { hooks } = JSON.parse(project.read('.claude/settings.json'));
    expect(hooks.Stop).toMatchObject([{ hooks: [{ command: expect.stringContaining('launcher.sh') }] }]);
    await project.ask('uninstall', '--host', 'claude');
    expect(project.read('.claude/settings.json')).toBe('{ "model":"opus" }\n');
  });
});

function send({ path, env }: Restored, [program, ...args]: string[], payload: object) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: path,
    env: { ...process.env, ...env },
    input: JSON.stringify(payload),
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  return stdout ? JSON.parse(stdout) : null;
}
