import type { Approval } from '../../src/decision/approval.ts';
import type { Decision, Issue } from '../../src/decision/decision.ts';
import { HANDED_OVER, isHandOver } from '../../src/decision/hand-over.ts';
import { inReadingOrder, isProven } from '../../src/decision/read-request.ts';
import type { RequestWork, TitledRequest } from '../../src/workflows/approvals/request-work.ts';
import { projectName, requestTitle } from '../format.ts';
import { pathTo } from '../state/address.ts';
import { useApi } from '../state/api.ts';
import { Await, Facts, Panel, SessionLink, Time } from './basics.tsx';
import { Checks } from './checks.tsx';
import { Diff } from './diff.tsx';
import { Issues } from './issues.tsx';
import { LabelButtons } from './label-buttons.tsx';
import { RequestAnswer } from './request-answer.tsx';
import { Status } from './request-list.tsx';
import { Exchange } from './work.tsx';

export function Request({ request, nextId }: { request: Approval & TitledRequest; nextId?: string }) {
  const { id, at, project, session, phase, branch, reason } = request;
  const issues = inReadingOrder(request.issues);
  const decision = useApi<Decision>(pathTo('decisions', id)).data;
  const failed =
    decision?.checks.filter(({ status, cause }) => status === 'fail' || cause === 'left-red') ?? [];
  const work = useApi<RequestWork>(`${pathTo('approvals', id)}/work`);
  const handOver = issues.find(isHandOver);
  const proven = issues.filter(isProven);
  const others = issues.filter((issue) => issue !== handOver && !isProven(issue));
  const title = requestTitle(request);
  // Approve waits for the change, so that it never stands there without the word on what is left out.
  return (
    <Await loaded={work}>
      {({ prompt, answer, change }) => (
        <article class="stack">
          <div class="panel padded stack">
            <div class="spread">
              <h2 class="headline">{title}</h2>
              <Status status={request.status} failure={request.failure} />
            </div>
            {handOver && <HandOver issue={handOver} />}
            {proven.length > 0 && (
              <section class="lead" aria-label="Replay proved">
                <h3>Replay proved</h3>
                <Issues issues={proven} />
              </section>
            )}
            {!handOver && !proven.some(({ message }) => reason.endsWith(message)) && <p>{reason}</p>}
            <Facts
              facts={{
                Project: <span title={project ?? undefined}>{projectName(project)}</span>,
                Branch: branch,
                Session: session !== id && <SessionLink session={session} />,
                Phase: phase,
                Filed: <Time at={at} />,
                Decision: <a href={pathTo('decisions', id)}>{id}</a>,
              }}
            />
            <RequestAnswer request={request} change={change} nextId={nextId} />
            <LabelButtons decision={decision ?? { id }} />
          </div>
          <Exchange
            prompt={prompt === title ? undefined : prompt}
            answer={request.textKind === 'answer' && request.text !== null ? undefined : answer}
          />
          {others.length > 0 && (
            <Panel title={others.length < issues.length ? 'Other issues' : 'Issues'}>
              <Issues issues={others} />
            </Panel>
          )}
          {failed.length > 0 && (
            <Panel title="Failed checks">
              <Checks checks={failed} />
            </Panel>
          )}
          {change ? <Diff change={change} issues={issues} /> : <Text request={request} />}
        </article>
      )}
    </Await>
  );
}

function HandOver({ issue }: { issue: Issue }) {
  return (
    <section class="lead" aria-label={HANDED_OVER}>
      <h3>{HANDED_OVER}</h3>
      <blockquote>{issue.message.replace(`${HANDED_OVER}: `, '')}</blockquote>
    </section>
  );
}

/** An answer, or the plain diff of a request that version 0.1.0 filed. */
function Text({ request: { text, textKind, issues } }: { request: Approval }) {
  if (textKind === 'diff')
    return text === null ? (
      <p class="panel padded muted">Its diff is no longer on this machine.</p>
    ) : (
      <Diff change={text} issues={issues} />
    );
  return text === null ? null : (
    <Panel title="Answer">
      <pre class="answer">{text}</pre>
    </Panel>
  );
}
