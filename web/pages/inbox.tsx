import { useRef } from 'preact/hooks';
import type { Approval } from '../../src/decision/approval.ts';
import { Await, Panel } from '../parts/basics.tsx';
import { Request } from '../parts/request.tsx';
import { NoRequests, RequestList } from '../parts/request-list.tsx';
import { type Inbox, LIVE_MS, type OpenRequest, useApi } from '../state/api.ts';

export function InboxPage({ id, inbox }: { id?: string; inbox: Inbox }) {
  const open = inbox.data?.approvals ?? [];
  // Oldest first, and none leaves, so that an arrival or an answer moves no row.
  const seen = useRef(new Map<string, OpenRequest>()).current;
  for (const request of open.toReversed()) seen.set(request.id, request);
  const rows = [...seen.values()];
  const currentId = id || rows[0]?.id;
  const nextId = open.findLast((request) => request.id !== currentId && request.status === 'pending')?.id;

  return (
    <>
      <h1>Inbox</h1>
      <div class={`split ${id ? 'chosen' : ''}`}>
        <Panel title="Requests" aside={<span class="small muted">Oldest first</span>}>
          <Await loaded={inbox}>
            {() =>
              rows.length > 0 ? <RequestList rows={rows} open={open} currentId={currentId} /> : <NoRequests />
            }
          </Await>
        </Panel>
        {currentId && <Current key={currentId} id={currentId} nextId={nextId} />}
      </div>
    </>
  );
}

function Current({ id, nextId }: { id: string; nextId?: string }) {
  const loaded = useApi<Approval>(`/approvals/${id}`, LIVE_MS);
  return (
    <div>
      <Await loaded={loaded}>{(request) => <Request request={request} nextId={nextId} />}</Await>
    </div>
  );
}
