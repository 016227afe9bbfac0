import { useState } from 'preact/hooks';
import type { Decision, Outcome } from '../../src/decision/decision.ts';
import { counted, decisionTitle, moment } from '../format.ts';
import { Await, Badge, Empty, Panel, Time } from '../parts/basics.tsx';
import { Chart, type Series } from '../parts/chart.tsx';
import { NewDecisions } from '../parts/decision-list.tsx';
import { WorkBehind } from '../parts/work.tsx';
import { pathTo, withQuery } from '../state/address.ts';
import { LIVE_MS, type Page, useApi } from '../state/api.ts';
import { useSteadyList } from '../state/use-steady-list.ts';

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
      <Await loaded={page}>{(data) => <Turns page={data} session={session} />}</Await>
    </>
  );
}

function Turns({ page, session }: { page: Page; session: string }) {
  const { rows, waiting, reveal } = useSteadyList(page.decisions);
  const oldest = rows.at(-1);
  if (!oldest)
    return (
      <Empty title="This session has no decisions">Check its id, or pick a session from a decision.</Empty>
    );
  const turns = new Map<string, Decision[]>();
  for (const row of rows) turns.set(row.turn ?? row.id, [row, ...(turns.get(row.turn ?? row.id) ?? [])]);
  return (
    <>
      <div class="spread turns-heading">
        <h2 class="muted">{counted(turns.size, 'turn')}, newest first</h2>
        <NewDecisions waiting={waiting} reveal={reveal} />
      </div>
      {[...turns].map(([id, tries]) => (
        <Turn key={id} tries={tries} />
      ))}
      {page.next !== null && <a href={withQuery('/decisions', { session, before: oldest.id })}>Older</a>}
    </>
  );
}

/** A prompt with each decision on it, oldest first. The last one's change is the whole turn's. */
function Turn({ tries }: { tries: Decision[] }) {
  const [isOpen, setOpen] = useState(false);
  const last = tries.at(-1);
  if (!last) return null;
  const title = decisionTitle(last);
  return (
    <section class="panel turn" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="small muted">{tries.length > 1 && `${tries.length} tries`}</span>
      </header>
      <ol class="rows">
        {tries.map(({ id, outcome, reason, enforced, at }) => (
          <li key={id}>
            <a class="try-row" href={pathTo('decisions', id)}>
              <Badge word={outcome} />
              <span class="subject">{enforced ? reason : `not enforced: ${reason}`}</span>
              <Time at={at} />
            </a>
          </li>
        ))}
      </ol>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>Show the work</summary>
        {isOpen && (
          <div class="stack">
            <WorkBehind key={last.id} decision={last} />
          </div>
        )}
      </details>
    </section>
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
