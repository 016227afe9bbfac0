import type { Decision, NoteCause } from '../../src/decision/decision.ts';
import { withoutRepeats } from '../../src/decision/show-issues.ts';
import type { ShownChange, Work } from '../../src/decision/work.ts';
import { decisionTitle } from '../format.ts';
import { pathTo } from '../state/address.ts';
import { useApi } from '../state/api.ts';
import { Await, Panel, Prose } from './basics.tsx';
import { Checks } from './checks.tsx';
import { Diff } from './diff.tsx';
import { Issues } from './issues.tsx';
import { AgentOutput } from './log.tsx';

const LOSSES = {
  collected: 'Git’s garbage collection has removed the files of this change, so its diff cannot be shown.',
  'no-repository': 'The repository is no longer on this machine, so the diff cannot be shown.',
};

const SHOWN_IN_FULL: (NoteCause | undefined)[] = ['agent-log', 'agent-message'];

/** What was asked and said, what the checks found, and what changed. A prompt that is just the page's title is not repeated. */
export function WorkBehind({
  decision,
  title = decisionTitle(decision),
}: {
  decision: Decision;
  title?: string;
}) {
  const { id, kind, issues, checks } = decision;
  const loaded = useApi<Work>(`${pathTo('decisions', id)}/work`);
  return (
    <>
      {loaded.data && (kind === 'hook' || kind === 'run') && (
        <Conversation work={loaded.data} decision={decision} title={title} />
      )}
      {issues.length > 0 && (
        <Panel title="Issues">
          <Issues issues={withoutRepeats(issues)} />
        </Panel>
      )}
      <Panel title="Checks">
        {checks.length > 0 ? <Checks checks={checks} /> : <p class="padded muted">Nothing was checked.</p>}
      </Panel>
      <Await loaded={loaded}>
        {({ changes }) =>
          changes.map((change) => (
            <Change
              key={change.folder}
              change={change}
              decision={decision}
              isOneOfMany={changes.length > 1}
            />
          ))
        }
      </Await>
      {kind === 'run' && <AgentOutput run={id} />}
    </>
  );
}

/** A decision's notes, less those whose matter the page shows in full. */
export function Notes({ decision: { notes, noteCauses } }: { decision: Decision }) {
  const shown = notes.filter((_, index) => !SHOWN_IN_FULL.includes(noteCauses?.[index]));
  return (
    <>
      {shown.map((note) => (
        <p key={note} class="notice note">
          <Prose text={note} />
        </p>
      ))}
    </>
  );
}

function Conversation({ work, decision, title }: { work: Work; decision: Decision; title: string }) {
  const { kind, notes, noteCauses } = decision;
  // A run that changed nothing quotes its agent in a note, which outlasts the kept text.
  const { answer = notes.find((_, index) => noteCauses?.[index] === 'agent-message'), isKept } = work;
  const prompt = work.prompt?.trim() === title && !title.includes('\n') ? undefined : work.prompt;
  if (!prompt && !answer) {
    if (kind === 'run' || work.prompt) return null;
    return (
      <p class="panel padded muted">
        {isKept
          ? 'No text was kept of this turn.'
          : 'This machine has no record of the prompt, the answer or the change. It has expired, or was never made here.'}
      </p>
    );
  }
  return <Exchange prompt={prompt} answer={answer} />;
}

/** What an agent was asked and what it last said, or as much of that as there is. */
export function Exchange({ prompt, answer }: { prompt?: string; answer?: string }) {
  const parts = Object.entries({ Asked: prompt, 'Last said': answer }).filter(([, text]) => text);
  if (parts.length === 0) return null;
  return (
    <dl class="panel conversation">
      {parts.map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function Change({
  change: { folder, diff, lost },
  decision,
  isOneOfMany,
}: {
  change: ShownChange;
  decision: Decision;
  isOneOfMany: boolean;
}) {
  return (
    <>
      {isOneOfMany && <h2 class="muted">In {folder}</h2>}
      {diff ? (
        <Diff change={diff} issues={decision.issues} />
      ) : (
        <Panel title="Change">
          <p class="padded muted">{lost && LOSSES[lost]}</p>
        </Panel>
      )}
    </>
  );
}
