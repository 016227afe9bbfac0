import { locateProject } from '../../config/locate.ts';
import { decide } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { attemptDiff, findAttempt } from '../../guard/attempts/attempts.ts';
import { beginGuard } from '../../guard/guard.ts';
import { askForApproval } from '../../pipeline/approvals.ts';
import { recordDecision } from '../../pipeline/conclude.ts';
import type { Caller } from '../../pipeline/events.ts';
import { detailsOf } from '../../pipeline/evidence.ts';
import { type Job, withJob } from '../../pipeline/job.ts';
import { notChecked, prepareGates } from '../../pipeline/stages/gates.ts';
import { describeCommand } from '../../process/describe.ts';
import { isDryRun } from '../../process/environment.ts';
import { policyFor } from '../../review/review-policy.ts';
import { type Assignment, startAgent, type Work } from './assignment.ts';
import { concludeChange, type Ending } from './conclude-change.ts';
import { Conversation } from './conversation.ts';
import { judgeChange } from './judge-change.ts';
import { measureGuarded, tellIfAlreadyRed } from './measure-guarded.ts';
import { gatesNeedingStart } from './measure-start.ts';
import { refuseWhatMustFail } from './refuse-what-must-fail.ts';
import { runObserved } from './run-observed.ts';

export interface RunOptions extends Caller {
  work: Work;
  message?: string;
  allowDirty: boolean;
  timeoutMs: number;
}

/** Lets an agent change the repository, then commits the change or keeps it aside and rolls back. */
export function run({ work, message, allowDirty, timeoutMs, ...caller }: RunOptions): Promise<Decision> {
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    const root = refuseWhatMustFail(job, work);
    const gates = prepareGates(job, job.config.gates);
    const task = message ?? ('cli' in work ? work.prompt : describeCommand(work.command));
    const assignment: Assignment = { ...chooseAgents(job, work), task, timeoutMs, gates, allowDirty };
    const enforced = job.config.mode === 'enforce';

    let ending: Ending;
    if (isDryRun()) ending = notChecked(gates, 'this was a dry run');
    else ending = enforced ? await runGuarded(job, assignment) : await runObserved(job, assignment, root);

    const { commit = null, attempt = null } = ending;
    const ruling = decide(ending, policyFor(job.config));
    const draft = { kind: 'run', ...detailsOf(ending), ...ruling, enforced, task, commit, attempt } as const;
    if (attempt === null || ruling.outcome === 'block') return recordDecision(job, draft);

    const diff = attemptDiff(root, findAttempt(root, attempt));
    return recordDecision(job, { ...draft, approval: await askForApproval(job, draft, diff) });
  });
}

function chooseAgents(job: Job, work: Work): Pick<Assignment, 'work' | 'fixer'> {
  const configured = job.config.agent;
  if ('command' in work) return { work, fixer: configured && new Conversation(job, configured) };
  const isConfigured = configured && 'cli' in configured && configured.cli === work.cli;
  const agent = new Conversation(job, isConfigured ? configured : { cli: work.cli });
  return { work: { agent, prompt: work.prompt }, fixer: agent };
}

async function runGuarded(job: Job, assignment: Assignment): Promise<Ending> {
  const { task, allowDirty, gates } = assignment;
  const measured = gatesNeedingStart(job, gates);
  const start = await measureGuarded(job, measured, { task, allowDirty });

  const guard = beginGuard({ repo: job.cwd, id: job.id, task, allowDirty });
  const judge = async () =>
    (await startAgent(job, assignment)) ?? judgeChange(job, { ...assignment, start }, guard);
  const ending = await concludeChange(job, guard, gates, judge);
  const unmeasured = gates.filter((gate) => !measured.includes(gate));
  return ending.attempt && !job.signal?.aborted
    ? tellIfAlreadyRed(job, ending, unmeasured, { task, allowDirty })
    : ending;
}
