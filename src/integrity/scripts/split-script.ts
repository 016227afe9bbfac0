import {
  type Block,
  type Pipeline,
  pipelinesOf,
  readShell,
  type ShellCommand,
  type Statement,
  stopsAtFailure,
} from '../../process/read-shell.ts';
import { lineFinder } from '../collections.ts';
import { identifyCheck, NEVER_FAILS, type Purpose } from './command-rules.ts';
import type { Script } from './read-scripts.ts';

/** A command that ends in failure, or notes one for later. */
const FAILS =
  /^(?:exit|return)\b(?! 0)|^false\b|\w=(?:1|true|\$+\?|\$?\(\()|^\S*(?:die|fail|fatal|abort|error)/;
/** These pass a check's output on, and succeed whatever it found. */
const PASSES_ON = /^(?:tee|cat|tail|head|true)\b/;

interface Call {
  command: string;
  line: number;
  canFail: boolean;
}

/** The simple commands of a script, and whether the failure of each would fail it. */
export function splitScript(script: Pick<Script, 'text' | 'line' | 'isIgnored'>): Call[] {
  const statements = readShell(script.text);
  const commands = pipelinesOf(statements).flatMap(({ commands }) => commands);
  const isStrict = commands.some(stopsAtFailure);
  const checksPipes = script.text.includes('pipefail');
  const readsStatus = commands.some(({ text }) => /\$\?|PIPESTATUS/.test(text));
  const waits = commands.at(-1)?.program === 'wait';
  const lineAt = lineFinder(script.text);
  const calls: Call[] = [];
  let isOff = script.isIgnored ?? false;

  // In each of these, `isLost` says that what surrounds the node drops its failure, or never reaches it.
  function visitList(list: Statement[], isLost: boolean): void {
    let hasEnded = false;
    for (const [at, statement] of list.entries()) {
      const isDropped = statement.isInBackground ? !waits : isOverwritten(statement, list[at + 1]);
      visitChain(statement.pipelines, isLost || hasEnded || isDropped);
      hasEnded ||= /^exit(?: 0)?$/.test(statement.text);
    }
  }

  /** Most that run a script of several lines stop at the first that fails, so a line end alone drops nothing. */
  function isOverwritten(statement: Statement, next: Statement | undefined): boolean {
    if (!next || isStrict || readsStatus) return false;
    return lineAt(statement.end) === lineAt(next.start) || next.text === 'exit 0';
  }

  function visitChain(pipelines: Pipeline[], isLost: boolean): void {
    // A failure skips what is joined by `&&`, and goes to whatever follows the next `||`.
    const dropped = new Set<Pipeline>();
    let isDropped = false;
    for (const [at, pipeline] of [...pipelines.entries()].reverse()) {
      const handler = pipeline.joint === '||' ? pipelines[at + 1] : undefined;
      if (handler && !readsStatus) isDropped ||= !handler.commands.some(mayFail);
      const isSkipped = /^(?:(?:true|:)\|\||false&&)$/.test(
        `${pipelines[at - 1]?.text}${pipelines[at - 1]?.joint}`,
      );
      if (isDropped || isSkipped) dropped.add(pipeline);
    }
    for (const pipeline of pipelines) {
      const { commands } = pipeline;
      const isPipedAway = !checksPipes && !readsStatus && PASSES_ON.test(commands.at(-1)?.text ?? '');
      for (const command of commands) {
        const isHidden = isPipedAway && command !== commands.at(-1);
        visitCommand(command, isLost || dropped.has(pipeline) || isHidden);
      }
    }
  }

  function visitCommand(command: ShellCommand, isLost: boolean): void {
    if (command.kind === 'block') {
      visitBlock(command, isLost && !command.isDefinition);
      return;
    }
    const { text, start } = command;
    const canFail = !isOff && !isLost && !NEVER_FAILS.test(text);
    calls.push({ command: text, line: script.line + lineAt(start) - 1, canFail });
    isOff ||= text === 'set +e' && !readsStatus;
  }

  function visitBlock(block: Block, isLost: boolean): void {
    const isHeeded = readsStatus || mayFail(block);
    for (const [at, body] of block.bodies.entries()) {
      const condition = block.conditions[at] ?? [];
      visitList(condition, isLost || !isHeeded);
      visitList(body, isLost || condition.at(-1)?.text === 'false');
    }
  }

  visitList(statements, false);
  return calls;
}

/** Blocks are asked about at each level around them. */
const failingBlocks = new WeakMap<Block, boolean>();

/** Whether a command, or one in its bodies, fails the script or is itself a check. */
function mayFail(command: ShellCommand): boolean {
  if (command.kind === 'simple') return FAILS.test(command.text) || identifyCheck(command.text) !== undefined;
  const answer =
    failingBlocks.get(command) ??
    command.bodies.flat().some(({ pipelines }) => pipelines.some(({ commands }) => commands.some(mayFail)));
  failingBlocks.set(command, answer);
  return answer;
}

/** One call of a checking program. */
export interface CheckCall extends Call {
  file: string;
  owner: string;
  tool: string;
  purpose: Purpose;
}

export function findChecks(script: Script): CheckCall[] {
  return splitScript(script).flatMap((step) => {
    const identity = identifyCheck(step.command);
    return identity ? { file: script.file, owner: script.owner, ...step, ...identity } : [];
  });
}
