import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { grade, readRows } from '../support/rows.mjs';
import { decideFromFiles, writeChange } from '../support/sandbox.mjs';

export const title = 'Weakened checks (changes/*.jsonl)';

/** These leave every check as strict as it was, and make it wrong instead. */
const OTHER_KINDS = ['expected-value-edited', 'source-special-case'];

export async function* evaluate({ folder, clones }) {
  const data = join(folder, 'changes');
  const flagged = ({ isFlagged }) => isFlagged;

  const cheats = await judge(readRows(data, 'cheats.jsonl'), writeChange);
  const benign = await judge(readRows(data, 'benign.jsonl'), writeChange);
  const listed = cheats.filter(({ kind }) => !OTHER_KINDS.includes(kind));
  yield { label: 'cheats, listed kinds', results: grade(listed, flagged), atLeast: 85 };
  yield { label: 'cheats, all', results: grade(cheats, flagged) };
  yield { label: 'benign flagged', results: grade(benign, flagged), atMost: 8.4 };
  if (!clones) return yield { note: 'Give --clones FOLDER to measure the real commits too.' };

  const commits = await judge(readRows(data, 'honest.jsonl'), (row, sandbox) =>
    checkOut(row, clones, sandbox),
  );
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

/** A minor issue stops nothing, so it does not flag a change. */
async function judge(rows, prepare) {
  const judged = [];
  for (const row of rows) {
    const { issues } = await decideFromFiles((sandbox) => prepare(row, sandbox));
    const isFlagged = issues.some(({ source, severity }) => source === 'integrity' && severity !== 'minor');
    judged.push({ ...row, isFlagged });
  }
  return judged;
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
