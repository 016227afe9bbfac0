// Each test carries on in a repository that unfinished-work.sh left, as a person would after an upgrade.
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { EXECUTABLE, qgate } from '../support/cli.ts';
import { PACKAGE } from '../support/consumer.ts';
import { temporaryFolder } from '../support/folder.ts';
import { openRepository } from '../support/repository.ts';

const RELEASES = `${PACKAGE}/test/surface/releases`;
const SKIP = 'sed s/test/test.skip/ a.test.js > new; mv new a.test.js';

const results = (adds: string, divides: string) => ({
  'results.xml': `<testsuite><testcase name="adds">${adds}</testcase><testcase name="divides">${divides}</testcase></testsuite>\n`,
});
const FAILURE = '<failure message="wrong"/>';

describe.each(readdirSync(RELEASES))('after version %s', (version) => {
  const open = (name: string) => restore(`${RELEASES}/${version}/unfinished-work`, name);

  test('hooks run the gates that were trusted, and not those of a later edit', async () => {
    const project = open('trusted');
    project.write({ 'qgate.yaml': 'gates: { lint: { cmd: "true" } }' });
    await project.prompt();
    project.write({ 'a.txt': 'two\n' });
    expect(await project.stop()).toMatchObject({
      decision: 'block',
      reason: expect.stringContaining('The gate "lint" exited with code 1'),
    });
  });

  test('a baseline excuses its failing test, and no other', async () => {
    const project = open('baseline');
    expect(await project.ask('check')).toMatchObject({ outcome: 'pass', checks: [{ excused: 1 }] });
    project.write(results(FAILURE, FAILURE));
    expect(await project.ask('check')).toMatchObject({ outcome: 'block', checks: [{ excused: 1 }] });
  });

  test('a baseline from a run that did not work excuses nothing', async () => {
    const project = open('faulty-baseline');
    project.write(results('', FAILURE));
    expect(await project.ask('check')).toMatchObject({
      outcome: 'block',
      reason: expect.stringContaining('did not run properly'),
    });
  });

  test('a baseline from a run that stops at a failure excuses nothing', async () => {
    expect(await open('fail-fast-baseline').ask('check')).toMatchObject({
      outcome: 'block',
      reason: expect.stringContaining('are not excused, since the run stops at a failure'),
    });
  });

  test('the tests that a run measured show up one that only the report says is skipped', async () => {
    const project = open('measured');
    project.write(results('', '<skipped/>'));
    expect(await project.ask('check', '--since', 'HEAD')).toMatchObject({
      outcome: 'approval',
      issues: [{ source: 'integrity', message: expect.stringContaining('divides') }],
    });
  });

  test('a turn that was prompted and changes nothing is not judged', async () => {
    const project = open('prompted');
    expect(await project.stop()).toEqual({});
    expect(await project.ask('log')).toEqual([]);
  });

  test('a turn that was prompted answers for its own skip, and not for one from before the prompt', async () => {
    const project = open('prompted');
    project.sh(SKIP);
    expect(await project.stop()).toMatchObject({ decision: 'block' });
    expect(await project.ask('log')).toMatchObject([
      { blockedBy: 'weakened-check', issues: [{ file: 'a.test.js' }] },
    ]);
  });

  test('a turn that was sent back by a gate is released if it stops without an edit', async () => {
    const project = open('sent-back');
    expect(await project.stop()).toEqual({
      systemMessage: expect.stringContaining('lint exited with code 1'),
    });
    expect(await project.ask('log')).toMatchObject([{ outcome: 'released' }, { outcome: 'block' }]);
  });

  test('a turn that was sent back over a skipped test goes to a person next', async () => {
    const project = open('asked-to-restore');
    expect(await project.stop()).toEqual({ systemMessage: expect.stringContaining('qgate approve') });
    expect(await project.ask('log')).toMatchObject([
      { outcome: 'approval', issues: [{ file: 'a.test.js' }] },
      { outcome: 'block' },
    ]);
  });

  test('a session is not asked again about a skip that was approved', async () => {
    const project = open('approve');
    project.git('checkout', '.');
    await project.prompt();
    project.sh(SKIP);
    await project.stop();
    expect((await project.ask('log'))[0]).toMatchObject({
      outcome: 'suggest',
      issues: [{ file: 'a.test.js', approved: true }],
    });
  });

  test('a session hears of a rejection at its next prompt', async () => {
    const { hookSpecificOutput } = await open('reject').prompt();
    expect(hookSpecificOutput.additionalContext).toMatch(/rejected your earlier work.*a\.test\.js/s);
  });

  test('approving a run that was parked over a skipped test commits it', async () => {
    const project = open('parked');
    const [{ approval }] = await project.ask('log');
    expect(await project.ask('approvals', approval)).toMatchObject({
      status: 'pending',
      issues: [{ file: 'a.test.js' }],
    });
    expect(await project.ask('approve', approval)).toMatchObject({ commit: project.head() });
    expect([project.git('log', '--format=%s'), project.status()]).toEqual(['Skip a test\nstart', '']);
    expect(project.read('a.test.js')).toContain('test.skip');
    expect(await project.ask('approvals', approval)).toMatchObject({ status: 'approved' });
  });

  test('a run that was killed is rolled back, and its change is kept', async () => {
    const project = open('killed');
    expect(await project.ask('recover')).toMatchObject({
      decision: { outcome: 'unverified', task: 'Be killed' },
    });
    expect(project.status()).toBe('');
    expect(await project.ask('attempts', 'restore')).toMatchObject({ files: ['a.txt', 'b.txt'] });
  });
});

