import { projectName, shellWord } from '../format.ts';
import { Await, Empty, Facts, Panel, Time } from '../parts/basics.tsx';
import { Command } from '../parts/command.tsx';
import { Diff } from '../parts/diff.tsx';
import { pathTo } from '../state/address.ts';
import { useApi } from '../state/api.ts';

interface Attempt {
  id: string;
  at: string;
  task: string | null;
  reason: string;
  baseline: string;
}

export function AttemptsPage({ id }: { id?: string }) {
  const loaded = useApi<{ repository: string | null; attempts: Attempt[] }>('/attempts');
  const { repository = null, attempts = [] } = loaded.data ?? {};
  const currentId = id || attempts[0]?.id;
  return (
    <>
      <h1>Attempts</h1>
      <div class={`split ${id ? 'chosen' : ''}`}>
        <Panel title={repository ? `Rolled back in ${projectName(repository)}` : 'Rolled back'}>
          <Await loaded={loaded}>
            {() =>
              attempts.length > 0 ? (
                <ol class="rows">
                  {attempts.map((each) => (
                    <Row key={each.id} attempt={each} isCurrent={each.id === currentId} />
                  ))}
                </ol>
              ) : (
                <NoAttempts hasRepository={repository !== null} />
              )
            }
          </Await>
        </Panel>
        {currentId && <Current key={currentId} id={currentId} repository={repository} />}
      </div>
    </>
  );
}

function NoAttempts({ hasRepository }: { hasRepository: boolean }) {
  return hasRepository ? (
    <Empty title="Nothing was rolled back">
      When <code>qgate run</code> rejects a change, it is kept here.
    </Empty>
  ) : (
    <Empty title="Attempts live in a repository">
      To see them, start <code>qgate serve</code> inside it.
    </Empty>
  );
}

function Row({ attempt: { id, at, task, reason }, isCurrent }: { attempt: Attempt; isCurrent: boolean }) {
  return (
    <li>
      <a class="card-row" href={pathTo('attempts', id)} aria-current={isCurrent}>
        <strong>{task ?? id}</strong>
        <span class="muted">{reason}</span>
        <span class="spread small muted">
          <span>{id}</span>
          <Time at={at} />
        </span>
      </a>
    </li>
  );
}

function Current({ id, repository }: { id: string; repository: string | null }) {
  const loaded = useApi<Attempt & { diff: string; truncated: boolean }>(`/attempts/${id}`);
  return (
    <div class="stack">
      <Await loaded={loaded}>
        {({ id, at, task, reason, baseline, diff, truncated }) => (
          <>
            <div class="panel padded stack">
              <h2 class="headline">{task ?? id}</h2>
              <p>{reason}</p>
              <Facts
                facts={{
                  'Rolled back': <Time at={at} />,
                  'Made on': baseline.slice(0, 10),
                  Decision: <a href={pathTo('decisions', id)}>{id}</a>,
                }}
              />
              <div class="notice">
                <p>To bring it back into the working tree:</p>
                <Command
                  text={`cd ${shellWord(repository ?? '.')} && qgate attempts restore ${shellWord(id)}`}
                />
              </div>
              {truncated && (
                <p class="notice">
                  This diff is cut short. <code>qgate attempts show</code> prints all of it.
                </p>
              )}
            </div>
            <Diff change={diff} />
          </>
        )}
      </Await>
      {loaded.error && (
        <p class="empty">
          Only the attempts of the repository where <code>qgate serve</code> was started are shown.
        </p>
      )}
    </div>
  );
}
