import { messageOf } from '../../errors.ts';
import type { Complete, Completion, Usage } from '../../models/completion.ts';
import { TooLongError, UnbilledError } from '../../models/completion.ts';
import type { Critic, CritiqueRequest } from './critics.ts';
import type { VerdictOrCause } from './read-verdict.ts';
import { checkQuotes, VERDICT_SCHEMA } from './verdict.ts';
import { type MessageOptions, writeMessages } from './write-messages.ts';

/** Paid calls that a review may repeat. Each is reserved from the budget, whether or not it is made. */
export const SPARE_CALLS = 1;

const BYTES_PER_TOKEN = 3;

type CriticReply = VerdictOrCause & { isTooLong?: boolean };

/** Makes the model calls of one review, and adds up the tokens that they use. */
export class Panel {
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0 };

  readonly #request: CritiqueRequest;
  readonly #call: { complete: Complete; signal: AbortSignal; deadline: number };
  readonly #ended: Promise<never>;
  #spareCalls = SPARE_CALLS;

  constructor(request: CritiqueRequest, call: { complete: Complete; signal: AbortSignal; deadline: number }) {
    this.#request = request;
    this.#call = call;
    this.#ended = new Promise((_, reject) => call.signal.addEventListener('abort', reject));
    this.#ended.catch(() => {});
  }

  async ask(critic: Critic, reading: MessageOptions): Promise<CriticReply> {
    const { signal } = this.#call;
    if (signal.aborted) return { cause: signal.reason };
    let cause: string;
    try {
      const messages = writeMessages(this.#request, critic, reading);
      const completion = await this.#complete(messages);
      const countedTokens = completion.usage?.inputTokens ?? 0;
      if (wasTruncated(messages.system + messages.prompt, countedTokens)) {
        return {
          cause: `the endpoint cut the request to ${countedTokens} tokens; raise its context length, or lower review.model.maxCharacters`,
        };
      }
      // Loaded here, so that a turn without critics does not load the library that repairs JSON.
      const { readVerdict } = await import('./read-verdict.ts');
      const reply = readVerdict(completion, this.#request.answer);
      if ('verdict' in reply) {
        return { verdict: { ...reply.verdict, issues: checkQuotes(reply.verdict.issues, this.#request) } };
      }
      // A retry would be cut off at the same limit.
      if (completion.isCutOff) return reply;
      cause = reply.cause;
    } catch (error) {
      if (signal.aborted) return { cause: signal.reason };
      cause = messageOf(error);
      if (error instanceof UnbilledError) return { cause, isTooLong: error instanceof TooLongError };
    }
    return this.#spareCalls-- > 0 ? this.ask(critic, { ...reading, isRetry: true }) : { cause };
  }

  async #complete(messages: { system: string; prompt: string }): Promise<Completion> {
    const { complete, signal, deadline } = this.#call;
    const { maxOutputTokens } = this.#request;
    const inputTokens = estimateTokens(messages.system + messages.prompt);
    try {
      const completion = await Promise.race([
        complete({ ...messages, maxOutputTokens, schema: VERDICT_SCHEMA, signal, deadline }),
        this.#ended,
      ]);
      const outputTokens = completion.isCutOff
        ? maxOutputTokens
        : Math.min(estimateTokens(completion.text), maxOutputTokens);
      this.#bill(completion.usage ?? { inputTokens, outputTokens });
      return completion;
    } catch (error) {
      if (!(error instanceof UnbilledError)) this.#bill({ inputTokens, outputTokens: maxOutputTokens });
      throw error;
    }
  }

  #bill({ inputTokens, outputTokens }: Usage): void {
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
  }
}

function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** No real server cuts a request to fewer tokens than this, so a lower count is taken for a placeholder. */
const FEWEST_TOKENS_KEPT = 1024;
/** Each is a token at the least: a word, a number, or three characters of a script without spaces. */
const WORD = /[\u3040-\u9fff]{1,3}|(?:(?![\u3040-\u9fff])[\p{L}\p{M}\p{N}'’]){1,40}/gu;

/**
 * Whether an endpoint counted fewer tokens than a request can have.
 * Ollama drops what does not fit its context, answers all the same, and shows it in no other way.
 */
function wasTruncated(request: string, countedTokens: number): boolean {
  return countedTokens >= FEWEST_TOKENS_KEPT && countedTokens < (request.match(WORD)?.length ?? 0);
}
