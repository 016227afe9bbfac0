import type { Decision } from '../../src/decision/decision.ts';
import { decisionTitle, dollars, duration, words } from '../format.ts';
import { Await, Badge, Facts, SessionLink, Time } from '../parts/basics.tsx';
import { LabelButtons } from '../parts/label-buttons.tsx';
import { RequestStanding } from '../parts/request-list.tsx';
import { Notes, WorkBehind } from '../parts/work.tsx';
import { pathTo } from '../state/address.ts';
import { useApi } from '../state/api.ts';

const DEGRADED = { budget: 'the budget was spent or unavailable', 'model-error': 'a model failed' };

export function DecisionPage({ id }: { id: string }) {
  return (
    <Await loaded={useApi<Decision>(`/decisions/${id}`)}>
      {(decision) => (
        <>
          <div class="panel padded stack">
            <div class="spread">
              <h1 class="headline">{decisionTitle(decision)}</h1>
              <Badge word={decision.outcome} />
            </div>
            <p>{decision.reason}</p>
            <Facts facts={factsOf(decision)} />
            {decision.approval && <RequestStanding id={decision.approval} />}
            <Notes decision={decision} />
            <LabelButtons decision={decision} />
          </div>
          <WorkBehind decision={decision} />
        </>
      )}
    </Await>
  );
}

function factsOf(decision: Decision) {
  const {
    id,
    at,
    kind,
    score,
    project,
    session,
    phase,
    taskType,
    reviewer,
    degraded,
    cost,
    commit,
    attempt,
  } = decision;
  return {
    Score: score !== null && `${score} of 100`,
    Made: <Time at={at} />,
    Took: duration(decision.durationMs),
    Kind: decision.enforced ? kind : `${kind}, not enforced`,
    Project: project,
    Session: <SessionLink session={session} />,
    Class: decision.class && words(decision.class),
    'Task type': taskType && words(taskType),
    Phase: phase,
    Reviewer: reviewer !== 'none' && reviewer,
    Degraded: degraded && DEGRADED[degraded],
    Cost: cost && `${dollars(cost.usd)}${cost.estimated ? ', estimated' : ''}`,
    Branch: decision.branch,
    Commit: commit?.slice(0, 10),
    Attempt: attempt && <a href={pathTo('attempts', attempt)}>See the change</a>,
    Id: id,
  };
}
