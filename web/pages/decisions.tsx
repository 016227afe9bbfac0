import { DECISION_KINDS, OUTCOMES } from '../../src/decision/decision.ts';
import { Empty } from '../parts/basics.tsx';
import { DecisionList, NoDecisions } from '../parts/decision-list.tsx';
import { Filters } from '../parts/filters.tsx';
import { type Query, withQuery } from '../state/address.ts';
import { LIVE_MS, type Page, useApi } from '../state/api.ts';

export function DecisionsPage({
  query: { outcome, kind, project, session, since, until, before },
}: {
  query: Query;
}) {
  const filter = { outcome, kind, project, session, since, until };
  const pageFrom = (before: Query[string]) => withQuery('/decisions', { ...filter, before });
  const page = useApi<Page>(pageFrom(before), LIVE_MS);
  const isNarrowed = pageFrom(before) !== '/decisions';

  return (
    <>
      <header class="spread">
        <h1>Decisions</h1>
        {isNarrowed && <a href="/decisions">Clear filters</a>}
      </header>
      <Filters path="/decisions" query={filter} choices={{ outcome: OUTCOMES, kind: DECISION_KINDS }} />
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
            {hasOlder ? (
              <a href={pageFrom(last.id)} onClick={() => scrollTo(0, 0)}>
                Older
              </a>
            ) : (
              <span class="muted">That is all.</span>
            )}
          </footer>
        )}
      />
    </>
  );
}
