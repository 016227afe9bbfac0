import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIALECTS, HOST_NAMES } from '../hosts/dialects.ts';
import { EXECUTABLE } from '../support/cli.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { createProject } from '../support/project.ts';
import { BLOCK, commandsIn, createInstalledProject, runCommand } from './installed-hooks.ts';

describe.each(HOST_NAMES)('%s', (host) => {
  test('a teammate gets one helpful line until they set qgate up, and then the gates', async () => {
    const project = await createInstalledProject(host);
    const settings = readFileSync(project.files[0], 'utf8');
    for (const path of [project.path, process.env.HOME, dirname(EXECUTABLE), process.execPath])
      expect(settings).not.toContain(path);

    const env = { HOME: temporaryFolder(), QGATE_HOME: '', OUT: project.out('') };
    let output = '';
    for (const event of Object.keys(JSON.parse(settings).hooks)) {
      const [command] = commandsIn(project.files[0], event);
      const result = await runCommand(
        command,
        { text: 'a'.repeat(200_000) },
        { env: { ...env, PATH: '/none' } },
      );
      expect(result.status).toBe(0);
      output += result.stdout + result.stderr;
    }
    const { events, stop, block, notice } = DIALECTS[host];
    expect(!notice('Hello').systemMessage ? output : `${JSON.parse(output).systemMessage}\n`).toMatch(
      /^This project .* not set up here\. .*qgate init\n$/,
    );

    await project.qgate(['trust'], { env });
    project.write({ bug: '' });
    const [command] = commandsIn(project.files[0], events.at(-1));
    const { stdout } = await runCommand(command, stop(project.path, 'Done.').at(-1), { env });
    expect(JSON.parse(stdout)).toEqual(block(expect.any(String)));
  });
});

describe.each(['claude', 'codex'] as const)('%s', (host) => {
  async function breakIn(project, folder: string, settings: string[]) {
    const session = project.session(folder, { folder, settings });
    await session.prompt();
    await session.tool('Bash');
    writeFiles(folder, { bug: '' });
    return session.stop();
  }

  test('a new worktree is gated before the settings are committed, and once after', async () => {
    const project = await createInstalledProject(host);
    const [own, fallback] = project.files;
    expect(project.git('status', '--porcelain', '--untracked-files=all').trim()).toBe(
      `?? ${DIALECTS[host].file}`,
    );
    const early = join(temporaryFolder(), 'early');
    project.git('worktree', 'add', early);
    expect(await breakIn(project, early, [fallback])).toEqual(BLOCK);

    project.git('add', own);
    project.git('commit', '-m', 'Share the hooks');
    const late = join(temporaryFolder(), 'late');
    project.git('worktree', 'add', late);
    expect(await breakIn(project, late, [fallback])).toEqual({});
    expect(await breakIn(project, project.path, [fallback])).toEqual({});
    expect(await project.outcomes()).toEqual(['block']);
  });

  test("with hooks in the person's own settings too, a gate without a cache runs once", async () => {
    const project = await createInstalledProject(host, { cache: false });
    const [{ path }] = (await project.decide(['init', '--global', '--host', host])).hooks;
    const session = project.session('s', { settings: [...new Set([...project.files, path])] });
    await session.prompt();
    await session.tool('Bash');
    project.write({ 'a.txt': 'two' });
    expect([await session.stop(), project.ran(), await project.outcomes()]).toEqual([{}, ['test'], ['pass']]);
  });
});

test("Codex's fallback keeps out of other projects, and goes with the last project that needs it", async () => {
  const [first, second] = [await createInstalledProject('codex'), await createInstalledProject('codex')];
  const fallback = first.files[1];
  const other = createProject({ gates: { test: 'false' } });
  await other.qgate(['trust']);
  const folder = join(temporaryFolder(), 'linked');
  other.git('worktree', 'add', folder);
  expect(await first.session('s', { folder, settings: [fallback] }).stop()).toEqual({});

  await first.qgate(['uninstall']);
  expect(existsSync(fallback)).toBe(true);
  await second.qgate(['uninstall']);
  expect(existsSync(fallback)).toBe(false);
});

test("a plain init leaves the person's own Codex hooks, and their broken file, as they are", async () => {
  const project = await createInstalledProject('codex');
  await project.qgate(['init', '--global', '--host', 'codex']);
  const own = readFileSync(project.files[1], 'utf8');
  await project.qgate(['init', '--host', 'codex']);
  await project.qgate(['uninstall']);
  expect([readFileSync(project.files[1], 'utf8'), own.includes('--fallback')]).toEqual([own, false]);

  writeFiles(`${process.env.HOME}`, { '.codex/hooks.json': '{' });
  const { status, stdout } = await project.qgate(['init', '--host', 'codex']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining('New worktrees have no hooks until you commit'),
  ]);
});

test('doctor misses the launcher, and the hooks for new worktrees', async () => {
  const project = await createInstalledProject('claude');
  rmSync(`${process.env.QGATE_HOME}/launcher.sh`);
  rmSync(project.files[1]);
  expect(await project.complaints()).toEqual([
    `The hooks run ${process.env.QGATE_HOME}/launcher.sh, which does not exist.`,
    'The settings are not committed, so a new worktree has no hooks.',
    'No hook has fired here yet.',
  ]);
});

test('each new session is told once of a qgate.yaml that waits for trust', async () => {
  const project = await createInstalledProject('claude');
  project.write({ 'qgate.yaml': 'gates: {}' });
  const replies = [];
  for (const id of ['first', 'first', 'second', 'first', 'second']) {
    await project.session(id).prompt();
    replies.push(await project.session(id).stop());
  }
  const told = { systemMessage: expect.stringContaining('qgate trust') };
  expect(replies).toEqual([told, {}, told, {}, {}]);
});

test.each(['the person', 'each folder'])(
  "Cursor's hooks from %s judge every folder of a workspace",
  async (source) => {
    const projects = [await createInstalledProject('cursor'), await createInstalledProject('cursor')];
    const [first, second] = projects;
    const places = source === 'the person' ? [temporaryFolder()] : [first.path, second.path];
    const send = async (event: string) => {
      const workspace_roots = [temporaryFolder(), first.path, second.path];
      const payload = { conversation_id: 's', hook_event_name: event, workspace_roots, prompt: 'Thanks!' };
      const replies = [];
      for (const cwd of places) {
        const [command] = commandsIn(first.files[0], event);
        replies.push(
          JSON.parse((await runCommand(command, payload, { cwd, env: { OUT: first.out('') } })).stdout),
        );
      }
      return replies.filter(({ followup_message }) => followup_message);
    };
    second.write({ 'a.txt': "the person's edit" });
    await send('beforeSubmitPrompt');
    expect([await send('stop'), first.ran()]).toEqual([[], []]);
    await send('beforeSubmitPrompt');
    second.write({ bug: '' });
    expect([(await send('stop')).length, await first.outcomes()]).toEqual([1, ['block']]);
  },
);
