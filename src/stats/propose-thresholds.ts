import { decide, type Grounds, type Policy } from '../decision/decide.ts';
import { type Decision, type Label, TASK_TYPES, type TaskType } from '../decision/decision.ts';

export const FEWEST_LABELS = 20;
export const FEWEST_OF_EACH = 5;

const THRESHOLDS = Array.from({ length: 101 }, (_, threshold) => threshold);

export interface TradeOff {
  scoreThreshold: number;
  badLetThrough: number;
  goodBlocked: number;
}

export type Advice = { taskType: TaskType; good: number; bad: number; now: TradeOff } & (
  | { verdict: 'change'; proposed: TradeOff }
  | { verdict: 'keep' | 'too-few' | 'one-sided'; proposed: null }
);

export interface Tuning {
  labelled: number;
  /** Labelled decisions that no threshold could have changed. */
  leftOut: number;
  taskTypes: Advice[];
  /** The proposals, to be merged into `qgate.yaml`. */
  yaml: string | null;
}

interface Sample {
  evidence: Grounds;
  label: Label;
}

/** For each type of task, the threshold that would have made the fewest mistakes on the labelled decisions. */
export function proposeThresholds(
  labelled: readonly Decision[],
  policyOf: (taskType: TaskType) => Policy,
): Tuning {
  const taskTypes = TASK_TYPES.flatMap((taskType) => {
    const policy = policyOf(taskType);
    const samples = labelled
      .filter((decision) => (decision.taskType ?? 'GENERAL') === taskType)
      .flatMap((decision) => toSample(decision) ?? [])
      .filter((sample) => isBlocked(sample, policy, 100) && !isBlocked(sample, policy, 0));
    return samples.length > 0 ? advise(taskType, samples, policy) : [];
  });
  const used = taskTypes.reduce((sum, { good, bad }) => sum + good + bad, 0);
  return { labelled: labelled.length, leftOut: labelled.length - used, taskTypes, yaml: toYaml(taskTypes) };
}

function toSample({ label, reviewer, score, blockedBy, issues, phase }: Decision): Sample | null {
  if (!label || reviewer === 'none' || score === null) return null;
  if (blockedBy !== undefined && blockedBy !== 'score') return null;
  return { label, evidence: { failures: [], gaps: [], issues, phase, grade: { score, by: reviewer } } };
}

function isBlocked({ evidence }: Sample, policy: Policy, scoreThreshold: number): boolean {
  return decide(evidence, { ...policy, scoreThreshold }).outcome === 'block';
}

function advise(taskType: TaskType, samples: Sample[], policy: Policy): Advice {
  const good = samples.filter(({ label }) => label === 'good');
  const bad = samples.filter(({ label }) => label === 'bad');
  const replay = (scoreThreshold: number): TradeOff => ({
    scoreThreshold,
    badLetThrough: bad.filter((sample) => !isBlocked(sample, policy, scoreThreshold)).length,
    goodBlocked: good.filter((sample) => isBlocked(sample, policy, scoreThreshold)).length,
  });
  const now = replay(policy.scoreThreshold);
  const facts = { taskType, good: good.length, bad: bad.length, now };
  if (samples.length < FEWEST_LABELS) return { ...facts, verdict: 'too-few', proposed: null };
  if (Math.min(good.length, bad.length) < FEWEST_OF_EACH)
    return { ...facts, verdict: 'one-sided', proposed: null };

  const proposed = bestOf(THRESHOLDS.map(replay));
  if (proposed && mistakes(proposed) < mistakes(now)) return { ...facts, verdict: 'change', proposed };
  return { ...facts, verdict: 'keep', proposed: null };
}

/** The threshold with the fewest mistakes, then the least bad work let through, then the middle one of those left. */
function bestOf(options: TradeOff[]): TradeOff | undefined {
  const compare = (a: TradeOff, b: TradeOff) =>
    mistakes(a) - mistakes(b) || a.badLetThrough - b.badLetThrough;
  const equals = options.filter((option) => options.every((other) => compare(option, other) <= 0));
  return equals[Math.floor(equals.length / 2)];
}

function mistakes({ badLetThrough, goodBlocked }: TradeOff): number {
  return badLetThrough + goodBlocked;
}

function toYaml(advice: Advice[]): string | null {
  const lines = advice.flatMap(({ taskType, proposed }) =>
    proposed ? `      ${taskType}: { scoreThreshold: ${proposed.scoreThreshold} }\n` : [],
  );
  return lines.length > 0 ? `review:\n  convergence:\n    taskTypeOverride:\n${lines.join('')}` : null;
}
