import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { stateOf } from '../../guard/state.ts';
import { qgate, startQgate } from '../../support/cli.ts';
import { temporaryFolder, writeFiles } from '../../support/folder.ts';
import { eventually } from '../../support/processes.ts';
import { openRepository } from '../../support/repository.ts';
import { SUITE, suiteFiles } from '../../support/suite.ts';

/** A gate that writes a report is also run before the agent, to measure the start. */
export const PLOTS = {
  green: { gate: 'true', isGreen: true, isDirty: false },
  red: { gate: 'test ! -e new/file', isGreen: false, isDirty: false },
  'green, measured': { gate: SUITE, isGreen: true, isDirty: false },
  'red, measured, dirty': { gate: `${SUITE} && test ! -e new/file`, isGreen: false, isDirty: true },
};

export type Plot = keyof typeof PLOTS;

export const AGENTS_LAST_WORD = 'finished';

/** It notes each file once that is written, and so says what must not be lost. */
const AGENT = `
  write() { echo "work on $1" > "$1"; echo "$1" >> "$OUT/written"; }
  write a.txt
  git commit -qm 'first half' a.txt
  mkdir new
  write new/file
  rm gone.txt
  write b.txt
  echo ${AGENTS_LAST_WORD}`;

/** A project in which one run meets a fault. `gatePrelude` and `agentPrelude` are shell commands that may cause it. */
export function setScene(
  plot: Plot,
  { path = temporaryFolder(), gatePrelude = ':', agentPrelude = ':' } = {},
) {
  const { gate, isGreen, isDirty } = PLOTS[plot];
  const out = temporaryFolder({ written: '' });
  writeFiles(path, {
    ...suiteFiles('adds pass'),
    'b.txt': 'two\n',
    'gone.txt': 'three\n',
    // No two scenes have the same tree, so none is answered from the cache.
    'scene.txt': out,
    '.gitignore': '.env\n',
    '.env': 'secret\n',
    'qgate.yaml': JSON.stringify({ gates: { test: `${gatePrelude}; ${gate}` } }),
  });
  const repository = openRepository(path);
  repository.sh(`
    git init -q -b main --template=
    printf '[user]\\nname = Test\\nemail = test@example.com\\n' >> .git/config
    git add -A
    git commit -qm start
    ${isDirty ? 'echo staged >> b.txt; git add b.txt; echo mine >> b.txt; echo mine > untracked' : ''}`);
  const before = stateOf(repository);
  const place = { cwd: path, env: { OUT: out } };
  const run = ['run', '--json', ...(isDirty ? ['--allow-dirty'] : []), '--', 'sh', '-ec'];

  /** Expects the first state with the work in an attempt, or the green commit, and says which it found. */
  function expectWhole() {
    const written = readFileSync(join(out, 'written'), 'utf8').split('\n').filter(Boolean);
    const expectWorkIn = (commit: string) => {
      for (const file of written) expect(repository.git('show', `${commit}:${file}`)).toBe(`work on ${file}`);
    };
    const now = stateOf(repository);
    if (isGreen && now.git !== before.git) {
      expect(written).toEqual(['a.txt', 'new/file', 'b.txt']);
      expectWorkIn('main');
      expect([repository.status(), repository.has('gone.txt')]).toEqual(['', false]);
      return 'committed';
    }
    expect(now).toEqual(before);
    if (written.length === 0) return 'untouched';
    expectWorkIn(repository.git('for-each-ref', '--count=1', '--format=%(refname)', 'refs/qgate/attempts'));
    return 'rolled back';
  }

  return {
    repository,
    startRun: () => startQgate([...run, `${agentPrelude}; ${AGENT}`], place),
    startRecover: () => startQgate(['recover', '--json'], place),

    /** Runs `recover`, checks all that it promises, and says how the run ended. */
    async recover() {
      const recovery = await qgate(['recover', '--json'], place);
      expect(recovery.json()?.error).toBeUndefined();
      await eventually(() => processesIn(path)).toEqual([]);
      const ending = expectWhole();
      expect(existsSync(join(path, '.git/qgate/journal.json'))).toBe(false);
      expect(repository.git('for-each-ref', 'refs/qgate/checkpoints')).toBe('');
      repository.git('fsck', '--no-dangling');

      const next = await qgate([...run, 'echo next > next.txt'], place);
      expect(next.json()).toMatchObject({ outcome: 'pass' });
      expect(next.stdout).not.toContain('did not reach');
      return ending;
    },
  };
}

export function processesIn(folder: string) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const isInside = `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`);
      return isInside ? [readFileSync(`/proc/${pid}/cmdline`, 'utf8')] : [];
    } catch {
      // It is no process, is another user's, or has just ended.
      return [];
    }
  });
}

/** How often each ending came about, as in `2 committed, 1 untouched`. */
export function tally(endings: string[]) {
  const count = (ending: string) => endings.filter((each) => each === ending).length;
  return Array.from(new Set(endings), (ending) => `${count(ending)} ${ending}`).join(', ');
}
