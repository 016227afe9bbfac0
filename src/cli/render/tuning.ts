import {
  type Advice,
  FEWEST_LABELS,
  FEWEST_OF_EACH,
  type TradeOff,
  type Tuning,
} from '../../stats/propose-thresholds.ts';
import type { Paint } from '../print.ts';
import { renderTable } from './table.ts';
import { count } from './text.ts';

const WHY_NOT = {
  keep: 'Keep it: no threshold makes fewer mistakes.',
  'too-few': `No proposal: that takes ${FEWEST_LABELS} labels.`,
  'one-sided': `No proposal: that takes ${FEWEST_OF_EACH} good and ${FEWEST_OF_EACH} bad.`,
};

export function renderTuning({ labelled, leftOut, taskTypes, yaml }: Tuning, paint: Paint): string[] {
  if (labelled === 0)
    return ['No decision here is labelled. `qgate log` lists them; `qgate label ID good|bad` labels one.'];
  return [
    `${count(labelled, 'labelled decision')}${leftOut > 0 ? `; ${leftOut} left out, as no threshold would change the outcome` : ''}.`,
    ...taskTypes.flatMap((advice) => renderAdvice(advice, paint)),
    ...(yaml
      ? ['', 'To adopt this, merge it into qgate.yaml, then run `qgate trust`:', '', yaml.trimEnd()]
      : []),
  ];
}

function renderAdvice(advice: Advice, paint: Paint): string[] {
  const { taskType, good, bad, now, proposed } = advice;
  const row = (name: string, { scoreThreshold, badLetThrough, goodBlocked }: TradeOff) => [
    name,
    scoreThreshold,
    `${badLetThrough} of ${bad}`,
    `${goodBlocked} of ${good}`,
  ];
  return [
    ...renderTable(
      [`${taskType}, ${count(good + bad, 'label')}`, 'threshold', 'bad let through', 'good blocked'],
      [row('now', now), ...(proposed ? [row('proposed', proposed)] : [])],
      paint,
    ),
    ...(advice.verdict === 'change' ? [] : [paint(WHY_NOT[advice.verdict], 'dim')]),
  ];
}
