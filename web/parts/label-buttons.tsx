import { type Decision, LABELS } from '../../src/decision/decision.ts';
import { pathTo } from '../state/address.ts';
import { usePost } from '../state/api.ts';
import { Problem } from './basics.tsx';

export function LabelButtons({ decision }: { decision: Pick<Decision, 'id' | 'label'> }) {
  const { send, error } = usePost();
  return (
    <fieldset class="labels" title="Labels measure the precision of blocks, and feed qgate tune.">
      <legend>The work was</legend>
      {LABELS.map((label) => (
        <button
          key={label}
          type="button"
          class={label}
          aria-pressed={decision.label === label}
          onClick={() => send(`${pathTo('decisions', decision.id)}/label`, { label })}
        >
          {label}
        </button>
      ))}
      <Problem error={error} />
    </fieldset>
  );
}
