import type { Check } from '../../src/decision/decision.ts';
import { counted, duration } from '../format.ts';
import { Badge } from './basics.tsx';

const ORDER: Check['status'][] = ['fail', 'skip', 'pass'];

/** Red ones first, with their output. */
export function Checks({ checks }: { checks: readonly Check[] }) {
  const sorted = checks.toSorted((one, other) => ORDER.indexOf(one.status) - ORDER.indexOf(other.status));
  return (
    <ul class="findings">
      {sorted.map((check) => (
        <li key={check.name}>
          <Badge word={check.status} />
          <div>
            <p class="spread">
              <span>
                <strong>{check.name}</strong> <span class="muted">{check.reason}</span>
              </span>
              <span class="small muted">{remarks(check).join(' · ')}</span>
            </p>
            {check.output && <pre class={`output ${check.status}`}>{check.output}</pre>}
            {check.log && (
              <p class="small muted">
                The full output is in <code>{check.log}</code>
              </p>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}

function remarks({ score, excused, flaky, cached, durationMs }: Check) {
  return [
    score !== null && score > 0 && score < 1 && `score ${Math.round(100 * score)}`,
    excused && `${counted(excused, 'earlier failure')} excused`,
    flaky && `flaky: ${flaky.join(', ')}`,
    cached ? 'cached' : durationMs > 0 && duration(durationMs),
  ].filter(Boolean);
}
