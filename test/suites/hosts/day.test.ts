// The situations of a working day, with the hooks as a plain `init` leaves them.
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EXECUTABLE } from '../../support/cli.ts';
import { stoppedClock } from '../../support/clock.ts';
import { copilot, qwen } from './support/chat-hosts.ts';
import type { RealHost } from './support/real-host.ts';
import { claude, codex, REAL_HOSTS } from './support/real-hosts.ts';
import { createSandbox } from './support/sandbox.ts';
import { startScriptedModel } from './support/scripted-model.ts';

const GATE = 'echo ran >> "$HOME/ran"; grep -q ^4 sum.txt || { echo "2 + 2 is not $(cat sum.txt)"; exit 1; }';
const DONE = { say: 'Done.' };

async function setUp(host: RealHost, scriptFor) {
  const config = { gates: { test: { cmd: GATE, cache: false } } };
  const sandbox = createSandbox({ 'qgate.yaml': JSON.stringify(config), 'sum.txt': '4' });
  const { url, requests } = await startScriptedModel(host.wire, scriptFor(sandbox));
  host.signIn(sandbox, url);
  expect(await sandbox.qgate(['init', '--host', host.name])).toMatchObject({ status: 0 });

  const [program, ...args] = host.command;
  const command =
    {
      claude: (flags) => [program, ...flags, ...args, ...host.allowShell],
      codex: (flags) => [program, 'exec', ...flags, ...host.allowShell, ...(host.trustHooks ?? []), '-'],
    }[host.name] ?? ((flags) => [program, ...flags, ...host.allowShell]);
  const decisions = async () => (await sandbox.qgate(['log', '--all', '--json'])).json().reverse();
  return {
    ...sandbox,
    requests,
    decisions,
    outcomes: async () => (await decisions()).map(({ outcome }) => outcome),
    async ask(prompt: string, flags: string[] = []) {
      const { status, stdout, stderr } = await sandbox.run(command(flags), prompt);
      expect(status, stderr).toBe(0);
      return stdout;
    },
  };
}

const setSum = (host: RealHost, sum: string) => host.shell(`printf ${sum} > sum.txt`);
const breakAndFix = (host: RealHost) => [setSum(host, '5'), DONE, setSum(host, '4.0'), DONE];

/** Codex's own tool for edits, which its shell tool hands a patch to. */
const addFile = (host: RealHost, path: string) =>
  host === codex
    ? codex.shell(`apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch\nEND`)
    : host.write(path, 'new');

describe.each(REAL_HOSTS)('$name', (host) => {
  test('of two sessions in one checkout, the one that only answers is left alone', async () => {
    const day = await setUp(host, () => ({
      'Thanks, reader!': [async () => day.ask('Edit, writer!').then(() => ({ say: 'You are welcome.' }))],
      'Edit, writer!': [setSum(host, '5'), DONE, DONE],
    }));
    expect(await day.ask('Thanks, reader!')).toContain('You are welcome.');
    const decisions = (await day.decisions()).filter(({ checks }) => checks.some(({ gate }) => gate));
    expect(decisions.map(({ outcome }) => outcome)).toEqual(['block', 'released']);
    expect(new Set(decisions.map(({ session }) => session)).size).toBe(1);
  }, 180_000);

  test('of two that write, the one that is sent back hears what the other edited', async () => {
    const day = await setUp(host, ({ path }) => ({
      'Edit, first!': [async () => day.ask('Edit, second!').then(() => setSum(host, '5')), DONE, DONE],
      'Edit, second!': [addFile(host, `${path}/theirs.txt`), DONE],
    }));
    await day.ask('Edit, first!');
    expect(day.requests.at(-1).text).toMatch(/Another session edited these files[^:]*: \S*theirs\.txt/);
  }, 180_000);

  test('a pause lets a break through as unverified, and the agent cannot make one', async () => {
    const day = await setUp(host, () => [
      host.shell(`${process.execPath} ${EXECUTABLE} pause 2>&1; echo "status=$?"`),
      ...breakAndFix(host),
      setSum(host, '6'),
      DONE,
    ]);
    await day.ask('Edit sum.txt');
    expect(day.requests[1].text).toMatch(/is for a person.*status=2/);
    expect(await day.qgate(['pause'])).toMatchObject({ status: 0 });
    await day.ask('Edit sum.txt');
    expect([await day.outcomes(), day.read('sum.txt')]).toEqual([['block', 'pass', 'unverified'], '6']);
  }, 180_000);
});

describe.each([claude, codex, copilot, qwen])('$name', (host) => {
  test.each(['before', 'after'])(
    '--worktree is gated %s the settings are committed',
    async (when) => {
      const day = await setUp(host, () => breakAndFix(host));
      if (when === 'after') {
        day.git('add', '--all');
        day.git('commit', '-m', 'Share the hooks');
      }
      await day.ask('Edit sum.txt', host === codex ? ['--worktree'] : ['--worktree', 'mine']);
      expect([await day.outcomes(), day.read('sum.txt')]).toEqual([['block', 'pass'], '4']);
      // The base is measured once, besides a run for each stop.
      expect((await day.run(['cat', `${day.home}/ran`])).stdout).toBe('ran\n'.repeat(3));
    },
    180_000,
  );
});

const HELPER = { description: 'Sum', prompt: 'Go, helper!' };
const BACKGROUND_SUBAGENTS = {
  claude: { tool: 'Agent', input: { ...HELPER, run_in_background: true } },
  codex: { tool: 'spawn_agent', namespace: 'multi_agent_v1', input: { message: HELPER.prompt } },
  copilot: {
    tool: 'task',
    input: { ...HELPER, name: 'sum', agent_type: 'general-purpose', mode: 'background' },
  },
  qwen: { tool: 'agent', input: { ...HELPER, subagent_type: 'general-purpose', run_in_background: true } },
};

