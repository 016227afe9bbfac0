import { useRef, useState } from 'preact/hooks';
import type { Approval } from '../../src/decision/approval.ts';
import type { ChangeDiff } from '../../src/decision/change-diff.ts';
import { isHandOver } from '../../src/decision/hand-over.ts';
import { counted, number } from '../format.ts';
import { pathTo } from '../state/address.ts';
import { usePost } from '../state/api.ts';
import { Action } from './action.tsx';
import { Problem, Time } from './basics.tsx';

const ENDINGS = {
  consented: 'Approved',
  approved: 'Approved',
  rejected: 'Rejected',
  replaced: 'Replaced by a later request of this session, which lists these issues too',
};

const MOST_NAMED = 3;

/** Notes not yet sent, by request, so that a look at another page loses none. */
const drafts = new Map<string, string>();

interface Props {
  request: Approval;
  change: ChangeDiff | null;
  nextId?: string;
}

/** Where a person answers a request, and sees what came of it. */
export function RequestAnswer({ request, change, nextId }: Props) {
  const { id, status, attempt } = request;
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
        <div class={`notice ${request.failure ? 'fail' : status}`}>
          <p class="spread" role="status">
            <span>
              <strong>{ENDINGS[status]}</strong> {request.decidedAt && <Time at={request.decidedAt} />}
              {request.note && <>: {request.note}</>}
            </span>
            {nextId && <a href={pathTo('inbox', nextId)}>Next request</a>}
          </p>
          {attempt && <Landing request={request} attempt={attempt} />}
        </div>
      )}
      {isOpen && change && <LeftOut change={change} />}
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
            <button type="button" class="primary" data-key="a" onClick={() => answer('approve')}>
              Approve
            </button>
          )}
          {isOpen && (
            <button type="button" class="danger" data-key="r" onClick={() => answer('reject')}>
              Reject
            </button>
          )}
        </div>
      )}
      {status === 'pending' && attempt && (
        <p class="small muted">Approving records your consent. Applying the change is the step after it.</p>
      )}
      {status === 'pending' && !attempt && request.task !== null && request.issues.some(isHandOver) && (
        <p class="small muted">
          There is no change to apply, and a note does not reach the agent. To answer it, reword the task and
          run it again.
        </p>
      )}
      <Problem error={error} />
    </div>
  );
}

/** What has become of a parked change since it was answered, and the step that is due. */
function Landing({ request, attempt }: { request: Approval; attempt: string }) {
  const { status, project, failure, commit, appliedBy, isolated } = request;
  if (status === 'rejected' || status === 'replaced')
    return (
      <p>
        The change is kept as <a href={pathTo('attempts', attempt)}>an attempt</a>.
      </p>
    );
  return (
    <>
      {commit && (
        <p>
          Committed {appliedBy ? '' : 'by hand '}as{' '}
          {appliedBy ? (
            <a href={pathTo('decisions', appliedBy)}>{commit.slice(0, 10)}</a>
          ) : (
            commit.slice(0, 10)
          )}
          .
        </p>
      )}
      {failure && (
        <p>
          <strong>It could not be applied</strong> <Time at={failure.at} />:{' '}
          <a href={pathTo('decisions', failure.decision)}>{failure.reason}</a>. Apply it again once the cause
          is gone, or <a href={pathTo('attempts', attempt)}>restore it</a> and commit it yourself.
        </p>
      )}
      {status === 'consented' && !failure && <p>The change is not applied yet.</p>}
      <Action
        kind="apply"
        id={attempt}
        isDue={status === 'consented'}
        whenMissing={`Its attempt is not on this machine. Run qgate approve ${request.id} where it was made, in ${project}.`}
      />
      {isolated && appliedBy && <Action kind="merge" id={appliedBy} />}
    </>
  );
}

/** Nobody should approve a change in the belief that they have seen all of it. */
function LeftOut({ change: { files, added, removed } }: { change: ChangeDiff }) {
  const unseen = files.filter(({ patch }) => patch === null);
  if (unseen.length === 0) return null;
  const named = unseen
    .slice(0, MOST_NAMED)
    .map((file) => `${file.path} (+${number(file.added)} −${number(file.removed)})`);
  const more = unseen.length > MOST_NAMED ? `, and ${number(unseen.length - MOST_NAMED)} more` : '';
  return (
    <p class="notice pending">
      <strong>The diff below leaves out {counted(unseen.length, 'file')}</strong>, for size:{' '}
      {named.join(', ')}
      {more}. Your answer is for all {counted(files.length, 'file')}, +{number(added)} −{number(removed)}.
    </p>
  );
}
