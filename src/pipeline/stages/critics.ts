import { setTimeout as sleep } from 'node:timers/promises';
import { isAgentName } from '../../config/agent.ts';
import { combine, type Evidence, NO_EVIDENCE, type TestedChange } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { digest } from '../../git/fingerprint.ts';
import { patchBetween } from '../../git/trees.ts';
import type { Usage } from '../../models/completion.ts';
import { classify } from '../../review/classify/classify.ts';
import { applyRequirements } from '../../review/critics/apply-requirements.ts';
import { criticsFor, gapsWithoutCritics } from '../../review/critics/critics.ts';
import type { Critique, CritiqueRequest } from '../../review/critics/run-critics.ts';
import { mostUsage, runCritics } from '../../review/critics/run-critics.ts';
import { findTooLong } from '../../review/critics/write-messages.ts';
import { budgetFor, policyFor } from '../../review/review-policy.ts';
import { completionFor, type Model } from '../completion-for.ts';
import type { Job } from '../job.ts';
import type { Change } from '../plan.ts';

const DEFAULTS = { timeout: 2 * 60_000, maxCharacters: 100_000, maxOutputTokens: 2000 };
/** Dollars for a million tokens of a mid-sized hosted model. */
const ESTIMATED_PRICE = { input: 3, output: 15 };
/** A subscription has no price for a call. */
const NO_PRICE = { input: 0, output: 0 };
const POLL_MS = 100;

type Reviewed = Omit<CritiqueRequest, 'critics' | 'maxCharacters' | 'maxOutputTokens'>;

/** What the critics found, or else the limit of the budget that their review would have exceeded, and the gaps that this leaves. */
export type Consultation = { evidence: Evidence } | { spent: string; gaps: string[] };

/** Has the critics review a piece of work, within the budget, unless they already have. */
export async function consultCritics(
  job: Job,
  model: Model,
  session: string,
  work: Reviewed,
): Promise<Consultation> {
  const usualPrice = isAgentName(model.provider) ? NO_PRICE : ESTIMATED_PRICE;
  const { timeout, maxCharacters, maxOutputTokens, price = usualPrice } = { ...DEFAULTS, ...model };
  const { review } = job.config;
  const critics = criticsFor(review, work);
  const request = { ...work, critics, maxCharacters, maxOutputTokens };
  const usdFor = ({ inputTokens, outputTokens }: Usage) =>
    (inputTokens * price.input + outputTokens * price.output) / 1e6;

  const { ledger } = job.store;
  const budget = budgetFor(job.config);
  const deadlineMs = Date.now() + timeout;
  const { provider, baseUrl, name, temperature, reasoningEffort } = model;
  const key = digest(JSON.stringify([provider, baseUrl, name, { ...request, temperature, reasoningEffort }]));
  const claim = { id: newId(), session, key, usd: usdFor(mostUsage(request)), busyUntilMs: deadlineMs };

  const reserve = () => ledger.reserve(claim, budget).catch(() => ({ kind: 'unmetered' }) as const);
  let reservation = await reserve();
  while (reservation.kind === 'underway' && Date.now() < deadlineMs && !job.signal?.aborted) {
    await sleep(POLL_MS);
    reservation = await reserve();
  }

  const { scoreThreshold } = policyFor(job.config, work.taskType);
  const requirements = { critics, scoreThreshold, requireCritics: review?.requireCritics };
  switch (reservation.kind) {
    case 'unmetered':
      return overBudget(job, request, 'the store that keeps it cannot be reached');
    case 'refused':
      return overBudget(job, request, `review.budget.${reservation.limit} is ${budget[reservation.limit]}`);
    case 'underway':
      return {
        evidence: toEvidence(
          { ...UNFINISHED, gaps: ['another review of the same work did not finish in time'] },
          null,
        ),
      };
    case 'known': {
      const critique = JSON.parse(reservation.critique) as Critique;
      const checks = critique.checks.map((check) => ({ ...check, cached: true, durationMs: 0 }));
      return { evidence: applyRequirements(toEvidence({ ...critique, checks }, null), requirements) };
    }
    case 'reserved': {
      const call = {
        complete: completionFor(model),
        timeoutMs: Math.max(1, deadlineMs - Date.now()),
        signal: job.signal,
      };
      const critique = await runCritics(request, call);
      const usd = usdFor(critique.usage);
      const isUnused = critique.score === null && critique.usage.inputTokens === 0;
      const settling = isUnused
        ? ledger.refund(claim.id)
        : ledger.settle(claim.id, usd, critique.hadErrors ? null : JSON.stringify(critique));
      // If the store has gone meanwhile, the reservation stands, which errs on the side of the budget.
      await settling.catch(() => {});
      const cost = { usd, estimated: price === ESTIMATED_PRICE };
      return { evidence: applyRequirements(toEvidence(critique, cost), requirements) };
    }
  }
}

