import type { LanguageModelMiddleware } from 'ai';
import { ConfigError } from '../errors.ts';
import { parses } from '../review/heuristics/broken-format.ts';
import type { FollowUpMessage } from '../review/write-follow-up.ts';
import { createReviewer, type Reviewer, type ReviewerOptions } from '../workflows/review/create-reviewer.ts';
import { type Revision, type RevisionLimits, validateLimits } from '../workflows/review/revise-answer.ts';
import { warnInProcess, watchFields } from '../workflows/review/unknown-fields.ts';
import { CALL_FIELDS, readCall } from './read-call.ts';
import { addUsage, answerIn, generateReply, holdStream, type Reply, watchStream } from './replies.ts';
import type { CallOptions, Message, ProviderMetadata } from './sdk-types.ts';

export interface ReviewMiddlewareOptions extends ReviewerOptions, RevisionLimits {
  /** A reviewer of your own, in place of the options that would make one. */
  reviewer?: Reviewer;
  /** `hold`, the default, sends nothing until the answer is reviewed. `live` sends it as it comes, and cannot revise it. */
  stream?: 'hold' | 'live';
  /** The text to return in place of an answer that is still blocked. For structured output, give JSON. */
  fallback?: string;
  /** The tools whose results are the answer's sources. The results of other tools are history. */
  sourceTools?: readonly string[];
}

/**
 * Reviews each answer of an AI SDK 6 model, and asks again with the criticism, up to a cap.
 *
 * @example
 * const reviewed = wrapLanguageModel({ model, middleware: reviewMiddleware({ fallback: 'Sorry.' }) });
 * const { text, providerMetadata } = await generateText({ model: reviewed, prompt });
 * if (providerMetadata?.qgate?.outcome === 'block') askAPerson(providerMetadata.qgate.answer);
 */
export function reviewMiddleware(given: ReviewMiddlewareOptions | Reviewer = {}): LanguageModelMiddleware {
  const { reviewer, limits, stream, fallback, sourceTools } = readOptions(given);
  const warnOfUnknown = watchFields(warnInProcess);

  let hasWarned = false;
  const warnIfShown = (revision: Revision) => {
    if (hasWarned || !isBlocked(revision)) return;
    hasWarned = true;
    process.emitWarning(
      `A blocked answer was returned as the model's text (${revision.reason}). To withhold such answers, give reviewMiddleware a fallback${stream === 'live' ? " and stream: 'hold'" : ''}.`,
      { type: 'QgateWarning', code: 'QGATE_BLOCKED_ANSWER' },
    );
  };

  const prepare = (params: CallOptions) => {
    // A gateway forwards every provider's options, and these are for qgate alone.
    const { qgate, ...providerOptions } = params.providerOptions ?? {};
    warnOfUnknown(qgate, CALL_FIELDS);
    const question = { ...readCall(params, sourceTools), signal: params.abortSignal };
    return { question, call: qgate ? { ...params, providerOptions } : params };
  };

  async function reviseReply<Result>(
    params: CallOptions,
    ask: (call: CallOptions) => Promise<Reply<Result>>,
  ): Promise<Result> {
    const { question, call } = prepare(params);
    const first = await ask(call);
    const answer = answerIn(first.parts);
    if (answer === undefined) return first.deliver();

    const isStructured = call.responseFormat?.type === 'json';
    const replies = [first];
    const generate = async (followUp: FollowUpMessage[]) => {
      const reply = await ask(withFollowUp(call, followUp));
      replies.push(reply);
      const revised = answerIn(reply.parts);
      if (revised === undefined) throw new Error('The model replied with a tool call or a file.');
      if (isStructured && parses(answer) && !parses(revised)) throw new Error('The revision was not JSON.');
      return revised;
    };
    const revision = await reviewer.revise({ ...question, ...limits, answer, generate });

    const chosen = replies[revision.tries.findIndex(({ id }) => id === revision.id)] ?? first;
    if (fallback === undefined) warnIfShown(revision);
    return chosen.deliver({
      usage: replies.map(({ usage }) => usage).reduce(addUsage),
      metadata: toMetadata(revision),
      text: isBlocked(revision) ? fallback : undefined,
    });
  }

  return {
    specificationVersion: 'v3',
    wrapGenerate: ({ model, params }) => reviseReply(params, (call) => generateReply(model, call)),
    async wrapStream({ model, params }) {
      if (stream === 'hold') return reviseReply(params, (call) => holdStream(model, call));
      const { question, call } = prepare(params);
      return watchStream(await model.doStream(call), async (parts) => {
        const answer = answerIn(parts);
        if (answer === undefined) return undefined;
        const revision = await reviewer.revise({ ...question, maxRevisions: 0, generate: () => answer });
        warnIfShown(revision);
        return toMetadata(revision);
      });
    },
  };
}

function isBlocked({ outcome, enforced }: Revision): boolean {
  return outcome === 'block' && enforced;
}

function readOptions(given: ReviewMiddlewareOptions | Reviewer) {
  const options: ReviewMiddlewareOptions = 'revise' in given ? { reviewer: given } : given;
  const { reviewer, maxRevisions, reviseOn, stream = 'hold', fallback, sourceTools = [], ...rest } = options;
  const limits = { maxRevisions, reviseOn };
  validateLimits(limits);
  if (stream !== 'hold' && stream !== 'live') throw new ConfigError("stream must be 'hold' or 'live'.");
  if (fallback !== undefined && typeof fallback !== 'string') throw new ConfigError('fallback must be text.');
  if (fallback !== undefined && stream === 'live')
    throw new ConfigError("A live stream cannot be replaced by the fallback. Use stream: 'hold'.");
  if (!Array.isArray(sourceTools)) throw new ConfigError("sourceTools must be a list of tools' names.");
  const [stray] = Object.keys(rest);
  if (reviewer && stray)
    throw new ConfigError(`${stray} cannot be given beside a reviewer. Give it to createReviewer.`);
  return { reviewer: reviewer ?? createReviewer(rest), limits, stream, fallback, sourceTools };
}

function withFollowUp(call: CallOptions, followUp: readonly FollowUpMessage[]): CallOptions {
  const messages = followUp.map(
    ({ role, content }): Message => ({ role, content: [{ type: 'text', text: content }] }),
  );
  return {
    ...call,
    prompt: [...call.prompt, ...messages],
    // Only the SDK can run a tool, and a step handed back to it would escape the cap and lose the answer.
    ...(call.tools?.length && { toolChoice: { type: 'none' } }),
  };
}

/** The SDK's metadata is plain JSON. */
function toMetadata(revision: Revision): ProviderMetadata {
  return { qgate: JSON.parse(JSON.stringify(revision)) };
}
