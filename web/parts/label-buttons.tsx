import { useEffect, useRef, useState } from 'preact/hooks';
import { type Decision, LABELS, type Label } from '../../src/decision/decision.ts';
import { messageOf } from '../../src/errors.ts';
import { pathTo } from '../state/address.ts';
import { call, refresh } from '../state/api.ts';
import { Problem } from './basics.tsx';

/** Pressing the label that is chosen clears it. */
export function LabelButtons({ decision }: { decision: Pick<Decision, 'id' | 'label'> }) {
  const { label: current, choose, error } = useLabel(decision);
  return (
    <fieldset
      class="labels"
      title="Labels are counted in Stats, and feed qgate tune. Press one again to clear it."
    >
      <legend>The work was</legend>
      {LABELS.map((label) => (
        <button
          key={label}
          type="button"
          class={label}
          aria-pressed={current === label}
          onClick={() => choose(current === label ? null : label)}
        >
          {label}
        </button>
      ))}
      <Problem error={error} />
    </fieldset>
  );
}

/** Shows a choice at once. Choices are sent one after another, so that the last is the one that is kept. */
function useLabel({ id, label: stored }: Pick<Decision, 'id' | 'label'>) {
  const [choice, setChoice] = useState<{ label: Label | null; isSaved?: true }>();
  const [error, setError] = useState<string>();
  const queue = useRef(Promise.resolve());
  // Once the server's answer has caught up with a choice, it leads again.
  useEffect(() => {
    if (choice?.isSaved && choice.label === (stored ?? null)) setChoice(undefined);
  }, [choice, stored]);

  const choose = (label: Label | null) => {
    const made = { label };
    setChoice(made);
    queue.current = queue.current.then(async () => {
      const failure = await call(`${pathTo('decisions', id)}/label`, made).then(() => undefined, messageOf);
      const outcome = failure ? undefined : { label, isSaved: true as const };
      setChoice((latest) => (latest === made ? outcome : latest));
      setError(failure);
      refresh();
    });
  };
  return { label: choice ? choice.label : stored, choose, error };
}
