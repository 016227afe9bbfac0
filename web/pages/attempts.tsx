import { useRef } from 'preact/hooks';
import type { ChangeDiff } from '../../src/decision/change-diff.ts';
import type { Decision } from '../../src/decision/decision.ts';
import type { TrackedAttempt } from '../../src/workflows/history/machine-attempts.ts';
import { projectName } from '../format.ts';
import { Action } from '../parts/action.tsx';
import { Await, Badge, Empty, Facts, Panel, Time } from '../parts/basics.tsx';
import { Diff } from '../parts/diff.tsx';
import { RequestStanding } from '../parts/request-list.tsx';
import { pathTo } from '../state/address.ts';
import { LIVE_MS, useApi } from '../state/api.ts';

const TONES: Record<TrackedAttempt['state'], string> = {
  parked: 'pending',
  rejected: 'rejected',
  replaced: 'replaced',
  restored: 'suggest',
  committed: 'pass',
};

export function AttemptsPage({ id }: { id?: string }) {
  const loaded = useApi<{ attempts: TrackedAttempt[] }>('/attempts?all=true', LIVE_MS);
  const attempts = loaded.data?.attempts ?? [];
  // An arrival joins the list, but does not take the place of the attempt that is being read.
  const first = useRef<string | undefined>(undefined);
  if (!attempts.some((each) => each.id === first.current)) first.current = attempts[0]?.id;
  const currentId = id || first.current;
  return (
    <>
      <h1>Attempts</h1>
      <div class={`split ${id ? 'chosen' : ''}`}>
        <Panel title="On this machine" aside={<span class="small muted">Newest first</span>}>
          <Await loaded={loaded}>
            {() =>
              attempts.length > 0 ? (
                <ol class="rows">
                  {attempts.map((each) => (
                    <Row key={each.id} attempt={each} isCurrent={each.id === currentId} />
                  ))}
                </ol>
              ) : (
                <Empty title="Nothing was rolled back">
                  When <code>qgate run</code> rejects or parks a change, it is kept here.
                </Empty>
              )
            }
          </Await>
        </Panel>
        {currentId && <Current key={currentId} id={currentId} attempts={attempts} />}
      </div>
    </>
  );
}

function Row({ attempt, isCurrent }: { attempt: TrackedAttempt; isCurrent: boolean }) {
  const { id, at, task, reason, project, state } = attempt;
  return (
    <li>
      <a class="card-row" href={pathTo('attempts', id)} aria-current={isCurrent}>
        <span class="spread">
          <strong>{task ?? id}</strong>
          <Badge word={state} tone={TONES[state]} />
        </span>
        <span class="muted">{reason}</span>
        <span class="spread small muted">
          <span>{projectName(project)}</span>
          <Time at={at} />
        </span>
      </a>
    </li>
  );
}

/** The diff is loaded once, and what becomes of the attempt is taken from the live list. */
function Current({ id, attempts }: { id: string; attempts: TrackedAttempt[] }) {
  const loaded = useApi<TrackedAttempt & { change: ChangeDiff }>(pathTo('attempts', id));
  return (
    <div class="stack">
      <Await loaded={loaded}>
        {(found) => (
          <>
            <Summary attempt={attempts.find((each) => each.id === found.id) ?? found} />
            <Change id={found.id} change={found.change} />
          </>
        )}
      </Await>
    </div>
  );
}

/** An attempt does not hold its issues, so they come from its decision. */
function Change({ id, change }: { id: string; change: ChangeDiff }) {
  return <Diff change={change} issues={useApi<Decision>(pathTo('decisions', id)).data?.issues} />;
}

function Summary({ attempt }: { attempt: TrackedAttempt }) {
  const { id, at, task, reason, baseline, project, state, approval, restoredAt, committedAs } = attempt;
  return (
    <div class="panel padded stack">
      <div class="spread">
        <h2 class="headline">{task ?? id}</h2>
        <Badge word={state} tone={TONES[state]} />
      </div>
      <p>{reason}</p>
      <Facts
        facts={{
          Project: <span title={project}>{projectName(project)}</span>,
          'Rolled back': <Time at={at} />,
          'Made on': baseline.slice(0, 10),
          Restored: restoredAt && <Time at={restoredAt} />,
          'Committed as': committedAs?.slice(0, 10),
          Decision: <a href={pathTo('decisions', id)}>{id}</a>,
        }}
      />
      {approval && <RequestStanding id={approval} />}
      <Action kind="restore" id={id} isDue={state !== 'committed'} />
    </div>
  );
}
