import { useRef, useState } from 'preact/hooks';
import type { Approval } from '../../src/decision/approval.ts';
import type { Decision } from '../../src/decision/decision.ts';
import { projectName, requestTitle, shellWord } from '../format.ts';
import { pathTo } from '../state/address.ts';
import { useApi, usePost } from '../state/api.ts';
import { Facts, Panel, Problem, SessionLink, Time } from './basics.tsx';
import { Command } from './command.tsx';
import { Diff } from './diff.tsx';
import { Issues } from './issues.tsx';
import { LabelButtons } from './label-buttons.tsx';
import { Status } from './request-list.tsx';

const ENDINGS = {
  consented: 'Approved',
  approved: 'Approved',
  rejected: 'Rejected',
  replaced: 'Replaced by a later request of this session, which has its issues',
};

/** Notes not yet sent, by request, so that a look at another page loses none. */
const drafts = new Map<string, string>();

export function Request({ request, nextId }: { request: Approval; nextId?: string }) {
  const { id, at, status, project, session, phase, reason, issues, text } = request;
  const decision = useApi<Decision>(pathTo('decisions', id)).data ?? { id };
  return (
    <article class="stack">
      <div class="panel padded stack">
        <div class="spread">
          <h2 class="headline">{requestTitle(request)}</h2>
          <Status status={status} />
        </div>
        <p>{reason}</p>
        <Facts
          facts={{
            Project: <span title={project ?? undefined}>{projectName(project)}</span>,
            Session: <SessionLink session={session} />,
            Phase: phase,
            Asked: <Time at={at} />,
            Decision: <a href={pathTo('decisions', id)}>{id}</a>,
          }}
        />
        <Answer request={request} nextId={nextId} />
        <LabelButtons decision={decision} />
      </div>
      {issues.length > 0 && (
        <Panel title="Issues">
          <Issues issues={issues} />
        </Panel>
      )}
      {text !== null &&
        (request.textKind === 'diff' ? (
          <Diff change={text} issues={issues} />
        ) : (
          <Panel title="Answer">
            <pre class="answer">{text}</pre>
          </Panel>
        ))}
    </article>
  );
}

function Answer({ request, nextId }: { request: Approval; nextId?: string }) {
  const { id, status, attempt, project, decidedAt } = request;
  const [note, setNote] = useState(drafts.get(id) ?? '');
  const { send, error } = usePost();
  const place = useRef<HTMLDivElement>(null);
  const write = (text: string) => {
    drafts.set(id, text);
    setNote(text);
  };
  const answer = async (verb: 'approve' | 'reject') => {
    if (!(await send(`${pathTo('approvals', id)}/${verb}`, { note: note.trim() || undefined }))) return;
    write('');
    // The button is about to go, and the next Tab should not start from the top.
    place.current?.focus();
  };
  const isOpen = status === 'pending' || status === 'consented';

  return (
    <div class="stack verdict" ref={place} tabIndex={-1}>
      {status !== 'pending' && (
        <div class={`notice ${status}`} role="status">
          <p class="spread">
            <span>
              <strong>{ENDINGS[status]}</strong> {decidedAt && <Time at={decidedAt} />}
              {request.note && <>: {request.note}</>}
            </span>
            {nextId && <a href={pathTo('inbox', nextId)}>Next request</a>}
          </p>
          {status === 'consented' && (
            <>
              <p>The change is not applied yet. To run the gates again and commit it:</p>
              <Command text={`cd ${shellWord(project ?? '.')} && qgate approve ${shellWord(id)}`} />
            </>
          )}
        </div>
      )}
      {(isOpen || note) && (
        <div class="actions">
          <input
            aria-label="Note"
            placeholder="Note (optional)"
            maxLength={4096}
            value={note}
            readOnly={!isOpen}
            onInput={(event) => write(event.currentTarget.value)}
          />
          {status === 'pending' && (
            <button type="button" class="primary" onClick={() => answer('approve')}>
              Approve
            </button>
          )}
          {isOpen && (
            <button type="button" class="danger" onClick={() => answer('reject')}>
              Reject
            </button>
          )}
        </div>
      )}
      {status === 'pending' && attempt && (
        <p class="small muted">
          Approving records your consent. <code>qgate approve</code> in the repository then applies the
          change.
        </p>
      )}
      <Problem error={error} />
    </div>
  );
}
