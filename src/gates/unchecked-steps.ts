import type { GateConfig } from '../config/config.ts';

/** What prepares for a check or reports on one, and whose failure says nothing about the work. */
const HARMLESS = new Set(
  `. : alias break cd chmod continue cp echo exit export kill local mkdir mv popd printf pushd readonly return rm
  set shift shopt sleep source touch trap true ulimit umask unset`.split(/\s+/),
);
/** Before `&&`, these ask a question. By themselves they are checks. */
const QUESTIONS = new Set(['[', '[[', 'test', 'command', 'which']);

const CONDITIONS = new Set(['if', 'while', 'until', 'for', 'case']);
const OPENERS = new Set([...CONDITIONS, '{', '(']);
const CLOSERS = new Set(['fi', 'done', 'esac', '}', ')']);
const BODIES = new Set(['then', 'else', 'do']);
const JOINTS = new Set(['&&', '||', '|']);
const ENDS = new Set([';', ';;', '&', '\n']);

/** An operator, or a word with the quotes and substitutions in it. Those in parentheses may be nested twice. */
const PARENTHESES = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const TOKEN = new RegExp(
  String.raw`#.*|\\\n|<<-?|&&|\|\||;;|[;&|()\n]|(?:\\.|'[^']*'|"(?:\\[^]|\$${PARENTHESES}|[^"\\$]|\$(?!\())*"|\x60[^\x60]*\x60|[$=]${PARENTHESES}|\$\{[^}]*\}|[<>]&|<(?!<)|[^\s;&|()<])+`,
  'g',
);

/** Commands joined by `&&`, `||` or `|`, up to the end of a line or a `;`. */
interface Step {
  /** With the joints, and without the keywords and brackets of blocks. */
  words: string[];
  /** Counts the script's outermost commands. The steps of one block share a number. */
  position: number;
  /** Its status is used by a block, or it does not run to its end here. */
  isExempt: boolean;
}

/**
 * A warning for each gate whose command goes on after a step has failed. The shell reports the status of the last
 * step alone, so such a gate can pass with a red step.
 */
export function warnOfUncheckedSteps(gates: readonly GateConfig[]): { finding: string; cure: string }[] {
  return gates.flatMap(({ name, cmd }) => {
    const step = typeof cmd === 'string' ? findUncheckedStep(cmd) : undefined;
    if (step === undefined) return [];
    return {
      finding: `The gate "${name}" can pass although ${JSON.stringify(step.slice(0, 60))} fails, since only its last command counts.`,
      cure: 'Start its cmd with `set -e`, or join the commands with `&&`.',
    };
  });
}

function findUncheckedStep(script: string): string | undefined {
  const steps = readSteps(readTokens(script));
  for (const [at, { words, position, isExempt }] of steps.entries()) {
    if (
      position === steps.at(-1)?.position ||
      /(?:^|&& )set (?:\S+ )*(?:-[a-z]*e|-o errexit)/.test(words.join(' '))
    )
      return undefined;
    const isHandled = /\$\?|PIPESTATUS|^exit [1-9]/.test(steps[at + 1]?.words.join(' ') ?? '');
    if (!isExempt && !isHandled && canFail(words)) return words.join(' ');
  }
  return undefined;
}

/** What stands before `||` has its failure handled, and the status of a pipeline is that of its last command. */
function canFail(words: readonly string[]): boolean {
  const commands: string[][] = [[]];
  for (const word of words.slice(words.lastIndexOf('||') + 1)) {
    if (word === '|') commands.pop();
    if (JOINTS.has(word)) commands.push([]);
    else if (!/^\w+=/.test(word)) commands.at(-1)?.push(word);
  }
  const programs = commands.map(([program = ':']) => program);
  if (programs.at(-1) === 'exit') return false;
  return programs.some(
    (program, at) => !HARMLESS.has(program) && !(QUESTIONS.has(program) && at < programs.length - 1),
  );
}

function readSteps(tokens: readonly string[]): Step[] {
  const steps: Step[] = [];
  const blocks: string[] = [];
  let words: string[] = [];
  let position = 0;
  let [isCondition, isDefinition] = [false, false];

  for (const [at, token] of [...tokens, ';'].entries()) {
    const isAtCommand = words.length === 0 || JOINTS.has(words.at(-1) ?? '');
    if (token === '\n' && JOINTS.has(tokens[at - 1] ?? '')) continue;
    if (ENDS.has(token)) {
      if (words.length > 0)
        steps.push({ words, position, isExempt: isCondition || isDefinition || token === '&' });
      isDefinition &&= blocks.length > 0 || tokens[at - 1] === ')';
      words = [];
      if (blocks.length === 0) position++;
    } else if (token === ')' && (blocks.at(-1) === 'case' || tokens[at - 1] === '(')) {
      // It ends a pattern of `case`, or the name of a function.
      if (blocks.at(-1) === 'case') isCondition = false;
      else isDefinition = blocks.pop() !== undefined;
      words = [];
    } else if (token === '(' || (isAtCommand && OPENERS.has(token))) {
      blocks.push(token);
      isCondition ||= CONDITIONS.has(token);
    } else if (token === ')' || (isAtCommand && CLOSERS.has(token))) {
      blocks.pop();
      // The redirections that may follow belong to the block, which stands here as a harmless command.
      if (words.length === 0) words.push(':');
    } else if (isAtCommand && (token === 'elif' || BODIES.has(token))) isCondition = token === 'elif';
    else words.push(token);
  }
  return steps;
}

/** Without comments, continued lines, blank lines and the text of here-documents. */
function readTokens(script: string): string[] {
  const tokens: string[] = [];
  const delimiters: string[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match = pattern.exec(script); match; match = pattern.exec(script)) {
    const [token] = match;
    if (token.startsWith('#') || token === '\\\n' || (token === '\n' && tokens.at(-1) === token)) continue;
    if (tokens.at(-1)?.startsWith('<<')) delimiters.push(token.replace(/['"\\]/g, ''));
    tokens.push(token);
    while (token === '\n' && delimiters.length > 0 && pattern.lastIndex < script.length) {
      const end = `${script}\n`.indexOf('\n', pattern.lastIndex);
      if (script.slice(pattern.lastIndex, end).trim() === delimiters[0]) delimiters.shift();
      pattern.lastIndex = end + 1;
    }
  }
  return tokens;
}
