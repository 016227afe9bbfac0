import { useState } from 'preact/hooks';
import type { Check, CheckCause } from '../../src/decision/decision.ts';
import { counted, duration } from '../format.ts';
import { Badge } from './basics.tsx';
import { Log, logIdOf } from './log.tsx';

const ORDER: Check['status'][] = ['fail', 'skip', 'pass'];

const CAUSES: Record<CheckCause, string> = {
  'not-run': 'not run',
  'not-needed': 'not needed',
  'no-dependencies': 'no dependencies',
  interrupted: 'interrupted',
  'timed-out': 'timed out',
  inconclusive: 'inconclusive',
  busy: 'the gates were busy',
  'left-red': 'left red for a person',
};

/** Red ones first, with their output. Passes that have nothing to say, as the heuristics' do, share the last row. */
export function Checks({ checks }: { checks: readonly Check[] }) {
  const silent = checks.filter(isSilentPass);
  const sorted = checks
    .filter((check) => !silent.includes(check))
    .sort((one, other) => ORDER.indexOf(one.status) - ORDER.indexOf(other.status));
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
            <Output check={check} />
          </div>
        </li>
      ))}
      {silent.length > 0 && (
        <li>
          <Badge word="pass" />
          <p class="muted">{silent.map(({ name }) => name).join(', ')}</p>
        </li>
      )}
    </ul>
  );
}

function isSilentPass(check: Check): boolean {
  return check.status === 'pass' && !check.reason && !check.output && remarks(check).length === 0;
}

function Output({ check: { status, output, log } }: { check: Check }) {
  const [isWhole, setWhole] = useState(false);
  return (
    <>
      {output && <pre class={`output ${status}`}>{output}</pre>}
      {log && (
        <button type="button" class="link" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Close the log' : 'Open the whole log'}
        </button>
      )}
      {log && isWhole && <Log id={logIdOf(log)} />}
    </>
  );
}

function remarks({ cause, score, excused, flaky, cached, durationMs }: Check) {
  return [
    cause && CAUSES[cause],
    score !== null && score > 0 && score < 1 && `score ${Math.round(100 * score)}`,
    excused && `${counted(excused, 'earlier failure')} excused`,
    flaky && `flaky: ${flaky.join(', ')}`,
    cached ? 'cached' : durationMs > 0 && duration(durationMs),
  ].filter(Boolean);
}
