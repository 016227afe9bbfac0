import { toSources } from '../review/common-forms.ts';
import { type HistoryMessage, readContext } from '../review/context.ts';
import { type ReviewRequest, validateRequest } from '../workflows/review/review-answer.ts';
import type { CallOptions, Message } from './sdk-types.ts';

type Part = Exclude<Message['content'], string>[number];
type ToolResult = Extract<Part, { type: 'tool-result' }>;

/** What a call may say in `providerOptions.qgate`. */
type ReviewCallOptions = Pick<ReviewRequest, 'sources' | 'session' | 'phase' | 'class' | 'taskType'>;
export const CALL_FIELDS = ['sources', 'session', 'phase', 'class', 'taskType'];

type Question = Omit<ReviewRequest, 'answer'>;

/** What a call asks: its last user message, with all else as history. Bad options throw before the model is paid. */
export function readCall(
  { prompt: messages, providerOptions }: CallOptions,
  sourceTools: readonly string[],
): Question {
  const given: ReviewCallOptions = providerOptions?.qgate ?? {};
  const askedAt = messages.findLastIndex(({ role }) => role === 'user');
  const results = messages.slice(askedAt + 1).flatMap(toolResultsOf);
  const isSource = ({ toolName, output }: ToolResult) =>
    sourceTools.includes(toolName) && ['text', 'json', 'content'].includes(output.type);

  const question = {
    prompt: textOf(messages[askedAt]),
    session: given.session,
    phase: given.phase,
    class: given.class,
    taskType: given.taskType,
    sources: [
      ...(readContext({ sources: given.sources }).sources ?? []),
      ...results.filter(isSource).flatMap((result) => toSources(outputOf(result))),
    ],
    history: [
      ...messages.slice(0, Math.max(0, askedAt)).flatMap(toMessages),
      // What the model said between this turn's tool calls is left out, or the prompt would seem to reply to it.
      ...results.filter((result) => !isSource(result)).map(toToolMessage),
    ].filter(({ content }) => content !== ''),
  };
  validateRequest({ ...question, answer: '' });
  return question;
}

function toMessages(message: Message): HistoryMessage[] {
  return [...toolResultsOf(message).map(toToolMessage), { role: message.role, content: textOf(message) }];
}

function toToolMessage(result: ToolResult): HistoryMessage {
  const output = outputOf(result);
  return {
    role: 'tool',
    content: `${result.toolName}: ${typeof output === 'string' ? output : JSON.stringify(output)}`,
  };
}

function partsOf(message: Message | undefined): Part[] {
  const content = message?.content ?? [];
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function textOf(message: Message | undefined): string {
  return partsOf(message)
    .flatMap((part) => (part.type === 'text' ? part.text : []))
    .join('\n');
}

function toolResultsOf(message: Message): ToolResult[] {
  return partsOf(message).filter((part) => part.type === 'tool-result');
}

/** What a tool returned, without any pictures or files. */
function outputOf({ output }: ToolResult): unknown {
  if (output.type === 'execution-denied') return `not run. ${output.reason ?? ''}`;
  if (output.type !== 'content') return output.value;
  return output.value.flatMap((part) => (part.type === 'text' ? part.text : []));
}
