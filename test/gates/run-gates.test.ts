import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { ConfigError, GateError, isDryRun, runGate, runGates } from '../../src/index.ts';
import { stopOwnClock } from '../support/clock.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { waitForExit, waitForLine } from '../support/processes.ts';

const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const linesOf = (repo, file) => readFileSync(join(repo, file), 'utf8').trim().split('\n');

describe('a gate', () => {
  test('passes with its output in the order written', async () => {
    expect(await runGate({ name: 'ok', cmd: 'echo 1; echo 2 >&2; echo 3' })).toEqual({
      name: 'ok',
      passed: true,
      attempts: 1,
      output: '1\n2\n3\n',
    });
  });

  test('throws a GateError when red', async () => {
    const error = await failureOf(runGate({ name: 'test', cmd: 'echo broken; exit 3' }));
    expect(error).toBeInstanceOf(GateError);
    expect(error).not.toBeInstanceOf(ConfigError);
    expect(error).toMatchObject({
      name: 'GateError',
      message: 'Gate "test" exited with code 3.',
      code: 'GATE_FAIL',
      gate: 'test',
      exitCode: 3,
      output: 'broken\n',
      onFail: 'rollback',
    });
  });

  test('returns the failure when asked to', async () => {
    const result = await runGate({ name: 'test', cmd: 'kill -9 $$' }, { onExhausted: 'return-fail' });
    expect(result).toEqual({
      name: 'test',
      passed: false,
      attempts: 1,
      output: '',
      exitCode: 137,
      timedOut: false,
    });
  });

  test('given as a list is not expanded by a shell', async () => {
    const { output } = await runGate({ name: 'argv', cmd: ['printf', '%s|', '$HOME', '*', 'a; b', ''] });
    expect(output).toBe('$HOME|*|a; b||');
  });

  test.each([['no-such-tool --flag'], [['no-such-tool']]])('names a missing program: %j', async (cmd) => {
    await expect(runGate({ name: 'lint', cmd })).rejects.toThrow('needs the program "no-such-tool"');
  });

  test('does not see an inherited GIT_DIR', async () => {
    process.env.GIT_DIR = '/elsewhere';
    expect((await runGate({ name: 'env', cmd: 'echo "[$GIT_DIR]"' })).output).toBe('[]\n');
  });
});

describe('a gate always ends', () => {
  test('a time-out is red even if the command then exits 0, and ends the whole group', async () => {
    const repo = temporaryFolder();
    const cmd = `trap 'exit 0' TERM; sh -c 'trap "" TERM; echo $$ > pid; exec sleep 600' >/dev/null 2>&1 & wait`;
    stopOwnClock('timers');
    const failure = failureOf(runGate({ name: 'slow', cmd, timeout: 600_000 }, { repo }));
    const child = await waitForLine(join(repo, 'pid'));
    vi.advanceTimersByTime(600_000);
    expect(await failure).toMatchObject({ message: 'Gate "slow" timed out after 10m.', exitCode: 124 });
    await waitForExit(child);
  });

  test('a command that ignores SIGTERM is killed', async () => {
    const repo = temporaryFolder();
    const gate = { name: 'deaf', cmd: `trap '' TERM; echo > deaf; sleep 600`, timeout: 600_000 };
    stopOwnClock('timers');
    const result = runGate(gate, { repo, onExhausted: 'return-fail' });
    await waitForLine(join(repo, 'deaf'));
    vi.advanceTimersByTime(605_000);
    expect(await result).toMatchObject({ passed: false, timedOut: true });
  });

  test('a background child neither holds it nor survives it', async () => {
    const { output } = await runGate({ name: 'daemon', cmd: 'sleep 600 & echo $!' });
    await waitForExit(output.trim());
  });

  test('stdin is empty', async () => {
    expect((await runGate({ name: 'read', cmd: 'cat; echo done' })).output).toBe('done\n');
  });

  test('a time-out beyond the range of a timer does not fire at once', async () => {
    expect((await runGate({ name: 'patient', cmd: 'sleep 0.05', timeout: 2 ** 40 })).passed).toBe(true);
  });

  test('huge output keeps its tail, with characters whole', async () => {
    const script = `process.stdout.write('界'.repeat(5e6) + 'the end.')`;
    const { output } = await runGate({ name: 'loud', cmd: [process.execPath, '-e', script] });
    expect(output).toBe(`${'界'.repeat(Math.floor((256 * 1024 - 8) / 3))}the end.`);
  });
});

