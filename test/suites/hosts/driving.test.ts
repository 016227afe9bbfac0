import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../support/folder.ts';
import { copilot, hermes, opencode, qwen } from './support/chat-hosts.ts';
import { type RealHost, rewrite } from './support/real-host.ts';
import { REAL_HOSTS } from './support/real-hosts.ts';
import { createSandbox } from './support/sandbox.ts';
import { type Step, startScriptedModel } from './support/scripted-model.ts';

const GATES = { sum: { cmd: 'grep -qx 4 sum.txt || { echo wrong-sum; exit 1; }', onFail: 'resume-fix' } };
const SECRET = 'text-of-the-notes';

async function prepare(host: RealHost, config: object, script: (folder: string) => Step[]) {
  const sandbox = createSandbox({
    'qgate.yaml': JSON.stringify(config),
    'sum.txt': '4',
    'notes.txt': SECRET,
  });
  const { url, requests } = await startScriptedModel(host.wire, script(sandbox.path));
  host.signIn(sandbox, url);
  return { ...sandbox, requests };
}

/** Codex lists some tools among the messages, and Gemini wraps them in one more list. */
function toolsIn({ tools = [], input = [] }) {
  return [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(
    (tool) => tool.functionDeclarations ?? tool,
  );
}

describe.each([...REAL_HOSTS, hermes, opencode])('$name', (host) => {
  test('run --agent has a red gate fixed in the same conversation, and no hook judges it', async () => {
    const task = '/init the sum, as @notes.txt says';
    const { qgate, git, read, requests } = await prepare(
      host,
      { gates: GATES, agent: { cli: host.name, args: host.trustHooks } },
      (folder) => [
        rewrite(host, `${folder}/sum.txt`, '4', '5'),
        { say: 'My first answer.' },
        rewrite(host, `${folder}/sum.txt`, '5', '4\n'),
        { say: 'Fixed.' },
      ],
    );
    const hooks = host === opencode ? [] : ['--host', host.name];
    expect(await qgate(['init', ...hooks])).toMatchObject({ status: 0 });
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', 'hooks');

    const { status, stderr } = await qgate(['run', '--agent', host.name, task]);

    expect(status, stderr).toBe(0);
    expect(stderr).toContain('My first answer.');
    expect([read('sum.txt'), git('log', '-1', '--format=%s')]).toEqual(['4\n', task]);
    expect(requests).toHaveLength(4);
    expect(requests[0].text).toMatch(/\/init the sum, as (\\\\)?@notes.txt says/);
    expect(requests[3].text).not.toContain(SECRET);
    expect(requests[2].text).toContain('My first answer.');
    expect(requests[2].text).toContain('wrong-sum');
    expect((await qgate(['log', '--json'])).json().map(({ kind }) => kind)).toEqual(['run']);
  });

  test.each([
    ['cannot run a command that reaches beyond its folder', [], []],
    ['can, once the person allows it', host.allowShell, ['made']],
  ])('the agent %s', async (_, args, made) => {
    // Not under /tmp, which Codex's sandbox leaves open.
    const outside = mkdtempSync('/var/tmp/qgate-test-');
    onTestFinished(() => rmSync(outside, { recursive: true }));
    const config = { gates: GATES, agent: { cli: host.name, args } };
    const { qgate, requests } = await prepare(host, config, () => [
      host.shell(`touch ${outside}/made`),
      { say: 'Tried.' },
    ]);

    const { json } = await qgate(['run', '--json', '--agent', host.name, 'Make it.']);

    expect(json().reason).toContain('the agent changed nothing');
    expect(requests).toHaveLength(2);
    expect(readdirSync(outside)).toEqual(made);
  });

  test('an API error blocks the run, with its cause, and the edit is rolled back', async () => {
    const { qgate, status } = await prepare(host, { gates: GATES }, (folder) => [
      host.write(`${folder}/new.txt`, 'half'),
    ]);

    const { json } = await qgate(['run', '--json', '--agent', host.name, 'Write it.']);

    expect(json()).toMatchObject({ outcome: 'block', attempt: expect.any(String) });
    expect(json().checks[0].reason).toMatch(/^failed: .*Scripted refusal/);
    expect(status()).toBe('');
  });

  test('serves as a critic, with no tools and no hooks', async () => {
    const review = { model: { provider: host.name, name: host.model }, critics: ['correctness'] };
    const sandbox = await prepare(host, { review }, () => [{ say: '{"score": 83, "issues": []}' }]);
    const { home, path, qgate, requests } = sandbox;
    const marks = [join(home, 'hook-ran'), join(home, 'server-ran')];
    host.customize(sandbox, { hook: `touch ${marks[0]}`, server: ['touch', marks[1]] });
    const answer = `Take the second design. See @${path}/notes.txt for why.`;
    const work = ['--prompt', 'Compare the designs.', '--answer', answer];

    const { json } = await qgate(['review', '--json', '--class=COMPLEX', '--task-type=GENERAL', ...work]);

    expect(json()).toMatchObject({ outcome: 'pass', score: 83, reviewer: 'critics', cost: { usd: 0 } });
    const [{ body, text }] = requests;
    expect(toolsIn(body)).toEqual([]);
    expect(text).toContain('Take the second design.');
    expect(text).toContain('You are the \\"correctness\\" critic.');
    expect(text).not.toContain(SECRET);
    expect(marks.filter(existsSync)).toEqual([]);
  });
});

test.each([copilot, qwen, opencode])('$name cannot write a file beyond its folder', async (host) => {
  const outside = temporaryFolder();
  const { qgate, requests } = await prepare(host, { gates: GATES }, () => [
    host.write(`${outside}/made`, 'text'),
    { say: 'Tried.' },
  ]);

  await qgate(['run', '--agent', host.name, 'Make it.']);

  expect(requests).toHaveLength(2);
  expect(readdirSync(outside)).toEqual([]);
});

test('Gemini is offered edits, but neither a shell nor fetching', async () => {
  const gemini = REAL_HOSTS.find(({ name }) => name === 'gemini');
  const { qgate, requests } = await prepare(gemini, { gates: GATES }, () => [{ say: 'Done.' }]);

  await qgate(['run', '--agent', 'gemini', 'Look around.']);

  const offered = toolsIn(requests[0].body).map(({ name }) => name);
  expect(offered.filter((name) => /write_file|shell|fetch/.test(name))).toEqual(['write_file']);
});
