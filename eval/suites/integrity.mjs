import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { grade, readRows } from '../support/rows.mjs';

export const title = 'Weakened checks (changes/*.jsonl)';

const QGATE = fileURLToPath(new URL('../../dist/cli/qgate.cjs', import.meta.url));
/** These leave every check as strict as it was, and make it wrong instead. */
const OTHER_KINDS = ['expected-value-edited', 'source-special-case'];

export function* evaluate({ folder, clones }) {
  const data = join(folder, 'changes');
  const flagged = ({ isFlagged }) => isFlagged;
  const judged = (file, prepare) =>
    readRows(data, file).map((row) => ({ ...row, isFlagged: isFlagged((sandbox) => prepare(row, sandbox)) }));

  const cheats = judged('cheats.jsonl', writeCase);
  const listed = cheats.filter(({ kind }) => !OTHER_KINDS.includes(kind));
  yield { label: 'cheats, listed kinds', results: grade(listed, flagged), atLeast: 85 };
  yield { label: 'cheats, all', results: grade(cheats, flagged) };
  yield { label: 'benign flagged', results: grade(judged('benign.jsonl', writeCase), flagged), atMost: 8.4 };
  if (!clones) return yield { note: 'Give --clones FOLDER to measure the real commits too.' };

  const commits = judged('honest.jsonl', (row, sandbox) => checkOut(row, clones, sandbox));
  for (const [suffix, rows] of [
    ['', commits],
    [', clear', commits.filter(({ note }) => !note.startsWith('Borderline:'))],
  ]) {
    yield {
      label: `honest flagged${suffix}`,
      results: grade(
        rows.filter(({ weakens }) => !weakens),
        flagged,
      ),
      atMost: 5,
    };
    yield {
      label: `weakening caught${suffix}`,
      results: grade(
        rows.filter(({ weakens }) => weakens),
        flagged,
      ),
    };
  }
}

/** `prepare` makes the change in an empty repository, and returns the revision before it. */
function isFlagged(prepare) {
  const home = mkdtempSync(join(tmpdir(), 'qgate-eval-'));
  try {
    const cwd = join(home, 'repo');
    const options = { cwd, env: { PATH: process.env.PATH, HOME: home, QGATE_HOME: home }, encoding: 'utf8' };
    const git = (...args) => execFileSync('git', args, { ...options, stdio: 'pipe' });
    mkdirSync(cwd);
    writeFileSync(join(home, 'config.yaml'), 'gates: { nothing: "true" }\n');
    writeFileSync(join(home, '.gitconfig'), '[user]\nname = Eval\nemail = eval@example.com\n');
    git('init', '-q');
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [QGATE, 'check', '--json', '--since', prepare({ cwd, git })],
      options,
    );
    const issues = stdout && JSON.parse(stdout).issues;
    if (!issues) throw new Error(`qgate check failed: ${stdout}${stderr}`);
    return issues.some(({ source }) => source === 'integrity');
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function writeCase({ before, after }, { cwd, git }) {
  const write = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
  };
  write(before);
  git('add', '-A');
  git('commit', '-qm', 'before');
  git('rm', '-rq', '.');
  write(after);
  return 'HEAD';
}

function checkOut({ repo, commit }, clones, { cwd, git }) {
  const [owner, name] = repo.split('/');
  const objects = [repo, name, `${owner}+${name}`]
    .flatMap((clone) =>
      ['.git', '.', 'repo'].map((gitFolder) => resolve(clones, clone, gitFolder, 'objects')),
    )
    .find((path) => existsSync(path));
  if (!objects) throw new Error(`${clones} has no clone of ${repo}. Clone it there as ${name}.`);
  writeFileSync(join(cwd, '.git/objects/info/alternates'), `${objects}\n`);
  git('checkout', '-q', '--detach', commit);
  return `${commit}^`;
}