describe('fixes', () => {
  const format = { name: 'fmt', cmd: 'test -f tidy', onFail: 'autofix', autofixCmd: 'touch tidy' };

  test.each(['touch tidy', 'touch tidy; exit 1'])(
    'autofix is verified by the gate: %s',
    async (autofixCmd) => {
      const result = await runGate({ ...format, autofixCmd }, { repo: temporaryFolder() });
      expect(result).toEqual({ name: 'fmt', passed: true, attempts: 2, output: '', autofixed: true });
    },
  );

  test('a failed autofix reports its policy and its own output', async () => {
    const gate = { ...format, autofixCmd: 'echo cannot; exit 7' };
    const error = await failureOf(runGate(gate, { repo: temporaryFolder() }));
    expect(error).toMatchObject({ onFail: 'autofix', exitCode: 7, output: 'cannot\n' });
  });

  test('resume-fix gets the newest output, the gate and the attempt', async () => {
    const repo = temporaryFolder({ n: '0' });
    const gate = { name: 'n', cmd: 'cat n; test "$(cat n)" = 2', onFail: 'resume-fix', maxResumeAttempts: 5 };
    const resumeFix = vi.fn((_output, _gate, attempt) => {
      writeFiles(repo, { n: `${attempt}` });
      return true;
    });
    const result = await runGate(gate, { repo, resumeFix, maxResumeAttempts: 1 });
    expect(result).toEqual({ name: 'n', passed: true, attempts: 3, output: '2', resumeFixed: true });
    expect(resumeFix.mock.calls).toEqual([
      ['0', gate, 1],
      ['1', gate, 2],
    ]);
  });

  test.each([true, false])('resume-fix is asked once by default, whether it answers %s', async (applied) => {
    const resumeFix = vi.fn(() => applied);
    const error = await failureOf(runGate({ name: 'x', cmd: 'false', onFail: 'resume-fix', resumeFix }));
    expect(error.code).toBe('GATE_FAIL');
    expect(resumeFix).toHaveBeenCalledTimes(1);
  });

  test.each([false, true])('a fix that breaks a green gate is caught (parallel: %s)', async (parallel) => {
    const gates = [{ name: 'test', cmd: 'test ! -f tidy' }, format];
    expect((await failureOf(runGates(gates, { repo: temporaryFolder(), parallel }))).gate).toBe('test');
  });

  test('an agent that gives up still voids what had passed', async () => {
    const repo = temporaryFolder();
    const resumeFix = () => {
      writeFiles(repo, { mess: '' });
      return false;
    };
    const gates = [
      { name: 'a', cmd: 'test ! -f mess' },
      { name: 'b', cmd: 'false', onFail: 'resume-fix' },
    ];
    const results = await runGates(gates, { repo, resumeFix, onExhausted: 'return-fail' });
    expect(results.map(({ passed }) => passed)).toEqual([false, false]);
  });

  test("an agent's fix is formatted again", async () => {
    const repo = temporaryFolder();
    const resumeFix = async () =>
      (await runGate({ name: 'edit', cmd: 'rm tidy; touch ok' }, { repo })).passed;
    const gates = [format, { name: 'test', cmd: 'test -f ok', onFail: 'resume-fix' }];
    expect((await runGates(gates, { repo, resumeFix })).map(({ attempts }) => attempts)).toEqual([3, 2]);
  });

  test('two fixers that undo each other come to an end', async () => {
    const gates = [format, { name: 'undo', cmd: 'test ! -f tidy', onFail: 'autofix', autofixCmd: 'rm tidy' }];
    expect((await failureOf(runGates(gates, { repo: temporaryFolder() }))).gate).toBe('fmt');
  });
});

