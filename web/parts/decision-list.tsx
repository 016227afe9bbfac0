import type { ComponentChildren } from 'preact';
import type { Decision } from '../../src/decision/decision.ts';
import { counted, decisionTitle, NOTHING, projectName } from '../format.ts';
import { pathTo } from '../state/address.ts';
import type { Loaded, Page } from '../state/api.ts';
import { useSteadyList } from '../state/use-steady-list.ts';
import { Await, Badge, Empty, Panel, Time } from './basics.tsx';

interface Props {
  title: string;
  page: Loaded<Page>;
  empty: ComponentChildren;
  /** Given the last row shown, which live data may have pushed off the page that was loaded. */
  footer?: (last: Decision, hasOlder: boolean) => ComponentChildren;
}

export function DecisionList({ title, page, empty, footer }: Props) {
  const { rows, waiting, reveal } = useSteadyList(page.data?.decisions ?? []);
  const last = rows.at(-1);
  const news = <NewDecisions waiting={waiting} reveal={reveal} />;
  return (
    <Panel title={title} aside={news}>
      <Await loaded={page}>
        {({ next }) =>
          last ? (
            <>
              <ol class="rows">
                {rows.map((decision) => (
                  <Row key={decision.id} decision={decision} />
                ))}
              </ol>
              {footer?.(last, next !== null)}
            </>
          ) : (
            empty
          )
        }
      </Await>
    </Panel>
  );
}

export function NoDecisions() {
  return (
    <Empty title="No decisions yet">
      Run <code>qgate init --host claude</code> in a project and start your agent, or try{' '}
      <code>qgate check</code>. Decisions appear here as they are made.
    </Empty>
  );
}

function Row({ decision }: { decision: Decision }) {
  const { id, at, outcome, reason, score, project, kind, enforced, label } = decision;
  return (
    <li>
      <a class="decision-row" href={pathTo('decisions', id)}>
        <Badge word={outcome} />
        <span class="subject">
          <strong>{decisionTitle(decision)}</strong>{' '}
          <span class="muted">{enforced ? reason : `not enforced: ${reason}`}</span>
        </span>
        <span class="origin muted">
          {[label && `labelled ${label}`, projectName(project), kind].filter(Boolean).join(' · ')}
        </span>
        <span class="score" title="Score">
          {score ?? NOTHING}
        </span>
        <Time at={at} />
      </a>
    </li>
  );
}

/** New decisions wait behind this button, so that no row moves under the pointer. */
export function NewDecisions({ waiting, reveal }: { waiting: number; reveal(): void }) {
  return (
    <span aria-live="polite">
      {waiting > 0 && (
        <button type="button" class="news" onClick={reveal}>
          Show {counted(waiting, 'new decision')}
        </button>
      )}
    </span>
  );
}
