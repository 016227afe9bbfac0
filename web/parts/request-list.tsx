import type { ApprovalSummary } from '../../src/decision/approval.ts';
import { describeStanding, inReadingOrder } from '../../src/decision/read-request.ts';
import type { TitledRequest } from '../../src/workflows/approvals/request-work.ts';
import { counted, projectName, requestTitle } from '../format.ts';
import { pathTo, type Query, withQuery } from '../state/address.ts';
import { LIVE_MS, useApi } from '../state/api.ts';
import { Badge, Empty, Time } from './basics.tsx';

interface Props {
  rows: readonly TitledRequest[];
  /** The rows as they are now. One that is no longer among these stays in its place, marked as closed. */
  open: readonly ApprovalSummary[];
  currentId?: string;
  /** Goes into the link of each row. */
  query?: Query;
}

export function RequestList({ rows, open, currentId, query = {} }: Props) {
  const openIds = new Set(open.map(({ id }) => id));
  return (
    <ol class="rows">
      {rows.map((request) => (
        <li key={request.id}>
          <a
            class="card-row"
            href={withQuery(pathTo('inbox', request.id), query)}
            aria-current={request.id === currentId}
          >
            <span class="spread">
              <strong>{requestTitle(request)}</strong>
              {openIds.has(request.id) ? <Status {...request} /> : <Badge word="closed" />}
            </span>
            <span class="muted">{gistOf(request)}</span>
            <span class="spread small muted">
              <span>
                {projectName(request.project)} ·{' '}
                {request.commit
                  ? `commit ${request.commit.slice(0, 10)}`
                  : counted(inReadingOrder(request.issues).length, 'issue')}
              </span>
              <Time at={request.at} />
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}

function gistOf({ failure, note, issues, reason }: ApprovalSummary): string {
  return failure?.reason ?? (note ? `Note: ${note}` : (inReadingOrder(issues)[0]?.message ?? reason));
}

export function Status({ status, failure }: Pick<ApprovalSummary, 'status' | 'failure'>) {
  if (failure) return <Badge word="cannot apply" tone="fail" />;
  return <Badge word={status === 'consented' ? 'to apply' : status} tone={status} />;
}

/** How a decision's request stands, or how it ended. */
export function RequestStanding({ id }: { id: string }) {
  const request = useApi<ApprovalSummary>(pathTo('approvals', id), LIVE_MS).data;
  if (!request) return null;
  const { status, failure, note } = request;
  return (
    <div class={`notice ${failure ? 'fail' : status}`}>
      <p class="spread">
        <span>Its request {describeStanding(request)}.</span>
        <a href={pathTo('inbox', id)}>Open in the inbox</a>
      </p>
      {note && <p>Note: {note}</p>}
    </div>
  );
}

export function NoRequests() {
  return (
    <Empty title="Nothing needs you">
      A request arrives when an agent weakens a check, or an answer has issues that a person should weigh. No
      agent waits for it.
    </Empty>
  );
}