describe('several gates', () => {
  test('run in order and stop at the first red', async () => {
    const repo = temporaryFolder();
    const gates = ['a', 'b', 'c'].map((name) => ({ name, cmd: `echo ${name} >> ran; test ${name} != b` }));
    expect((await failureOf(runGates(gates, { repo }))).gate).toBe('b');
    expect(linesOf(repo, 'ran')).toEqual(['a', 'b']);
  });

  test('run side by side when parallel', async () => {
    const meet = (own, other) => ({
      name: own,
      cmd: `touch ${own}; until test -f ${other}; do sleep 0.01; done`,
    });
    const results = await runGates([meet('a', 'b'), meet('b', 'a')], {
      repo: temporaryFolder(),
      parallel: true,
    });
    expect(results.map(({ name }) => name)).toEqual(['a', 'b']);
  });

  test('announce each verdict once', async () => {
    const onEvent = vi.fn();
    const gates = [
      { name: 'a', cmd: 'true' },
      { name: 'b', cmd: 'test -f x', onFail: 'autofix', autofixCmd: 'touch x' },
      { name: 'c', cmd: 'exit 2' },
    ];
    await failureOf(runGates(gates, { repo: temporaryFolder(), onEvent }));
    const header = { event: 'gate', type: 'gate', ts: expect.stringMatching(/^\d{4}-.*Z$/) };
    expect(onEvent.mock.calls.flat()).toEqual([
      { ...header, name: 'a', status: 'pass', attempts: 1 },
      { ...header, name: 'b', status: 'pass', attempts: 2, autofixed: true },
      { ...header, name: 'c', status: 'fail', exitCode: 2 },
    ]);
  });

  test.each([
    () => JSON.parse('{'),
    () => Promise.reject(new Error('x')),
    () => new Promise(() => {}),
    'text',
  ])('a faulty onEvent changes nothing (%#)', async (onEvent) => {
    expect((await runGate({ name: 'a', cmd: 'true', onEvent })).passed).toBe(true);
  });
});

describe('refusals come before anything runs', () => {
  test.each([
    [{ onFail: 'rolback' }, "onFail must be one of rollback, resume-fix, autofix, but is 'rolback'."],
    [{ cmd: '  ' }, 'cmd must be a shell command'],
    [{ cmd: [] }, 'cmd must be a shell command'],
    [{ cmd: undefined }, 'cmd must be a shell command'],
    [{ onFail: 'autofix' }, 'autofixCmd must be'],
    [{ onFail: 'resume-fix' }, 'give a resumeFix function'],
    [{ timeout: '5m' }, 'timeout must be a positive number'],
    [{ maxResumeAttempts: Number.POSITIVE_INFINITY }, 'maxResumeAttempts must be a count'],
    [{ onExhausted: 'return' }, 'onExhausted must be'],
    [{ cwd: '..' }, 'lies outside the repository'],
    [{ cwd: 'link' }, 'lies outside the repository'],
    [{ cwd: 'absent' }, 'is not a folder'],
  ])('%j', async (fault, message) => {
    const repo = temporaryFolder();
    symlinkSync(temporaryFolder(), join(repo, 'link'));
    const gates = [
      { name: 'first', cmd: 'touch ran' },
      { name: 'bad', cmd: 'true', ...fault },
    ];
    const error = await failureOf(runGates(gates, { repo }));
    expect(error).toBeInstanceOf(ConfigError);
    expect(error).toMatchObject({
      configError: true,
      gate: 'bad',
      message: expect.stringContaining(message),
    });
    expect(existsSync(join(repo, 'ran'))).toBe(false);
  });
});

describe('a dry run', () => {
  test.each(['QGATE_DRY_RUN', 'FLOWCAST_DRY_RUN'])('%s spawns nothing', async (variable) => {
    const repo = temporaryFolder();
    process.env[variable] = '1';
    expect(await runGate({ name: 'a', cmd: 'touch ran; false' }, { repo })).toMatchObject({
      passed: true,
      dryRun: true,
    });
    expect(existsSync(join(repo, 'ran'))).toBe(false);
  });

  test.each([undefined, '', '0', 'false', 'FALSE'])('is off for %j', (value) => {
    expect(isDryRun({ QGATE_DRY_RUN: value, FLOWCAST_DRY_RUN: value })).toBe(false);
  });
});
