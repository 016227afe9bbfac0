import type { Config } from '../config/config.ts';
import type { Language, PromptClass, TaskType } from '../decision/decision.ts';
import { classify } from './classify/classify.ts';

const ARCHITECTURE_PHASE = 'phase_1_arch';

/** Taste and speed matter more than a score in these. */
const OBSERVED_TYPES: readonly TaskType[] = ['CREATIVE', 'PROTOTYPE'];

/** What a caller may say about a turn, instead of having it detected. */
export interface Framing {
  class?: PromptClass;
  taskType?: TaskType;
  phase?: string;
}

/** How the answer to a prompt is to be treated. */
export interface TurnFrame {
  class: PromptClass;
  taskType: TaskType;
  phase: string | null;
  language: Language;
  mode: Config['mode'];
}

export function frameTurn(config: Config, prompt: string, given: Framing = {}): TurnFrame {
  const { review = {} } = config;
  const detected = classify(prompt, { fastPath: review.fastPath });
  const taskType = given.taskType ?? review.taskType ?? detected.taskType;
  return {
    // An empty prompt is not known to be a query, so its answer is reviewed.
    class: given.class ?? review.class ?? (prompt.trim() === '' ? 'SIMPLE' : detected.class),
    taskType,
    phase: given.phase ?? (taskType === 'ARCH_DESIGN' ? ARCHITECTURE_PHASE : null),
    language: detected.language,
    mode: modeFor(config, taskType),
  };
}

/** The mode for answers of a task type. It is never stricter than the project's own mode. */
function modeFor({ mode, review }: Config, taskType: TaskType): Config['mode'] {
  const own =
    review?.convergence?.taskTypeOverride?.[taskType]?.mode ??
    (OBSERVED_TYPES.includes(taskType) ? 'observe' : 'enforce');
  return mode === 'off' || own === 'enforce' ? mode : own;
}
