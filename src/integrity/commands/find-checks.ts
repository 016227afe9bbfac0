import { HARMLESS, NOT_A_CHECK, type Purpose, TASK, TOOLS } from './command-rules.ts';
import type { Script } from './read-scripts.ts';

const LONGEST_COMMAND = 1000;
const COMMAND =
  /(?<command>(?:"[^"\n]*"|'[^'\n]*'|\$\{\{.{0,200}?\}\}|\\\n|[<>]&|&>|(?<=\S)#|[^;&|\n#])*)(?:#.*)?(?<joint>&&|\|\||[;&|\n]|$)/g;
const FAILS = /\b(?:exit|return)\b(?! 0)|\bfalse\b|\w=(?:1|\$+\?)|^[{(]|\b(?:die|fail\w*)\b/;

/** One call of a checking program. */
export interface Check {
  file: string;
  line: number;
  owner: string;
  tool: string;
  purpose: Purpose;
  command: string;
  canFail: boolean;
}

export interface Step {
  command: string;
  line: number;
  canFail: boolean;
}

export function findChecks(script: Script): Check[] {
  return splitScript(script).flatMap((step) => {
    const identity = identify(step.command);
    return identity ? { file: script.file, owner: script.owner, ...step, ...identity } : [];
  });
}

/** The simple commands of a script, and whether the failure of each would fail it. */
export function splitScript({
  text,
  line: first,
  isIgnored = false,
}: Pick<Script, 'text' | 'line' | 'isIgnored'>): Step[] {
  let line = first;
  const parts = Array.from(text.matchAll(COMMAND), ({ 0: whole, groups }) => {
    const command = String(groups?.command)
      .slice(0, LONGEST_COMMAND)
      .replace(/\\\n/g, ' ')
      .replace(/\s+/g, ' ')
      .trim();
    const part = { command, line, joint: groups?.joint, isMasked: false };
    line += whole.split('\n').length - 1;
    return part;
  }).filter(({ command }) => command !== '');

  const stopsAtFailure = /\bset -\w*e/.test(text);
  const checksPipes = text.includes('pipefail');
  const readsStatus = /\$\?|PIPESTATUS/.test(text);
  for (const [at, part] of [...parts.entries()].reverse()) {
    const next = parts[at + 1];
    if (part.joint === '&') part.isMasked = !/\bwait\b/.test(parts.at(-1)?.command ?? '');
    else if (!next || readsStatus) continue;
    else if (part.joint === '&&') part.isMasked = next.isMasked && next.joint !== '|';
    else if (part.joint === '||') part.isMasked = !FAILS.test(next.command) && !identify(next.command);
    else if (part.joint === '|')
      part.isMasked = next.isMasked || (!checksPipes && /^(?:tee|cat|tail|head)\b/.test(next.command));
    else if (part.joint === ';')
      part.isMasked = !stopsAtFailure && !/^(?:then|do|done|fi|else|[})])/.test(next.command);
    else part.isMasked = !stopsAtFailure && next.command === 'exit 0';
  }
  let isOff = isIgnored;
  return parts.map(({ command, line, isMasked }, at) => {
    const canFail =
      !isOff &&
      !isMasked &&
      !HARMLESS.test(command) &&
      parts[at - 1]?.command.concat(String(parts[at - 1]?.joint)) !== 'true||';
    if ((command === 'set +e' && !readsStatus) || (command === 'exit 0' && at === 0)) isOff = true;
    return { command, line, canFail };
  });
}

function identify(command: string): Pick<Check, 'tool' | 'purpose'> | undefined {
  if (NOT_A_CHECK.test(command)) return undefined;
  const code = command.replace(/\S*\/(?:\.?bin)\//g, '');
  for (const [purpose, pattern] of TOOLS) {
    const tool = pattern.exec(code)?.[0];
    if (tool) return { tool: tool.replace(/ \+\S+/, ''), purpose };
  }
  const name = TASK.exec(code)?.groups?.name;
  return name
    ? {
        tool: name,
        purpose: /^(?:test|cover)/.test(name) ? 'test' : name.startsWith('type') ? 'types' : 'lint',
      }
    : undefined;
}
