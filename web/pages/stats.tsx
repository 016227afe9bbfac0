import type { GateStats, OutcomeStats, Rate, Stats } from '../../src/stats/stats.ts';
import { dollars, duration, fraction, number, percent, projectName, words } from '../format.ts';
import { Await, Empty, Panel } from '../parts/basics.tsx';
import { DayTable, DecisionsByDay, ScoreByDay } from '../parts/days.tsx';
import { Bars, Headlines, Table, Tile } from '../parts/figures.tsx';
import { Filters } from '../parts/filters.tsx';
import { type Query, withQuery } from '../state/address.ts';
import { timeZone, useApi } from '../state/api.ts';

const BAND_TONES: Record<string, string> = { '80-100': 'pass', '60-79': 'approval', '0-59': 'block' };

export function StatsPage({ query }: { query: Query }) {
  const filter = {
    project: query.project ?? undefined,
    session: query.session ?? undefined,
    since: query.since ?? '30d',
    until: query.until,
  };
  const loaded = useApi<Stats>(
    withQuery('/stats', { ...filter, timeZone, since: filter.since === 'all' ? null : filter.since }),
  );
  return (
    <>
      <h1>Stats</h1>
      <Filters path="/stats" query={filter} allTime="all" />
      <Await loaded={loaded}>
        {(stats) =>
          stats.decisions === 0 ? (
            <div class="panel">
              <Empty title="No decisions to count">
                Choose a longer period, or load an audit file with <code>qgate log --import</code>.
              </Empty>
            </div>
          ) : (
            <>
              <dl class="tiles">
                <Headlines stats={stats} />
              </dl>
              <div class="columns">
                <Panel title="Decisions a day">
                  <DecisionsByDay days={stats.days} />
                </Panel>
                <Panel title="Mean score">
                  <ScoreByDay days={stats.days} />
                </Panel>
              </div>
              <details class="panel">
                <summary>The days as a table, in {stats.timeZone.replaceAll('_', ' ')} time</summary>
                <DayTable days={stats.days} project={filter.project} session={filter.session} />
              </details>
              <Shares stats={stats} />
              <dl class="tiles">
                <Sidelines stats={stats} />
              </dl>
              <Gates gates={stats.gates} />
            </>
          )
        }
      </Await>
    </>
  );
}

function Shares({
  stats: { enforced, observed, scores, blocksByBand, classes, approvals, labels },
}: {
  stats: Stats;
}) {
  const byClass = Object.fromEntries(Object.entries(classes).map(([name, rate]) => [words(name), rate]));
  const byPhase = approvals.byPhase.map(({ phase, asked, pending, approved, rejected, uptake }) => [
    phase ?? 'no phase',
    ...[asked, pending, approved, rejected].map(number),
    percent(uptake),
  ]);
  return (
    <div class="columns">
      {enforced.decisions > 0 && (
        <Panel title="Outcomes">
          <Bars rates={sharesOf(enforced)} tone={(name) => name} />
        </Panel>
      )}
      {observed.decisions > 0 && (
        <Panel title="Outcomes, not enforced">
          <Bars rates={sharesOf(observed)} tone={(name) => name} />
        </Panel>
      )}
      {enforced.decisions > 0 && (
        <Panel title="Blocks by score">
          <Bars rates={blocksByBand} tone={() => 'block'} />
        </Panel>
      )}
      <Panel title="Scores">
        <Bars rates={scores.bands} tone={(band) => BAND_TONES[band] ?? ''} />
      </Panel>
      <Panel title="Classes of prompt">
        <Bars rates={byClass} tone={() => 'suggest'} />
      </Panel>
      <Panel title="Approvals by phase">
        <Table
          columns={['Phase', 'Asked', 'Open', 'Yes', 'No', 'Uptake']}
          rows={byPhase}
          empty="Nobody was asked."
        />
      </Panel>
      <Panel title="Labels">
        <Table
          columns={['Outcome', 'Good work', 'Bad work']}
          rows={labels.byOutcome.map(({ outcome, good, bad }) => [outcome, number(good), number(bad)])}
          empty="Nothing is labelled. Open a decision to say whether its work was good."
        />
      </Panel>
    </div>
  );
}

function sharesOf({ outcomes, decisions: of }: OutcomeStats): Record<string, Rate> {
  return Object.fromEntries(
    Object.entries(outcomes).map(([name, count]) => [name, { count, of, rate: count / of }]),
  );
}

function Sidelines({
  stats: { labels, scores, approvals, degradedSessions, queries, spend },
}: {
  stats: Stats;
}) {
  const { any, budget, modelError } = degradedSessions;
  const { precision } = labels;
  return (
    <>
      <Tile
        name="Precision of blocks"
        value={percent(precision)}
        detail={precision.of > 0 ? `${fraction(precision)} labelled` : 'label blocks to see it'}
      />
      <Tile
        name="Low scores blocked"
        value={percent(scores.lowBlocked)}
        detail={`${fraction(scores.lowBlocked)} under 60`}
      />
      <Tile name="Approval uptake" value={percent(approvals.uptake)} detail={fraction(approvals.uptake)} />
      <Tile
        name="Degraded sessions"
        value={percent(any)}
        detail={`${number(budget.count)} budget, ${number(modelError.count)} model`}
      />
      <Tile name="Queries" value={number(queries)} detail="left out of rates" />
      <Tile name="Estimated spend" value={dollars(spend.estimatedUsd)} detail="models with no price" />
    </>
  );
}

function Gates({ gates }: Pick<Stats, 'gates'>) {
  const panel = (
    title: string,
    worst: GateStats[],
    column: string,
    figure: (gate: GateStats) => string,
    empty: string,
  ) => (
    <Panel title={title}>
      <Table
        columns={['Gate', 'Runs', column]}
        rows={worst.map((gate) => [
          <>
            {gate.name} <span class="muted">{projectName(gate.project)}</span>
          </>,
          number(gate.runs),
          figure(gate),
        ])}
        empty={empty}
      />
    </Panel>
  );
  return (
    <div class="columns thirds">
      {panel('Slowest gates', gates.slowest, 'Mean', ({ meanMs }) => duration(meanMs), 'No gate ran.')}
      {panel('Reddest gates', gates.reddest, 'Red', ({ red }) => percent(red), 'No gate was red.')}
      {panel(
        'Flakiest gates',
        gates.flakiest,
        'Flaky',
        ({ flaky }) => percent(flaky),
        'No gate needed a retry.',
      )}
    </div>
  );
}
