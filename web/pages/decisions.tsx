import { DECISION_KINDS, OUTCOMES } from '../../src/decision/decision.ts';
import { Empty } from '../parts/basics.tsx';
import { DecisionList, NoDecisions } from '../parts/decision-list.tsx';
import { Filters } from '../parts/filters.tsx';
import { type Query, withQuery } from '../state/address.ts';
import { LIVE_MS, type Page, timeZone, useApi } from '../state/api.ts';

/** A search may read the whole log, so it is repeated less often. */
const SEARCH_MS = 30_000;

export function DecisionsPage({
  query: { search, outcome, kind, project, session, since, until, before },
}: {
  query: Query;
}) {
  const filter = { search, outcome, kind, project, session, since, until };
  const pageFrom = (before: Query[string]) => withQuery('/decisions', { ...filter, before });
  const page = useApi<Page>(
    withQuery('/decisions', { ...filter, before, timeZone }),
    search ? SEARCH_MS : LIVE_MS,
  );
  const isNarrowed = pageFrom(before) !== '/decisions';

  return (
    <>
      <header class="spread">
        <h1>Decisions</h1>
        {isNarrowed && <a href="/decisions">Clear filters</a>}
      </header>
      <Filters
        path="/decisions"
        query={filter}
        choices={{ outcome: OUTCOMES, kind: DECISION_KINDS }}
        hasSearch
      />
      <DecisionList
        key={pageFrom(before)}
        title={before ? 'Older decisions' : 'Newest first'}
        page={page}
        empty={
          isNarrowed ? (
            <Empty title="No decision matches">Widen the filters, or clear them.</Empty>
          ) : (
            <NoDecisions />
          )
        }
        footer={(last, hasOlder) => (
          <footer>
            <span>{before && <a href={pageFrom(null)}>Newest</a>}</span>
            {hasOlder ? <a href={pageFrom(last.id)}>Older</a> : <span class="muted">That is all.</span>}
          </footer>
        )}
      />
    </>
  );
}
