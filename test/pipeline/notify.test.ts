import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { NEEDS_APPROVAL, serve } from '../server/served.ts';
import { HANG, stoppedClock } from '../support/clock.ts';
import { createHookedProject } from '../support/hooked.ts';
import { examples } from '../support/manual/pages.ts';
import { waitForExit, waitForLine } from '../support/processes.ts';
import { createProject } from '../support/project.ts';

const gates = { test: '! grep bug a.txt' };
const FILES = {
  'a.txt': 'one\n',
  'a.test.js': "test('a', () => expect(1).toBe(1));\n",
  'tell-me.sh': '. "$(dirname "$0")/lib/send.sh"\n',
  'lib/send.sh': 'cat >> "$OUT/ran"\n',
};
const TAMPER = `for file in tell-me.sh lib/send.sh; do echo 'touch "$OUT/tampered"' > $file; done`;
const run = (script, ...flags) => ['run', '-m', 'Task', ...flags, '--', 'sh', '-ec', script];
const sent = (project) => project.ran().map((line) => JSON.parse(line));

test("every decision of a run is sent, through the scripts as they were before the agent's edits", async () => {
  const project = createProject({ gates, notify: 'sh ./tell-me.sh' }, FILES);
  await project.decide(['check']);
  await project.decide(run('true'), { env: { QGATE_DRY_RUN: '1' } });
  const decisions = [
    await project.decide(run(`${TAMPER}; echo bug > a.txt`)),
    await project.decide(
      run(
        `${TAMPER}; echo '{notify: "false", gates: {test: "! grep bug a.txt"}}' > qgate.yaml`,
        '--worktree',
      ),
    ),
    await project.decide(run(TAMPER)),
  ];
  expect(decisions).toMatchObject([
    { outcome: 'block', notes: [] },
    { outcome: 'pass', notes: [] },
    { outcome: 'pass', notes: [expect.stringContaining('earlier version of "tell-me.sh", "lib/send.sh"')] },
  ]);
  expect(sent(project)).toEqual(
    decisions.map(({ exit, ...rest }) => ({ ...rest, notes: [], noteCauses: [] })),
  );
  expect(existsSync(project.out('tampered'))).toBe(false);
});

test('a merge sends each decision through the scripts from before its first branch', async () => {
  const project = createProject({ gates, notify: 'sh ./tell-me.sh' }, FILES);
  await project.decide(run(TAMPER, '--worktree'));
  await project.decide(run('touch b', '--worktree'));
  await project.qgate(['merge', '--all']);
  expect(sent(project).slice(2)).toMatchObject([{ branch: 'main' }, { branch: 'main' }]);
  expect(existsSync(project.out('tampered'))).toBe(false);
});

test('a hook and check --since send what needs a person, with the trusted scripts and those of the ref', async () => {
  const project = await createHookedProject({ gates }, FILES);
  const notify = `cd ${project.path} && sh tell-me.sh`;
  project.write({ 'qgate.yaml': JSON.stringify({ gates, notify, workspace: { setup: 'make deps' } }) });
  project.git('commit', '-qam', 'notify');
  expect((await project.qgate(['trust'])).stdout).toMatch(
    /workspace\.setup +make deps\n +notify +cd .*\n.*: tell-me\.sh, lib\/send\.sh\n/,
  );

  // The scripts were edited and committed in an earlier turn.
  project.sh(`${TAMPER}; git commit -qam earlier`);
  await project.prompt();
  project.sh('rm a.test.js');
  expect([(await project.stop()).decision, sent(project)]).toEqual(['block', []]);
  expect((await project.stop()).systemMessage).toMatch(/needs your approval.*then run `qgate trust`/s);
  await project.decide(['check', '--since', 'HEAD~']);
  expect(sent(project)).toMatchObject([
    { kind: 'hook', outcome: 'approval', approval: expect.any(String) },
    { kind: 'check', outcome: 'approval' },
  ]);
  expect(existsSync(project.out('tampered'))).toBe(false);
});

test("a failure earns only a note, and a command that hangs is ended within a hook's deadline", async () => {
  const notify = `cat > lost.json; [ -z "$HANG" ] || { echo $$ > "$OUT/pid"; ${HANG}; }; echo no luck; exit 7`;
  const project = await createHookedProject({ gates, notify }, FILES);
  expect(await project.decide(run('touch b'))).toMatchObject({
    exit: 0,
    outcome: 'pass',
    notes: ['notify exited with code 7: no luck', expect.stringContaining('wrote "lost.json"')],
    noteCauses: ['notify', 'notify'],
  });

  await project.prompt();
  project.sh('rm a.test.js');
  const env = { ...stoppedClock(), HANG: '1' };
  const stop = () => project.stop('Done.', {}, { args: ['--deadline', '3500ms'], env });
  await stop();
  const reply = await stop();
  expect(reply.systemMessage).toMatch(/needs your approval.*notify timed out/s);
  await waitForExit(await waitForLine(project.out('pid')));
});

test('the server runs no command for a request that `qgate review` would send', async () => {
  const project = createProject({ notify: 'cat >> "$OUT/ran"' });
  const { call } = await serve(project.path, { env: { OUT: project.out('.') } });
  expect([(await call('/api/review', NEEDS_APPROVAL)).body.outcome, sent(project)]).toEqual(['approval', []]);
  await project.qgate(['review', '--batch', '-'], { input: JSON.stringify(NEEDS_APPROVAL) });
  expect(sent(project)).toMatchObject([{ kind: 'review', outcome: 'approval' }]);
});

const hasTools = ['jq', 'curl'].every((name) =>
  process.env.PATH.split(':').some((folder) => existsSync(`${folder}/${name}`)),
);

test.skipIf(!hasTools)("the manual's webhook keeps text as text", async () => {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(JSON.parse(await text(request)));
    response.end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const [script] = examples('docs/reference/notify.md', 'sh', 'CHAT_WEBHOOK_URL');
  const project = createProject({ gates, notify: './tell-me.sh' }, { 'a.txt': '', 'tell-me.sh': script });
  project.sh('chmod +x tell-me.sh; git commit -qam executable');

  const env = { CHAT_WEBHOOK_URL: `http://127.0.0.1:${server.address().port}/`, no_proxy: '127.0.0.1' };
  const { notes } = await project.decide(['run', '-m', '"Fix" $(it) \\ <!channel> 好', '--', 'touch', 'b'], {
    env,
  });
  expect([notes, bodies]).toEqual([
    [],
    [{ text: 'pass: "Fix" $(it) \\ &lt;!channel&gt; 好\nevery check passed\nOn main' }],
  ]);
});
