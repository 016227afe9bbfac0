import type { Decision, Outcome } from '../../src/decision/decision.ts';
import { counted, moment } from '../format.ts';
import { Empty, Panel } from '../parts/basics.tsx';
import { Chart, type Series } from '../parts/chart.tsx';
import { DecisionList } from '../parts/decision-list.tsx';
import { withQuery } from '../state/address.ts';
import { LIVE_MS, type Page, useApi } from '../state/api.ts';

const MARKS: { label: string; colour: string; outcomes: Outcome[] }[] = [
  { label: 'accepted', colour: 'green', outcomes: ['pass', 'suggest'] },
  { label: 'blocked', colour: 'red', outcomes: ['block'] },
  { label: 'other', colour: 'amber', outcomes: ['approval', 'released', 'unverified'] },
];

export function SessionPage({ session }: { session: string }) {
  const page = useApi<Page>(withQuery('/decisions', { session, limit: '200' }), LIVE_MS);
  const scored = page.data?.decisions.filter(({ score }) => score !== null).reverse() ?? [];
  return (
    <>
      <header class="spread">
        <h1>Session {session}</h1>
        <a href={withQuery('/stats', { session, since: 'all' })}>Its figures</a>
      </header>
      {scored.length > 0 && (
        <Panel title="Scores, in order">
          <Timeline decisions={scored} />
        </Panel>
      )}
      <DecisionList
        title="Decisions"
        page={page}
        empty={
          <Empty title="This session has no decisions">
            Check its id, or pick a session from a decision.
          </Empty>
        }
        footer={(last, hasOlder) =>
          hasOlder && (
            <footer>
              <a href={withQuery('/decisions', { session, before: last.id })}>Older</a>
            </footer>
          )
        }
      />
    </>
  );
}

function Timeline({ decisions }: { decisions: Decision[] }) {
  const scores = decisions.map(({ score }) => score);
  const marks = MARKS.map(
    ({ outcomes, ...mark }): Series => ({
      ...mark,
      shape: 'dots',
      values: decisions.map(({ outcome, score }) => (outcomes.includes(outcome) ? score : null)),
    }),
  );
  return (
    <Chart
      summary={`${counted(scores.length, 'score')}, oldest first: ${scores.join(', ')}`}
      labels={decisions.map(({ at }) => moment(at))}
      most={100}
      series={[{ label: 'score', colour: 'bar', shape: 'line', values: scores }, ...marks]}
    />
  );
}