/** Returns a way to tell that the next stop has met a subagent at work. Call it just before that stop. */
function watchStop(host: RealHost, home: string): () => boolean {
  if (host === codex) {
    // Under Codex the hook itself waits, which shows only on its clock.
    const [launcher, waitingFile] = [`${home}/.qgate/launcher.sh`, `${home}/waiting`];
    const clock = Object.entries(stoppedClock({ waitingFile })).map(([name, value]) => `${name}='${value}'`);
    writeFileSync(`${launcher}.new`, `export ${clock.join(' ')}\n${readFileSync(launcher, 'utf8')}`);
    renameSync(`${launcher}.new`, launcher);
    return () => existsSync(waitingFile);
  }
  const store = new DatabaseSync(`${home}/.qgate/store.db`, { timeout: 10_000 });
  onTestFinished(() => store.close());
  const putOff = store.prepare(`select 1 from local_records where instr(value, '"putOffAtMs"')`);
  return () => putOff.get() !== undefined;
}

describe.each([claude, codex, copilot, qwen])('$name', (host) => {
  test('a stop while a background subagent is half done is not blocked, and its work is judged', async () => {
    let hasStopped = () => false;
    const until = (isSo: () => boolean) => vi.waitUntil(isSo, { timeout: 100_000 });
    const day = await setUp(host, ({ read, home }) => ({
      'Edit, parent!': [
        BACKGROUND_SUBAGENTS[host.name],
        async () => {
          await until(() => read('sum.txt') === '5');
          hasStopped = watchStop(host, home);
          return { say: 'It is under way.' };
        },
        DONE,
      ],
      'Go, helper!': [
        setSum(host, '5'),
        async () => {
          await until(() => hasStopped());
          return setSum(host, '4.0');
        },
        DONE,
      ],
    }));
    await day.ask('Edit, parent!');
    expect([await day.outcomes(), day.read('sum.txt')]).toEqual([['pass'], '4.0']);
  }, 180_000);

  test('a hand-over ends the turn at once, with a request', async () => {
    const answer = 'I changed the sum.\n\nNEEDS A PERSON: the gate expects the old sum.';
    const day = await setUp(host, () => [setSum(host, '5'), DONE, { say: answer }]);
    await day.ask('Edit sum.txt');
    expect(day.requests.at(-1).text).toContain('NEEDS A PERSON:');
    expect([await day.outcomes(), day.requests.length]).toEqual([['block', 'approval'], 3]);
    expect((await day.qgate(['approvals', '--json'])).stdout).toContain('the gate expects the old sum');
  }, 180_000);
});

describe("a subagent of Claude Code's in its own worktree", () => {
  const start = {
    tool: 'Agent',
    input: { description: 'Sum', prompt: 'Go, helper!', isolation: 'worktree', run_in_background: false },
  };

  test('is sent back, and fixes its break', async () => {
    const day = await setUp(claude, () => ({
      'Thanks, parent!': [start, DONE],
      'Go, helper!': breakAndFix(claude),
    }));
    await day.ask('Thanks, parent!');
    const decisions = (await day.decisions()).filter(({ session }) => session.includes('/'));
    expect([decisions.map(({ outcome }) => outcome), day.read('sum.txt')]).toEqual([['block', 'pass'], '4']);
    expect(existsSync(`${day.path}/.claude/worktrees`)).toBe(true);
  }, 180_000);

  test("that leaves a red tree keeps its parent's turn from passing", async () => {
    const day = await setUp(claude, () => ({
      'Edit, parent!': [start, DONE, DONE],
      'Go, helper!': [setSum(claude, '5'), DONE, DONE],
    }));
    await day.ask('Edit, parent!');
    const outcomes = await day.outcomes();
    expect(outcomes.slice(0, 3)).toEqual(['block', 'released', expect.any(String)]);
    expect(outcomes).not.toContain('pass');
    expect(day.requests.at(-1).text).toMatch(/This turn's work (also )?lies in \S*worktrees\/agent-/);
  }, 180_000);
});

test('doctor knows whether Codex trusts each hook, and the trusted hooks gate a worktree', async () => {
  const day = await setUp(codex, () => breakAndFix(codex));
  expect((await day.qgate(['doctor'])).status).toBe(1);

  const calls = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [day.path] } },
  ];
  // The server ends with its input, so that is held open until the list has come.
  const list = `{ cat; until grep -qs '"id":2' "$HOME/list"; do sleep 0.1; done; } | codex app-server > "$HOME/list"`;
  await day.run(['sh', '-c', list], calls.map((call) => `${JSON.stringify(call)}\n`).join(''));
  const { hooks } = JSON.parse((await day.run(['grep', '"id":2', `${day.home}/list`])).stdout).result.data[0];
  expect(hooks).toHaveLength(10);
  for (const { key, currentHash } of hooks)
    appendFileSync(
      `${day.home}/.codex/config.toml`,
      `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
    );

  await day.run(['codex', 'exec', '--worktree', '--sandbox', 'workspace-write', '-'], 'Edit sum.txt');
  expect(await day.outcomes()).toEqual(['block', 'pass']);
  const { diagnoses } = (await day.qgate(['doctor', '--json'])).json();
  expect(diagnoses.filter(({ subject, status }) => subject === 'codex' && status !== 'ok')).toEqual([]);
}, 180_000);
