import { useRef } from 'preact/hooks';
import type { Decision } from '../../src/decision/decision.ts';
import type { Night, NightTask } from '../../src/decision/night.ts';
import { duration } from '../format.ts';
import { Action } from '../parts/action.tsx';
import { Await, Badge, Empty, Facts, Panel, Time } from '../parts/basics.tsx';
import { LabelButtons } from '../parts/label-buttons.tsx';
import { AgentOutput } from '../parts/log.tsx';
import { NightList, type Nights, nightTitle, StateBar, stateName, tallyOf } from '../parts/night-list.tsx';
import { Status } from '../parts/request-list.tsx';
import { Notes, WorkBehind } from '../parts/work.tsx';
import { pathTo, withQuery } from '../state/address.ts';
import { LIVE_MS, useApi } from '../state/api.ts';

export function NightsPage() {
  return (
    <>
      <h1>Nights</h1>
      <Panel title="The last 30 days, on this machine">
        <Await loaded={useApi<Nights>('/nights', LIVE_MS)}>
          {({ nights }) =>
            nights.length > 0 ? (
              <NightList nights={nights} />
            ) : (
              <Empty title="No nights yet">
                Give an agent a list with <code>qgate run --tasks tasks.md --agent claude</code>, and follow
                it here.
              </Empty>
            )
          }
        </Await>
      </Panel>
    </>
  );
}

/** `task` counts from 1. */
export function NightPage({ id, task }: { id: string; task?: string }) {
  const place = Number(task ?? 1);
  return (
    <Await loaded={useApi<Night>(`/nights/${id}`, LIVE_MS)}>
      {(night) => {
        const current = night.tasks[place - 1];
        return (
          <>
            <header class="night-header">
              <h1>
                {nightTitle(night)} {night.isRunning && <Badge word="running" />}
              </h1>
              <p class="muted">
                <Time at={night.at} /> · {tallyOf(night.states)}
              </p>
              <StateBar states={night.states} />
            </header>
            <div class={`split ${task && current ? 'chosen' : ''}`}>
              <Panel title="Tasks">
                <ol class="rows">
                  {night.tasks.map((each, index) => (
                    <li key={index}>
                      <a class="card-row" href={placeOf(night, index + 1)} aria-current={each === current}>
                        <TaskRow task={each} />
                      </a>
                    </li>
                  ))}
                </ol>
              </Panel>
              {current && (
                <article class="stack" key={current.run ?? place}>
                  <nav class="spread task-steps" aria-label="Tasks">
                    <a href={pathTo('nights', night.id)}>All tasks</a>
                    {place < night.tasks.length && <a href={placeOf(night, place + 1)}>Next task</a>}
                  </nav>
                  {current.run && current.reason !== undefined ? (
                    <EndedTask task={current} run={current.run} />
                  ) : (
                    <OpenTask night={night} task={current} />
                  )}
                </article>
              )}
            </div>
          </>
        );
      }}
    </Await>
  );
}

function placeOf({ id }: Night, place: number): string {
  return withQuery(pathTo('nights', id), { task: `${place}` });
}

function TaskRow({
  task: { title, state, reason, branch, toMerge, request, durationMs },
}: {
  task: NightTask;
}) {
  return (
    <>
      <span class="spread">
        <strong>{title}</strong>
        {request && request.status !== 'pending' ? (
          <Status status={request.status} />
        ) : (
          <Badge word={stateName(state)} tone={state} />
        )}
      </span>
      <span class="spread small muted">
        <span class="task-remark">{branch ? `${branch}${toMerge ? ' · to merge' : ''}` : reason}</span>
        {durationMs !== undefined && <span class="task-time">{duration(durationMs)}</span>}
      </span>
    </>
  );
}

function TaskHeading({ task: { title, state } }: { task: NightTask }) {
  return (
    <div class="spread">
      <h2 class="headline">{title}</h2>
      <Badge word={stateName(state)} tone={state} />
    </div>
  );
}

function OpenTask({ night, task }: { night: Night; task: NightTask }) {
  return (
    <>
      <div class="panel padded stack">
        <TaskHeading task={task} />
        {night.isRunning ? (
          <p class="muted">
            {task.run ? 'Its outcome and its diff appear here when it ends.' : 'It waits for its turn.'}
          </p>
        ) : (
          <p class="muted">
            {task.run ? 'qgate was killed while this ran.' : 'The night ended before this started.'} To go on,
            give the same command again with <code>--resume</code>.
          </p>
        )}
      </div>
      {task.run && <AgentOutput run={task.run} isLive={night.isRunning} />}
    </>
  );
}

function EndedTask({ task, run }: { task: NightTask; run: string }) {
  const loaded = useApi<Decision>(pathTo('decisions', run));
  const { branch, toMerge, request, durationMs = 0 } = task;
  const attempt = loaded.data?.attempt;
  // It outlasts the merge, so that the page goes on showing how that went.
  const mergeId = useRef(toMerge);
  mergeId.current = toMerge ?? mergeId.current;
  const facts = {
    Branch: branch && <code>{branch}</code>,
    Took: duration(durationMs),
    Request: request && (
      <>
        <a href={pathTo('inbox', request.id)}>Open in the inbox</a> <Status status={request.status} />
      </>
    ),
    Attempt: attempt && <a href={pathTo('attempts', attempt)}>{attempt}</a>,
    Decision: <a href={pathTo('decisions', run)}>{run}</a>,
  };
  return (
    <>
      <div class="panel padded stack">
        <TaskHeading task={task} />
        <p>{task.reason}</p>
        <Facts facts={facts} />
        {loaded.data && <Notes decision={loaded.data} />}
        {mergeId.current && <Action kind="merge" id={mergeId.current} isDue={Boolean(toMerge)} />}
        {branch && !toMerge && <p class="notice">Its branch no longer waits: it was merged or deleted.</p>}
        {loaded.data && <LabelButtons decision={loaded.data} />}
      </div>
      <Await loaded={loaded}>{(decision) => <WorkBehind decision={decision} title={task.title} />}</Await>
    </>
  );
}