function overBudget(job: Job, request: CritiqueRequest, spent: string): Consultation {
  // Such work cannot pass with critics, and its own size may be what the budget has no room for.
  const cut = findTooLong(request, request.maxCharacters)?.name;
  const gaps = [
    ...(cut ? [`the ${cut} ${cut === 'sources' ? 'are' : 'is'} longer than review.model.maxCharacters`] : []),
    ...gapsWithoutCritics(job.config.review, request, `the budget does not allow this review (${spent})`),
  ];
  return { spent, gaps };
}

const UNFINISHED = { checks: [], issues: [], score: null, hadErrors: true };

function toEvidence(
  critique: Omit<Critique, 'usage'>,
  cost: { usd: number; estimated: boolean } | null,
): Evidence {
  const { checks, issues, gaps, score, hadErrors } = critique;
  return {
    ...NO_EVIDENCE,
    checks,
    issues: issues.map((issue) => ({ ...issue, rule: 'critic' })),
    gaps,
    grade: score === null ? undefined : { score, by: 'critics' },
    review: { reviewer: 'critics', degraded: hadErrors ? 'model-error' : null, cost },
  };
}

/** All that git shows of a file with a NUL or a `-diff` attribute. A deleted one leaves nothing to read. */
const BINARY_FILE = /^Binary files .+ and "?b\/(.+?)"? differ$/gm;
const MEDIA = /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|wav|ogg|pdf)$/i;

/** Has the critics review a change. No heuristic can stand in for them, so without them it is unverified. */
export async function reviewDiff(
  job: Job,
  change: Change,
  { base, tree }: TestedChange,
  facts: readonly string[] = [],
): Promise<Partial<Evidence>> {
  const { workspace, task = '', approved } = change;
  const evidence = await consultOnDiff(job, task, patchBetween(workspace.worktree, base, tree), facts);
  // A person who was told that the critics could not read this diff, and approved it, has taken their place.
  // The request holds that gap only as words, as it has since version 0.1.0, so the words are compared.
  const gaps = evidence.gaps?.filter((gap) => !approved?.reason.includes(gap));
  if (gaps?.length === evidence.gaps?.length) return evidence;
  return { ...evidence, gaps, passReason: 'the gates passed, and a person stood in for the critics' };
}

async function consultOnDiff(
  job: Job,
  task: string,
  diff: string,
  facts: readonly string[],
): Promise<Partial<Evidence>> {
  const model = job.config.review?.model;
  if (!model) return { gaps: ['review.diff is on, but no review.model is configured'] };

  const { language } = classify(task);
  const work = {
    subject: 'diff',
    prompt: task,
    answer: diff,
    language,
    taskType: 'GENERAL',
    reflect: false,
    ...(facts.length > 0 && { facts: facts.join('\n\n') }),
  } as const;
  const consultation = await consultCritics(job, model, job.id, work);
  if ('evidence' in consultation) return combine(consultation.evidence, { gaps: unreadFiles(diff) });
  return {
    gaps: [`the budget does not allow a review of the diff (${consultation.spent})`],
    review: { reviewer: 'none', degraded: 'budget', cost: null },
  };
}

/** Nobody expects a critic to read a picture, but code that git takes for binary has gone unreviewed. */
function unreadFiles(diff: string): string[] {
  const paths = Array.from(diff.matchAll(BINARY_FILE), ([, path = '']) => path);
  const [first, ...others] = paths.filter((path) => !MEDIA.test(path));
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return [`the critics could not read what git treats as binary: ${first}${more}`];
}
