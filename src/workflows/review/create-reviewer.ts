import type { Config } from '../../config/config.ts';
import { qgateHome } from '../../config/home.ts';
import { parseConfig } from '../../config/parse-config.ts';
import type { ReviewSettings } from '../../config/schema/review.ts';
import type { Approval } from '../../decision/approval.ts';
import { findRoot } from '../../git/find-root.ts';
import { startJob, storeUrl } from '../../pipeline/job.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';
import { findRequest, recordApproval, recordRejection } from '../approvals/answer-request.ts';
import { type GivenChecker, splitCheckers } from './checkers/own-checkers.ts';
import { type ModelOption, parseWithModel } from './model-object.ts';
import {
  type AnswerDecision,
  type ReviewAnswerOptions,
  type ReviewRequest,
  reviewAnswer,
} from './review-answer.ts';
import { type ReviseRequest, type Revision, reviseAnswer } from './revise-answer.ts';
import { salvageContext } from './salvage-context.ts';
import { REQUEST_FIELDS, warnInProcess, watchFields } from './unknown-fields.ts';

/** The `review:` section of the configuration, and what only code can give. No configuration file is read. */
export interface ReviewerOptions extends Omit<ReviewSettings, 'checkers' | 'model'> {
  /** Your own checks of every answer: checkers, their functions, or entries as in the configuration. */
  checkers?: readonly GivenChecker[];
  model?: ModelOption;
  mode?: Config['mode'];
  audit?: Config['audit'];
  /** `memory` touches no file. The default is the store in `$QGATE_HOME`, which other processes share. */
  store?: 'memory' | 'sqlite' | `postgres${string}`;
  /** Told of each decision once it is made. It cannot affect it. */
  onDecision?: (decision: AnswerDecision) => unknown;
}

export interface Reviewer {
  review(request: ReviewRequest & { signal?: AbortSignal }): Promise<AnswerDecision>;
  /**
   * Gets an answer from your model, reviews it, and asks again with the criticism, up to a cap.
   *
   * @example
   * const { outcome, answer } = await reviewer.revise({ prompt, generate: (followUp) => chat([...messages, ...followUp]) });
   */
  revise(request: ReviseRequest): Promise<Revision>;
  /** The open requests, newest first. */
  approvals(): Promise<Approval[]>;
  approve(id: string, note?: string): Promise<Approval>;
  reject(id: string, note?: string): Promise<Approval>;
  close(): Promise<void>;
}

/**
 * Reviews answers inside your own program, as `qgate review` does.
 *
 * @example
 * const reviewer = createReviewer({ store: 'memory', preset: 'initial' });
 * const { outcome, text } = await reviewer.review({ prompt, answer, session: 'chat-1' });
 */
export function createReviewer({
  store: place,
  onDecision,
  mode,
  audit,
  checkers: givenCheckers,
  model: modelOption,
  ...review
}: ReviewerOptions = {}): Reviewer {
  const { entries, own: checkers } = splitCheckers(givenCheckers);
  const config = parseWithModel(modelOption, (model) => {
    const settings = {
      mode,
      audit,
      review: { ...review, model, checkers: entries },
      store: place === 'memory' ? undefined : place,
    };
    return parseConfig([{ path: 'createReviewer', text: JSON.stringify(settings) }]);
  });
  const cwd = process.cwd();
  const project = { root: findRoot(cwd), folder: cwd, sources: [] };
  const home = place === 'memory' ? null : qgateHome();
  const url = home === null ? undefined : storeUrl(config.store ?? process.env.QGATE_STORE);

  let opening: Promise<Store> | undefined;
  const open = async () => {
    opening ??= import('../../store/store.ts').then(({ openStore }) => openStore(home, async () => url));
    return opening.catch((error) => {
      opening = undefined;
      throw error;
    });
  };
  const announce = async (decision: AnswerDecision) => onDecision?.(structuredClone(decision));
  const answer = (record: typeof recordApproval) => async (id: string, note?: string) => {
    const store = await open();
    return record(store, await findRequest(store, id), note);
  };

  const warnOfUnknown = watchFields(warnInProcess);
  let hasWarnedOfContext = false;
  const decide = async (
    request: ReviewRequest,
    signal: AbortSignal | undefined,
    options: ReviewAnswerOptions,
  ) => {
    const job = startJob({ cwd, signal, project, config, checkers, store: await open() });
    const decision = await reviewAnswer(job, request, options);
    if (onDecision) announce(decision).catch(() => {});
    return decision;
  };

  return {
    async review(request) {
      warnOfUnknown(request, [...REQUEST_FIELDS, 'signal']);
      // What `runAgent` returns is a `String` object.
      const answer = request?.answer?.valueOf() ?? request?.answer;
      const { context, unread } = salvageContext({ ...request });
      if (!hasWarnedOfContext) for (const { text } of unread.notes) warnInProcess(text);
      hasWarnedOfContext ||= unread.notes.length > 0;
      const { sources, history } = context;
      return decide({ ...request, answer, sources, history }, request?.signal, { unread });
    },
    async revise(request) {
      warnOfUnknown(request, [...REQUEST_FIELDS, 'signal', 'generate', 'maxRevisions', 'reviseOn']);
      return reviseAnswer((each) => decide(each, request.signal, { hasOwnCap: true }), { ...request });
    },
    approvals: async () => (await open()).approvals.list({ statuses: OPEN }),
    approve: answer(recordApproval),
    reject: answer(recordRejection),
    async close() {
      const store = await opening;
      opening = undefined;
      await store?.close();
    },
  };
}