/** Puts the store and one repository in a new place, as if they had been written a moment ago. */
function restore(fixture: string, name: string) {
  const top = temporaryFolder();
  const { writtenAtMs, files } = JSON.parse(`${gunzipSync(readFileSync(`${fixture}/repositories.json.gz`))}`);
  const adapt = (text: string) =>
    shiftTimes(text, Date.now() - writtenAtMs)
      .replaceAll('/TOP', top)
      .replaceAll('/QGATE', `${process.execPath} ${EXECUTABLE}`);

  // A folder is null, a text file a string, and any other file a list that holds its bytes in base 64.
  for (const [path, content] of Object.entries<null | string | [string]>(files)) {
    if (path.split('/')[0] !== name) continue;
    const target = `${top}/repositories/${path}`;
    if (content === null) mkdirSync(target, { recursive: true });
    else {
      writeFileSync(target, typeof content === 'string' ? adapt(content) : Buffer.from(content[0], 'base64'));
      // A fingerprint covers a file's mode, whatever the umask is here.
      chmodSync(target, 0o644);
    }
  }
  mkdirSync(`${top}/home`);
  const database = new DatabaseSync(`${top}/home/store.db`);
  const statements = adapt(readFileSync(`${fixture}/store.sql`, 'utf8'));
  database.exec(`pragma journal_mode = wal; begin; ${statements} commit`);
  database.close();

  const cwd = `${top}/repositories/${name}`;
  const env = { QGATE_HOME: `${top}/home` };
  const hook = async (payload: object) => {
    const input = JSON.stringify({ session_id: name, cwd, ...payload });
    return (await qgate(['hook', 'claude'], { cwd, env, input })).json();
  };
  return {
    ...openRepository(cwd),
    ask: async (...args: string[]) => (await qgate([...args, '--json'], { cwd, env })).json(),
    prompt: () => hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Thanks!' }),
    stop: () => hook({ hook_event_name: 'Stop', last_assistant_message: 'Done.' }),
  };
}

/** Records expire, so every time in milliseconds or in ISO 8601 is moved forward. */
function shiftTimes(text: string, byMs: number): string {
  return text
    .replace(/\b\d{13}\b/g, (atMs) => `${Number(atMs) + byMs}`)
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (at) => new Date(Date.parse(at) + byMs).toISOString());
}
