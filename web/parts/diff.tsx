import { useMemo, useState } from 'preact/hooks';
import type { ChangeDiff } from '../../src/decision/change-diff.ts';
import type { Issue } from '../../src/decision/decision.ts';
import { counted } from '../format.ts';
import { Panel } from './basics.tsx';
import { readDiff } from './read-diff.ts';

const LINES_AT_ONCE = 1500;

/** These reorder what follows them, so that code would read differently from how it runs. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

/** A change, as the server describes it or as a plain patch. */
export function Diff({ change }: { change: ChangeDiff | string; issues?: readonly Issue[] }) {
  const diff = typeof change === 'string' ? change : change.files.map(({ patch }) => patch ?? '').join('');
  const [limit, setLimit] = useState(LINES_AT_ONCE);
  // Given the same nodes, Preact skips them when live data redraws the page.
  const { rows, total, summary } = useMemo(() => {
    const lines = readDiff(
      diff.replace(DIRECTION_MARKS, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`),
    );
    const count = (wanted: string) => lines.filter(({ kind }) => kind === wanted).length;
    return {
      total: lines.length,
      summary: `${counted(count('file'), 'file')}, +${count('added')} −${count('removed')}`,
      rows: lines.slice(0, limit).map(({ kind, text, number }, index) => (
        <div key={index} class={kind} data-number={number}>
          {text}
        </div>
      )),
    };
  }, [diff, limit]);

  return (
    <Panel title="Change" aside={<span class="small muted">{summary}</span>}>
      <div class="diff">{rows}</div>
      {total > limit && (
        <footer>
          <span class="muted">{counted(total - limit, 'more line')}</span>
          <button type="button" onClick={() => setLimit(limit + LINES_AT_ONCE)}>
            Show more
          </button>
        </footer>
      )}
    </Panel>
  );
}
