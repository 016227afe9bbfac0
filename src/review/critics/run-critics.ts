import type { Check, Issue } from '../../decision/decision.ts';
import type { Complete, Usage } from '../../models/completion.ts';
import { describeDuration, LONGEST_TIMER_MS } from '../../util/time.ts';
import { combineOpinions, type Opinion } from './combine-opinions.ts';
import type { Critic, CritiqueRequest } from './critics.ts';
import { Panel, SPARE_CALLS } from './panel.ts';
import { findTooLong, MAX_FINDINGS_BYTES, sectionsOf, writeMessages } from './write-messages.ts';

export type { Critic, CritiqueRequest };

/** A model that cannot take this much is not worth asking. */
const MIN_CHARACTERS = 500;
/** For the chat template, the schema, and the sentences added to a repeated call. */
const OVERHEAD_TOKENS = 700;

export interface Critique {
  /** One for each critic. No reason quotes the answer or a critic. */
  checks: Check[];
  issues: Issue[];
  /** The mean, from 0 to 100; null if every critic failed. */
  score: number | null;
  /** Why the work cannot count as checked. */
  gaps: string[];
  hadErrors: boolean;
  /** Estimated for a call that reported none but may have been billed. */
  usage: Usage;
}

/** Never rejects, and ends at the deadline even if `complete` ignores its signal. */
export async function runCritics(
  request: CritiqueRequest,
  { complete, timeoutMs, signal }: { complete: Complete; timeoutMs: number; signal?: AbortSignal },
): Promise<Critique> {
  const ending = new AbortController();
  const timeOut = () => ending.abort(`no reply within ${describeDuration(timeoutMs)}`);
  const cancel = () => ending.abort('the review was cancelled');
  const timer = setTimeout(timeOut, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();

  const panel = new Panel(request, { complete, signal: ending.signal, deadline: Date.now() + timeoutMs });
  const first = await Promise.all(request.critics.map((critic) => firstRound(panel, request, critic)));
  const opinions = request.reflect ? await secondRound(panel, first) : first;
  clearTimeout(timer);
  signal?.removeEventListener('abort', cancel);

  return {
    ...combineOpinions(opinions),
    gaps: findGaps(request, opinions),
    hadErrors: opinions.some(
      ({ reply, secondRoundCause }) => 'cause' in reply || secondRoundCause !== undefined,
    ),
    usage: panel.usage,
  };
}

/** The most tokens that `runCritics` can use. Bytes stand in for tokens, as no token is shorter than a byte. */
export function mostUsage(request: CritiqueRequest): Usage {
  const { critics, reflect, maxCharacters, maxOutputTokens } = request;
  const sizes = critics.map((critic) => {
    const { system, prompt } = writeMessages(request, critic, {
      maxCharacters,
      ...(reflect && { findings: [] }),
    });
    return Buffer.byteLength(system + prompt);
  });
  const calls = critics.length * (reflect ? 2 : 1) + SPARE_CALLS;
  const callsWithFindings = reflect ? critics.length + SPARE_CALLS : 0;
  return {
    inputTokens: calls * (Math.max(0, ...sizes) + OVERHEAD_TOKENS) + callsWithFindings * MAX_FINDINGS_BYTES,
    outputTokens: calls * maxOutputTokens,
  };
}

async function firstRound(panel: Panel, request: CritiqueRequest, critic: Critic): Promise<Opinion> {
  const start = performance.now();
  const longest = Math.max(...sectionsOf(request).map(([, text]) => text.length));
  let maxCharacters = Math.min(request.maxCharacters, longest);
  let reply = await panel.ask(critic, { maxCharacters });
  while (reply.isTooLong && maxCharacters >= 2 * MIN_CHARACTERS) {
    maxCharacters = Math.floor(maxCharacters / 2);
    reply = await panel.ask(critic, { maxCharacters });
  }
  return { critic, reply, maxCharacters, durationMs: performance.now() - start };
}

function secondRound(panel: Panel, opinions: readonly Opinion[]): Promise<Opinion[]> {
  const { issues } = combineOpinions(opinions);
  const start = performance.now();
  return Promise.all(
    opinions.map(async (opinion) => {
      const { critic, reply: first, maxCharacters } = opinion;
      if ('cause' in first) return opinion;
      // The critic's own issues come first, in case the list is cut short.
      const findings = [...first.verdict.issues, ...issues.filter(({ source }) => source !== critic.name)];
      const reply = await panel.ask(critic, { maxCharacters, findings });
      const durationMs = opinion.durationMs + performance.now() - start;
      return {
        ...opinion,
        durationMs,
        ...('cause' in reply ? { secondRoundCause: reply.cause } : { reply }),
      };
    }),
  );
}

function findGaps(request: CritiqueRequest, opinions: readonly Opinion[]): string[] {
  const answered = opinions.filter(({ reply }) => 'verdict' in reply);
  if (answered.length === 0) {
    const causes = new Set(opinions.flatMap(({ reply }) => ('cause' in reply ? reply.cause : [])));
    return [`every critic failed: ${[...causes].join('; ')}`];
  }
  const read = Math.min(...answered.map(({ maxCharacters }) => maxCharacters));
  const cut = findTooLong(request, read);
  if (!cut) return [];
  const owner = cut.name === 'sources' ? "sources'" : `${cut.name}'s`;
  return [`the critics read only ${read} of the ${owner} ${cut.length} characters`];
}
