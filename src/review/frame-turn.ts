import type { Config } from '../config/config.ts';
import type { Language, PromptClass, TaskType } from '../decision/decision.ts';
import { classify } from './classify/classify.ts';
import type { Context } from './context.ts';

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

export function frameTurn(
  config: Config,
  prompt: string,
  given: Framing = {},
  context: Context = {},
): TurnFrame {
  const { review = {} } = config;
  const detected = classify(prompt, { fastPath: review.fastPath, history: context.history });
  const taskType = given.taskType ?? review.taskType ?? detected.taskType;
  const forced = given.class ?? review.class;
  // An empty prompt is not known to be a query, so its answer is reviewed.
  const ofPrompt = forced ?? (prompt.trim() === '' ? 'SIMPLE' : detected.class);
  // The plainest question can be answered against its sources, so only a forced SIMPLE keeps the critics away.
  const needsCritics = context.sources && ofPrompt !== 'REFLECT' && forced !== 'SIMPLE';
  return {
    class: needsCritics ? 'COMPLEX' : ofPrompt,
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
