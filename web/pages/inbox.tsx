import { useRef, useState } from 'preact/hooks';
import type { Approval, ApprovalSummary } from '../../src/decision/approval.ts';
import { Await, Empty, Panel } from '../parts/basics.tsx';
import { Request } from '../parts/request.tsx';
import { NoRequests, RequestList } from '../parts/request-list.tsx';
import { pathTo, type Query, withQuery } from '../state/address.ts';
import { type Inbox, LIVE_MS, useApi } from '../state/api.ts';
import { useInboxKeys } from '../state/use-inbox-keys.ts';

const ANSWERED = { show: 'answered' };
const ANSWERED_AT_ONCE = 100;

export function InboxPage({ id, query, inbox }: { id?: string; query: Query; inbox: Inbox }) {
  const isAnswered = query.show === ANSWERED.show;
  return (
    <>
      <div class="spread">
        <h1>Inbox</h1>
        <p class="keys small muted">
          <span>
            <kbd>j</kbd> next
          </span>
          <span>
            <kbd>k</kbd> previous
          </span>
          <span>
            <kbd>a</kbd> <kbd>Enter</kbd> approve
          </span>
          <span>
            <kbd>r</kbd> <kbd>Enter</kbd> reject
          </span>
        </p>
      </div>
      <div class={`split ${id ? 'chosen' : ''}`}>
        {isAnswered ? <Answered id={id} /> : <Open id={id} inbox={inbox} />}
      </div>
    </>
  );
}

function Open({ id, inbox }: { id?: string; inbox: Inbox }) {
  const open = inbox.data?.approvals ?? [];
  // Oldest first, and none leaves, so that an arrival or an answer moves no row.
  const seen = useRef(new Map<string, ApprovalSummary>()).current;
  for (const request of open.toReversed()) seen.set(request.id, request);
  const rows = [...seen.values()];
  const currentId = id || rows[0]?.id;
  const others = open.filter((request) => request.id !== currentId && request.status === 'pending');
  useInboxKeys(neighbours(rows, currentId, {}));

  return (
    <>
      <Panel title="Requests" aside={<Tabs isAnswered={false} />}>
        <Await loaded={inbox}>
          {() =>
            rows.length > 0 ? <RequestList rows={rows} open={open} currentId={currentId} /> : <NoRequests />
          }
        </Await>
      </Panel>
      {currentId && <Current key={currentId} id={currentId} others={others} />}
    </>
  );
}

function Answered({ id }: { id?: string }) {
  const [limit, setLimit] = useState(ANSWERED_AT_ONCE);
  const loaded: Inbox = useApi(`/approvals?answered=${limit}`, LIVE_MS);
  const rows = loaded.data?.approvals ?? [];
  const currentId = id || rows[0]?.id;
  useInboxKeys(neighbours(rows, currentId, ANSWERED));

  return (
    <>
      <Panel title="Requests" aside={<Tabs isAnswered />}>
        <Await loaded={loaded}>
          {() =>
            rows.length > 0 ? (
              <RequestList rows={rows} open={rows} currentId={currentId} query={ANSWERED} />
            ) : (
              <Empty title="Nothing is answered yet">
                A request moves here once it is applied or rejected.
              </Empty>
            )
          }
        </Await>
        {rows.length === limit && (
          <footer>
            <span class="muted">The newest {limit}</span>
            <button type="button" class="quiet" onClick={() => setLimit(limit + ANSWERED_AT_ONCE)}>
              Show more
            </button>
          </footer>
        )}
      </Panel>
      {currentId && <Current key={currentId} id={currentId} others={[]} />}
    </>
  );
}

function Tabs({ isAnswered }: { isAnswered: boolean }) {
  return (
    <nav class="tabs" aria-label="Which requests">
      <a href="/inbox" aria-current={!isAnswered}>
        Open
      </a>
      <a href={withQuery('/inbox', ANSWERED)} aria-current={isAnswered}>
        Answered
      </a>
    </nav>
  );
}

function Current({ id, others }: { id: string; others: ApprovalSummary[] }) {
  const loaded = useApi<Approval>(pathTo('approvals', id), LIVE_MS);
  return (
    <div>
      <Await loaded={loaded}>
        {(request) => <Request request={request} nextId={nextAfter(request, others)?.id} />}
      </Await>
    </div>
  );
}

/** The request that took its place, or else the oldest. */
function nextAfter({ session, phase }: Approval, others: ApprovalSummary[]) {
  return others.find((other) => other.session === session && other.phase === phase) ?? others.at(-1);
}

/** The addresses of the rows around the current one. From a request that is not in the list, the next is its first. */
function neighbours(rows: readonly ApprovalSummary[], currentId: string | undefined, query: Query) {
  const at = rows.findIndex(({ id }) => id === currentId);
  const linkTo = (row?: ApprovalSummary) => row && withQuery(pathTo('inbox', row.id), query);
  return { next: linkTo(rows[at + 1]), previous: linkTo(rows[at - 1]) };
}
