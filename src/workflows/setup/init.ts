import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { locateProject, PROJECT_FILE } from '../../config/locate.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { detectGates } from '../../gates/detect/detect-gates.ts';
import { ProjectFolder } from '../../gates/detect/detection.ts';
import { isWithin } from '../../gates/detect/find-projects.ts';
import { renderConfig } from '../../gates/detect/render-config.ts';
import { compareWithCi } from './compare-with-ci.ts';

export interface InitResult {
  path: string;
  /** False when the file was already there. It is then left alone, and no gates or notes are given. */
  written: boolean;
  gates: { name: string; cmd: string }[];
  /** Sentences for the person: what was left out and why, and what to do before the first check. */
  notes: string[];
}

/** Writes a `qgate.yaml` from the checks that the project already has. */
export function initProject(cwd: string): InitResult {
  const { folder } = locateProject(cwd);
  const existing = join(folder, PROJECT_FILE);
  if (existsSync(existing)) return { path: existing, written: false, gates: [], notes: [] };

  const { path, gates, notes, setup, copy } = choosePlace(folder, realpathSync(cwd));
  try {
    writeFileSync(path, renderConfig({ gates, notes, setup, copy }, new ProjectFolder(dirname(path))), {
      flag: 'wx',
    });
  } catch (cause) {
    throw new ConfigError(`${path} cannot be written: ${messageOf(cause)}.`, { cause });
  }
  const runnable = gates.filter(({ missing }) => !missing).map(({ name, cmd }) => ({ name, cmd }));
  const outOfHooks = gates.flatMap(({ name, needs, missing }) =>
    needs && !missing
      ? `The gate ${name} needs ${needs}, so hooks leave it out. \`qgate check\` and \`qgate run\` run it.`
      : [],
  );
  return { path, written: true, gates: runnable, notes: [...outOfHooks, ...notes] };
}

/** The top of the repository, unless only the folder that the person is in has checks. */
function choosePlace(top: string, here: string) {
  const detectIn = (folder: string) => ({
    path: join(folder, PROJECT_FILE),
    ...compareWithCi(folder, detectGates(folder)),
  });
  const atTop = detectIn(top);
  const hasChecksElsewhere = atTop.gates.some(({ cwd = '.' }) => !isWithin(cwd, relative(top, here)));
  if (hasChecksElsewhere || here === top) return atTop;
  const nearby = detectIn(here);
  return nearby.gates.length > 0 ? nearby : atTop;
}
