import { identifyCheck } from '../../integrity/scripts/command-rules.ts';
import type { NodePackage } from './node-package.ts';
import { type Packages, reach, type Script, textOf } from './script-calls.ts';
import { findNeed, findUnusableReason } from './unusable-scripts.ts';

/** For each role, the names that projects give its script, best first. A `:` also stands for `-`, `_` or nothing. */
const CANDIDATES = {
  format:
    'format:check fmt:check check:format prettier:check lint:format lint:prettier test:format format fmt prettier',
  lint: 'lint:check lint lint:ci check:lint test:lint eslint lint:js lint:eslint',
  types: 'type:check check:types test:types',
  check: 'check',
  test: 'test test:ci test:run test:unit test:spec unit tests',
};
export const ROLES = Object.keys(CANDIDATES);

/** A script named like this may also generate types, so what it runs decides. */
const LIKE_TYPES = /(?:^|[:_-])(?:types?|typings|tsc?|typescript)(?:[:_-]?check)?(?:$|[:_-])/i;
const TYPE_CHECKER =
  /(?<![\w-])(?:(?:vue-)?tsc|tsgo|tsd|tstyche|svelte-check|astro check|nux[it] typecheck|flow)(?![\w-])/;
const EMITS = /\s(?:-d|--declaration|--emitDeclarationOnly|--outDir)\b|\btsconfig\.build\b/;
const FORMATTERS = 'format:write format:fix format fmt fix:format prettier:write prettier:fix prettier';
const ONLY_CHECKS = /check|diff|verify|dry|\s-[cl](?!\S)/;

export interface ScriptChoice {
  role: string;
  /** The scripts that serve as its gates. Empty if none of the package's candidates can. */
  usable: Script[];
  /** The best candidate, if none can. */
  refused?: Script;
}

/** For each role that a package has a script for, the one to run. */
export function chooseScripts(owner: NodePackage, packages: Packages): ScriptChoice[] {
  return ROLES.flatMap((role): ScriptChoice[] => {
    const present = candidatesFor(role, owner, packages);
    const usable = present.filter((script) => !unusableReasonOf(script, packages));
    // A suite that hooks leave out must not keep them from running the unit tests.
    const quick = usable.find((script) => !needOf(script, packages));
    const chosen = usable.filter((script, at) => at === 0 || script === quick);
    return present.length > 0 ? [{ role, usable: chosen, refused: usable[0] ? undefined : present[0] }] : [];
  });
}

function candidatesFor(role: string, owner: NodePackage, packages: Packages): Script[] {
  const named = scriptsNamed(CANDIDATES[role as keyof typeof CANDIDATES], owner);
  if (role !== 'types') return named;
  const alike = Object.keys(owner.scripts)
    .filter((name) => LIKE_TYPES.test(name) && !/^(?:pre|post|build|gen|watch|dev)/.test(name))
    .sort((one, other) => one.length - other.length)
    .map((name) => ({ owner, name }))
    .filter((script) =>
      reach(script, packages)
        .map(textOf)
        .some((text) => TYPE_CHECKER.test(text) && (text.includes('--noEmit') || !EMITS.test(text))),
    );
  return [...named, ...alike];
}

function scriptsNamed(names: string, owner: NodePackage): Script[] {
  const bare = (name: string) => name.replace(/[:_-]/g, '').toLowerCase();
  return names
    .split(' ')
    .flatMap((wanted) =>
      Object.keys(owner.scripts).flatMap((name) => (bare(name) === bare(wanted) ? { owner, name } : [])),
    );
}

/** The role that a script's name and content give it, if any. */
export function roleOf({ owner, name }: Script, packages: Packages): string | undefined {
  return ROLES.find((role) => candidatesFor(role, owner, packages).some((script) => script.name === name));
}

/** The script that repairs what this one finds. */
export function findFixer({ owner, name }: Script, role: string, packages: Packages): Script | undefined {
  if (!['format', 'lint', 'check'].includes(role)) return undefined;
  const stem = name.replace(/[:_-](?:check|ci)$/, '');
  const usual = role === 'format' ? FORMATTERS : `${role}:fix fix:${role} fix`;
  return scriptsNamed(`${stem}:fix ${stem}:write fix:${stem} ${stem} ${usual}`, owner).find(
    (script) => unusableReasonOf(script, packages) === 'rewrites files',
  );
}

export function unusableReasonOf(script: Script, packages: Packages) {
  const texts = reach(script, packages).map(textOf);
  // Of a tool that is not known, only the script's name says what it does.
  const formats =
    /^(?:format|fmt)$/.test(script.name) &&
    !texts.some((text) => identifyCheck(text) || ONLY_CHECKS.test(text));
  return findUnusableReason(texts) ?? (formats ? 'rewrites files' : undefined);
}

export function needOf(script: Script, packages: Packages) {
  return findNeed(reach(script, packages).map(textOf));
}
