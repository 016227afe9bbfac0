import type { Project } from '../../config/locate.ts';
import type { Approval, ApprovalSummary } from '../../decision/approval.ts';
import { type ChangeDiff, totalOf } from '../../decision/change-diff.ts';
import { unpackChange } from '../../decision/read-request.ts';
import { keptWork } from '../../pipeline/kept-work.ts';
import { listKnownRepositories } from '../../pipeline/known-repositories.ts';
import type { Store } from '../../store/store.ts';
import { headline } from '../../util/headline.ts';
import { changeOf, locateAttempt } from '../history/machine-attempts.ts';
import { workOf } from '../history/work.ts';

/** What a request is about, as far as it can still be told. */
export interface RequestWork {
  prompt?: string;
  answer?: string;
  change: ChangeDiff | null;
}

/** A request as a list shows it. */
export interface TitledRequest extends ApprovalSummary {
  /** The start of the prompt of the turn that asked. */
  title?: string;
}

export function titledRequest<Request extends ApprovalSummary>(store: Store, request: Request) {
  const prompt = request.task === null ? keptWork(store).get(request.id)?.prompt : undefined;
  return { ...request, title: prompt && headline(prompt) };
}

/** A closed request has dropped its diff, which then comes from its attempt or from the record of its turn. */
export async function workOfRequest(store: Store, here: Project, request: Approval): Promise<RequestWork> {
  const [decision] = await store.decisions.findByPrefix(request.id);
  const kept = keptWork(store).get(request.id);
  const { prompt, answer } = { ...decision?.texts, ...kept };
  const known = await listKnownRepositories(store, here);
  const found = locateAttempt(known, request.attempt);
  const change =
    unpackChange(request) ?? (found ? changeOf(found.repository, found.attempt, request.issues) : null);
  if (change || !decision || !kept || request.textKind !== 'diff') return { prompt, answer, change };
  const files = workOf(store, known, decision).changes.flatMap(({ diff }) => diff?.files ?? []);
  return { prompt, answer, change: files.length > 0 ? totalOf(files) : null };
}
