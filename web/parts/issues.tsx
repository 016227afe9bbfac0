import type { Issue } from '../../src/decision/decision.ts';
import { Badge } from './basics.tsx';

export function Issues({ issues }: { issues: readonly Issue[] }) {
  return (
    <ul class="findings">
      {issues.map(({ severity, message, source, file, line, quote, fix, approved }, index) => (
        <li key={index}>
          <Badge word={severity} />
          <div>
            <p>{message || 'Its words were not kept in the audit file.'}</p>
            {quote && <blockquote>{quote}</blockquote>}
            {fix && <p class="muted">Fix: {fix}</p>}
            <p class="small muted">
              {[source, file && `${file}${line ? `:${line}` : ''}`, approved && 'already approved']
                .filter(Boolean)
                .join(' · ')}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
