import type * as Bash from 'unbash';
import { parse } from 'unbash';

/** Patterns are tried on a command's text, and some of them look back over all of it. */
const LONGEST_TEXT = 1000;
/** GitHub fills these in before a shell sees the script. */
const WORKFLOW_EXPRESSION = /\$\{\{.{0,200}?\}\}/g;

interface Span {
  start: number;
  end: number;
  /** On one line, with single spaces. */
  text: string;
}

/** Pipelines joined by `&&` and `||`, up to a `;`, a `&` or the end of a line. */
export interface Statement extends Span {
  pipelines: Pipeline[];
  isInBackground: boolean;
}

export interface Pipeline<Member = ShellCommand> extends Span {
  commands: Member[];
  /** The operator that follows it. */
  joint?: '&&' | '||';
}

export type ShellCommand = SimpleCommand | Block;

export interface SimpleCommand extends Span {
  kind: 'simple';
  /** Empty if the command only sets variables. */
  program: string;
}

/** An `if`, a `case`, a loop, a group in braces or parentheses, or a function. */
export interface Block extends Span {
  kind: 'block';
  /** Each decides on the body with the same index. */
  conditions: Statement[][];
  bodies: Statement[][];
  isDefinition: boolean;
}

/** The statements of a Bash or POSIX script, as far as it can be read. */
export function readShell(script: string): Statement[] {
  const spanOf = ({ pos, end }: { pos: number; end: number }): Span => ({
    start: pos,
    end,
    text: script
      .slice(pos, Math.min(end, pos + LONGEST_TEXT))
      .replace(/(?:\\\n|\s)+/g, ' ')
      .trim(),
  });

  function readList({ commands }: Bash.CompoundList | Bash.Script): Statement[] {
    return commands.map(({ command, background = false }) => ({
      ...spanOf(command),
      isInBackground: background,
      pipelines:
        command.type === 'AndOr'
          ? command.commands.map((node, at) => ({ ...readPipeline(node), joint: command.operators[at] }))
          : [readPipeline(command)],
    }));
  }

  function readPipeline(node: Bash.PipelineNode): Pipeline {
    return {
      ...spanOf(node),
      commands: (node.type === 'Pipeline' ? node.commands : [node]).map(readCommand),
    };
  }

  function readCommand(node: Bash.CommandNode | Bash.CompoundList): ShellCommand {
    const simple = (program: string): SimpleCommand => ({ kind: 'simple', ...spanOf(node), program });
    const block = (conditions: Bash.CompoundList[], bodies: Bash.CompoundList[]): Block => ({
      kind: 'block',
      ...spanOf(node),
      conditions: conditions.map(readList),
      bodies: bodies.map(readList),
      isDefinition: false,
    });
    switch (node.type) {
      case 'Command':
        return simple(node.name?.value ?? '');
      case 'TestCommand':
        return simple('[[');
      case 'ArithmeticCommand':
        return simple('((');
      case 'Redirected':
        return readCommand(node.command);
      case 'Coproc':
        return readCommand(node.body);
      case 'Function': {
        const body = readCommand(node.body);
        return body.kind === 'block' ? { ...body, isDefinition: true } : body;
      }
      case 'If': {
        const branches = [node, ...node.elif];
        const bodies = [...branches.map((branch) => branch.then), ...(node.else ? [node.else] : [])];
        return block(
          branches.map(({ clause }) => clause),
          bodies,
        );
      }
      case 'While':
        return block([node.clause], [node.body]);
      case 'Case':
        return block(
          [],
          node.items.map(({ body }) => body),
        );
      case 'CompoundList':
        return block([], [node]);
      default:
        return block([], [node.body]);
    }
  }

  return readList(parse(script.replace(WORKFLOW_EXPRESSION, (expression) => '_'.repeat(expression.length))));
}

/** The pipelines in the order of the text, with blocks opened up. The last one in a block has the block's joint. */
export function pipelinesOf(statements: Pick<Statement, 'pipelines'>[]): Pipeline<SimpleCommand>[] {
  return statements
    .flatMap(({ pipelines }) => pipelines)
    .flatMap((pipeline) => {
      const commands = pipeline.commands.filter((command) => command.kind === 'simple');
      const blocks = pipeline.commands.filter((command) => command.kind === 'block');
      if (blocks.length === 0) return { ...pipeline, commands };
      const inner = pipelinesOf(
        blocks.flatMap(({ conditions, bodies }) =>
          bodies.flatMap((body, at) => [...(conditions[at] ?? []), ...body]),
        ),
      );
      return inner.map((one, at) => (at === inner.length - 1 ? { ...one, joint: pipeline.joint } : one));
    });
}

/** Whether a command is `set -e`, in any spelling. */
export function stopsAtFailure({ text }: ShellCommand): boolean {
  return /^set (?:\S+ )*(?:-[a-z]*e|-o errexit)/.test(text);
}
