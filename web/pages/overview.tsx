import type { Stats } from '../../src/stats/stats.ts';
import { counted } from '../format.ts';
import { Await, Empty, Panel } from '../parts/basics.tsx';
import { DecisionsByDay } from '../parts/days.tsx';
import { DecisionList, NoDecisions } from '../parts/decision-list.tsx';
import { Headlines } from '../parts/figures.tsx';
import { LatestNights } from '../parts/night-list.tsx';
import { NoRequests, RequestList } from '../parts/request-list.tsx';
import { withQuery } from '../state/address.ts';
import { type Inbox, LIVE_MS, type Page, timeZone, useApi } from '../state/api.ts';

const STATS_MS = 15_000;
const REQUESTS_SHOWN = 3;

export function OverviewPage({ inbox }: { inbox: Inbox }) {
  const stats = useApi<Stats>(withQuery('/stats', { since: '14d', timeZone }), STATS_MS);
  const latest = useApi<Page>('/decisions?limit=10', LIVE_MS);
  return (
    <>
      <header class="spread">
        <h1>Overview</h1>
        <span class="muted">Every project, last 14 days</span>
      </header>
      <dl class="tiles">{stats.data && <Headlines stats={stats.data} />}</dl>
      <LatestNights />
      <div class="columns overview">
        <NeedsYou inbox={inbox} />
        <Panel title="Decisions a day" aside={<a href="/stats">All figures</a>}>
          <Await loaded={stats}>
            {({ days }) =>
              days.length > 0 ? (
                <DecisionsByDay days={days} />
              ) : (
                <Empty title="A quiet fortnight">No decision was made in the last 14 days.</Empty>
              )
            }
          </Await>
        </Panel>
      </div>
      <DecisionList
        title="Latest decisions"
        page={latest}
        empty={<NoDecisions />}
        footer={() => (
          <footer>
            <a href="/decisions">All decisions</a>
          </footer>
        )}
      />
    </>
  );
}

function NeedsYou({ inbox }: { inbox: Inbox }) {
  const open = inbox.data?.approvals ?? [];
  // Oldest first, as in the inbox, so that an arrival moves no row.
  const rows = open.toReversed().slice(0, REQUESTS_SHOWN);
  return (
    <Panel
      title="Needs you"
      aside={open.length > 0 && <a href="/inbox">{counted(open.length, 'request')}</a>}
    >
      <Await loaded={inbox}>
        {() => (rows.length > 0 ? <RequestList rows={rows} open={open} /> : <NoRequests />)}
      </Await>
    </Panel>
  );
}
