import type { Issue } from '../../src/decision/decision.ts';
import { useJumps } from '../diff/jumps.ts';
import { Badge } from './basics.tsx';

export function Issues({ issues }: { issues: readonly Issue[] }) {
  return (
    <ul class="findings">
      {issues.map((issue, index) => (
        <li key={index}>
          <Badge word={issue.severity} />
          <div>
            <p>{issue.message || 'Its words were not kept in the audit file.'}</p>
            {issue.quote && <blockquote>{issue.quote}</blockquote>}
            {issue.fix && <p class="muted">Fix: {issue.fix}</p>}
            <Origin issue={issue} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function Origin({ issue }: { issue: Issue }) {
  const { source, file, line, approved } = issue;
  const jump = useJumps()(issue);
  const place = `${file}${line ? `:${line}` : ''}`;
  return (
    <p class="small muted">
      {source}
      {file && ' · '}
      {file &&
        (jump ? (
          <button type="button" class="jump" title="Show it in the change" onClick={jump}>
            {place}
          </button>
        ) : (
          place
        ))}
      {approved && ' · already approved'}
    </p>
  );
}
