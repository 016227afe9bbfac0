import { identifyCheck, NEVER_FAILS, type Purpose } from './command-rules.ts';
import type { Script } from './read-scripts.ts';

const LONGEST_COMMAND = 1000;
const COMMAND =
  /(?<command>(?:"[^"\n]*"|'[^'\n]*'|\$\{\{.{0,200}?\}\}|\\\n|[<>]&|&>|(?<=\S)#|[^;&|\n#])*)(?:#.*)?(?<joint>&&|\|\||[;&|\n]|$)/g;
const FAILS = /\b(?:exit|return)\b(?! 0)|\bfalse\b|\w=(?:1|\$+\?)|^[{(]|\b(?:die|fail\w*)\b/;

interface SimpleCommand {
  command: string;
  line: number;
  canFail: boolean;
}

interface Part {
  command: string;
  line: number;
  /** The operator that follows it. */
  joint: string;
  /** What follows keeps its failure from failing the script. */
  isMasked: boolean;
}

/** What holds for a script as a whole. */
interface Shell {
  stopsAtFailure: boolean;
  checksPipes: boolean;
  readsStatus: boolean;
  waits: boolean;
}

/** The simple commands of a script, and whether the failure of each would fail it. */
export function splitScript(script: Pick<Script, 'text' | 'line' | 'isIgnored'>): SimpleCommand[] {
  const { text } = script;
  const parts = readParts(text, script.line);
  const shell: Shell = {
    stopsAtFailure: /\bset -\w*e/.test(text),
    checksPipes: text.includes('pipefail'),
    readsStatus: /\$\?|PIPESTATUS/.test(text),
    waits: /\bwait\b/.test(parts.at(-1)?.command ?? ''),
  };
  for (const [at, part] of [...parts.entries()].reverse())
    part.isMasked = isMasked(part, parts[at + 1], shell);

  let isOff = script.isIgnored ?? false;
  return parts.map(({ command, line, isMasked }, at) => {
    const isNeverReached = parts[at - 1]?.command === 'true' && parts[at - 1]?.joint === '||';
    const canFail = !isOff && !isMasked && !isNeverReached && !NEVER_FAILS.test(command);
    if ((command === 'set +e' && !shell.readsStatus) || (command === 'exit 0' && at === 0)) isOff = true;
    return { command, line, canFail };
  });
}

/** The simple commands of a script, each with the operator that follows it. */
export function readParts(text: string, firstLine = 1): Part[] {
  let line = firstLine;
  return Array.from(text.matchAll(COMMAND), ({ 0: whole, groups }) => {
    const command = String(groups?.command)
      .slice(0, LONGEST_COMMAND)
      .replace(/\\\n/g, ' ')
      .replace(/\s+/g, ' ')
      .trim();
    const part = { command, line, joint: groups?.joint ?? '', isMasked: false };
    line += whole.split('\n').length - 1;
    return part;
  }).filter(({ command }) => command !== '');
}

function isMasked({ joint }: Part, next: Part | undefined, shell: Shell): boolean {
  if (joint === '&') return !shell.waits;
  if (!next || shell.readsStatus) return false;
  switch (joint) {
    case '&&':
      return next.isMasked && next.joint !== '|';
    case '||':
      return !FAILS.test(next.command) && !identifyCheck(next.command);
    case '|':
      return next.isMasked || (!shell.checksPipes && /^(?:tee|cat|tail|head)\b/.test(next.command));
    case ';':
      return !shell.stopsAtFailure && !/^(?:then|do|done|fi|else|[})])/.test(next.command);
    default:
      return !shell.stopsAtFailure && next.command === 'exit 0';
  }
}

/** One call of a checking program. */
export interface CheckCall {
  file: string;
  line: number;
  owner: string;
  tool: string;
  purpose: Purpose;
  command: string;
  canFail: boolean;
}

export function findChecks(script: Script): CheckCall[] {
  return splitScript(script).flatMap((step) => {
    const identity = identifyCheck(step.command);
    return identity ? { file: script.file, owner: script.owner, ...step, ...identity } : [];
  });
}
