import { posix } from 'node:path';
import type { ProjectFolder } from './detection.ts';

const TASK_FILE =
  /^(?:(?:GNUm|[Mm])akefile|[Jj]ustfile|tox\.ini|pyproject\.toml|(?:scripts?|bin)\/[\w-]+(?:\.sh)?)$/;
const CALL = /^(?!\s*#|.*\b(?:install|add)\b)(?:.*[\s/"'@])?mypy +([^"'#;&|>\n]+)/gm;
/** Flags that say how strictly to check. The others concern output and caches, which the gate sees to. */
const RULE_FLAG =
  /^--(?:strict[\w-]*|(?:no-)?(?:allow|disallow|warn|check|implicit|namespace|explicit)-[\w-]+|ignore-missing-imports)$/;
const NAMES_CODE = /^(?:-[pm]|--package|--module)$/;

/** What the project's own scripts, hooks or CI give mypy to check, and by which rules. */
export function findMypyArguments(folder: ProjectFolder): string | undefined {
  const workflows = folder.nearest('.github/workflows');
  const inWorkflows = workflows ? folder.subfolder(workflows).files() : [];
  const sources = [
    ...folder
      .files()
      .filter((file) => TASK_FILE.test(file))
      .map((file) => ({ file, runsIn: '.' })),
    ...[folder.nearest('.pre-commit-config.yaml') ?? []]
      .flat()
      .map((file) => ({ file, runsIn: posix.dirname(file) })),
    ...inWorkflows.map((file) => ({
      file: `${workflows}/${file}`,
      runsIn: posix.join(`${workflows}`, '../..'),
    })),
  ];
  return sources
    .flatMap(({ file, runsIn }) =>
      Array.from(folder.read(file).matchAll(CALL), ([, words = '']) => usable(words, runsIn, folder)),
    )
    .find(Boolean);
}

/** Undefined unless every word is understood, and every path lies in this project. */
function usable(text: string, runsIn: string, folder: ProjectFolder): string | undefined {
  const words = text.match(/\S+/g)?.filter((word) => !/^\{posargs\}$/.test(word)) ?? [];
  const kept = words.flatMap((word, at) => {
    if (word.startsWith('-')) return RULE_FLAG.test(word) || NAMES_CODE.test(word) ? word : [];
    if (!/^[\w./-]+$/.test(word)) return undefined;
    if (NAMES_CODE.test(words[at - 1] ?? '')) return runsIn === '.' ? word : undefined;
    const path = folder.within(posix.join(runsIn, word));
    const holdsCode = (file: string) =>
      /\.pyi?$/.test(file) && (path === '.' || `${file}/`.startsWith(`${path}/`));
    return folder.files().some(holdsCode) ? path : undefined;
  });
  const isWhole = !kept.includes(undefined) && kept.some((word) => !word?.startsWith('-'));
  return isWhole ? kept.join(' ') : undefined;
}
