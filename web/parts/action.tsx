import type { Decision } from '../../src/decision/decision.ts';
import type { ActionKind, ActionOffer, Action as Started } from '../../src/server/action.ts';
import { pathTo, withQuery } from '../state/address.ts';
import { useApi, usePost } from '../state/api.ts';
import { Problem, Prose } from './basics.tsx';
import { Checks } from './checks.tsx';
import { Command } from './command.tsx';

const FOLLOW_MS = 1000;

const WORDS: Record<ActionKind, { verb: string; doing: string; effect: string }> = {
  apply: { verb: 'Apply', doing: 'Applying…', effect: 'run the gates again and commit it' },
  merge: {
    verb: 'Merge',
    doing: 'Merging…',
    effect: 'judge its branch on top of the current one, and merge it',
  },
  restore: { verb: 'Restore', doing: 'Restoring…', effect: 'bring it back into the working tree' },
};

interface Props {
  kind: ActionKind;
  /** The whole id of the run that made the change. */
  id: string;
  /** False once there is nothing left to do. How the last action went is still shown. */
  isDue?: boolean;
  /** What to say if this machine has nothing to act on. */
  whenMissing?: string;
}

/** The command that applies, merges or restores a change. With `serve --apply`, a button runs it and shows how it goes. */
export function Action({ kind, id, isDue = true, whenMissing }: Props) {
  const path = pathTo('actions', id);
  const offer = useApi<ActionOffer>(withQuery(path, { kind }), FOLLOW_MS).data;
  const { send, error } = usePost();
  if (!offer) return null;
  const { command, isAllowed, isBusy, latest } = offer;
  const { verb, doing, effect } = WORDS[kind];
  const isRunning = latest?.status === 'running';
  if (!latest && !(isDue && command)) return isDue && whenMissing ? <p class="muted">{whenMissing}</p> : null;

  return (
    <div class="action">
      {isDue && command && isAllowed && (
        <div class="offer">
          <button
            type="button"
            class={kind === 'restore' ? undefined : 'primary'}
            data-key={kind === 'restore' ? undefined : 'a'}
            aria-disabled={isBusy}
            onClick={() => isBusy || send(path, { kind })}
          >
            {isRunning ? doing : verb}
          </button>
          <span class="muted">
            {isBusy && !isRunning
              ? 'Another action is running in this repository.'
              : `This will ${effect}. Or, in a terminal:`}
          </span>
        </div>
      )}
      {isDue && command && !isAllowed && <p>To {effect}:</p>}
      {isDue && command && <Command text={command} />}
      {latest && <Progress action={latest} />}
      <Problem error={error} />
    </div>
  );
}

function Progress({ action: { status, output, summary, decision } }: { action: Started }) {
  if (status === 'running')
    return (
      <pre class="progress running" role="log">
        {output || 'Starting…\n'}
      </pre>
    );
  return (
    <div class={`progress ${status === 'done' ? 'pass' : 'fail'}`}>
      <p class="spread" role="status">
        <span>
          <Prose text={summary ?? ''} />
        </span>
        {decision && <a href={pathTo('decisions', decision)}>Its decision</a>}
      </p>
      {decision && <Results decision={decision} />}
    </div>
  );
}

function Results({ decision }: { decision: string }) {
  const checks = useApi<Decision>(pathTo('decisions', decision)).data?.checks ?? [];
  return checks.length > 0 ? <Checks checks={checks} /> : null;
}
