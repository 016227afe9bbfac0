import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../server/served.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { counted } from '../support/project.ts';

const CONFIG = { gates: { test: counted('test', 'grep -q one a.txt') } };
const findingsOf = async (project) =>
  (await project.decide(['doctor'])).diagnoses.map(({ finding }) => finding).join('\n');

describe('a pause', () => {
  test('lets turns through in every worktree, is told once a session, and hides no break', async () => {
    const project = await createHookedProject(CONFIG);
    const linked = join(temporaryFolder(), 'linked');
    project.git('worktree', 'add', '-q', linked);
    const { until } = await project.decide(['pause'], { cwd: linked });
    expect(Math.round((Date.parse(until) - Date.now()) / 600_000)).toBe(6);
    expect(project.status()).toBe('');
    expect(await findingsOf(project)).toContain('Hooks are paused');

    await project.prompt();
    expect(await project.stop()).toEqual({ systemMessage: expect.stringContaining('qgate resume') });
    await project.prompt();
    project.write({ 'a.txt': 'broken\n' });
    expect(await project.stop()).toEqual({});
    await project.prompt('Hello', { session_id: 'other' });
    expect((await project.stop('Hi', { session_id: 'other' })).systemMessage).toContain('paused');
    expect(await project.decisions()).toMatchObject([
      { outcome: 'unverified', reason: 'the hooks were paused' },
    ]);
    expect(project.ran()).toEqual([]);

    expect(await project.decide(['resume'])).toMatchObject({ exit: 0, wasPaused: true });
    expect(await findingsOf(project)).not.toContain('paused');
    await project.prompt();
    expect(await project.stop()).toEqual({});
    await project.prompt();
    project.write({ 'b.txt': 'unrelated\n' });
    expect((await project.stop()).decision).toBe('block');
  });

  test('ends by itself, and leaves other repositories alone', async () => {
    const [project, other] = [await createHookedProject(CONFIG), await createHookedProject(CONFIG)];
    await other.qgate(['pause']);
    await project.qgate(['pause', '1ms']);
    await project.prompt();
    project.write({ 'a.txt': 'broken\n' });
    expect((await project.stop()).decision).toBe('block');
    expect(await project.decide(['resume'])).toMatchObject({ exit: 0, wasPaused: false });
  });

  test('needs a time with a unit, of a month at most, and a project', async () => {
    const project = await createHookedProject(CONFIG);
    for (const time of ['30', 'soon', '31d']) expect((await project.qgate(['pause', time])).status).toBe(2);
    expect((await project.qgate(['pause'], { cwd: temporaryFolder() })).stderr).toContain('no repository');
  });
});

test.each(['off', 'observe'])(
  'doctor names a trusted mode of %s that the file no longer has',
  async (mode) => {
    const project = await createHookedProject({ ...CONFIG, mode });
    expect(await findingsOf(project)).toContain(`mode is ${mode}`);
    project.write({ 'qgate.yaml': JSON.stringify(CONFIG) });
    expect(await findingsOf(project)).toContain(`mode is ${mode}`);
  },
);

describe("in an agent's shell", () => {
  const env = { CLAUDECODE: '1' };

  test.each(['CLAUDECODE', 'CODEX_THREAD_ID', 'GEMINI_CLI', 'CURSOR_AGENT', 'HERMES_AGENT', 'QGATE_AGENT'])(
    'pause and merge refuse, by %s',
    async (name) => {
      const project = await createHookedProject(CONFIG);
      for (const args of [['pause'], ['merge', '--all']]) {
        const refusal = await project.qgate(args, { env: { [name]: '1' } });
        expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('is for a person') });
      }
    },
  );

  test('trust and baseline work, and the next stop says so, even with the hooks turned off', async () => {
    const project = await createHookedProject(CONFIG);
    await project.prompt();
    expect((await project.qgate(['baseline'], { env })).status).toBe(0);
    project.write({ 'qgate.yaml': JSON.stringify({ ...CONFIG, mode: 'off' }) });
    expect((await project.qgate(['trust'], { env })).status).toBe(0);
    expect((await project.stop()).systemMessage).toMatch(/`qgate baseline`.*`qgate trust`.*Claude Code/s);
    expect(await project.stop()).toEqual({});
  });

  test('an approval through a server that it started is told at the next stop', async () => {
    const project = await createHookedProject(CONFIG);
    const approveThrough = async (server) => {
      await project.prompt();
      await project.stop('NEEDS A PERSON: which API?');
      const [{ id }] = (await project.qgate(['approvals', '--json'])).json();
      expect((await server.call(`/api/approvals/${id}/approve`, {})).status).toBe(200);
      await project.prompt();
      return { id, reply: await project.stop() };
    };
    expect((await approveThrough(await serve(project.path))).reply).toEqual({});
    const { id, reply } = await approveThrough(await serve(project.path, { env }));
    expect(reply.systemMessage).toMatch(new RegExp(`\`qgate serve\`.*Claude Code.*approvals ${id}`));
  });

  test('approve works from any folder, and the next stop says so', async () => {
    const project = await createHookedProject(CONFIG, {
      'a.txt': 'one',
      'a.test.js': "it('a', () => {});\n",
    });
    await project.prompt();
    project.write({ 'a.test.js': "it.skip('a', () => {});\n" });
    await project.stop();
    await project.stop();
    const [{ id }] = (await project.qgate(['approvals', '--json'])).json();
    expect((await project.qgate(['approve', id], { env, cwd: temporaryFolder() })).status).toBe(0);
    await project.prompt();
    expect((await project.stop()).systemMessage).toContain(`\`qgate approve ${id}\``);
  });
});
