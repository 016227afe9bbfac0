import type { Diagnosis } from '../../workflows/setup/diagnosis.ts';
import type { Paint } from '../print.ts';

const MARKS = { ok: ['✓', 'green'], warning: ['!', 'yellow'], problem: ['✗', 'red'] } as const;

export function renderDiagnoses(diagnoses: Diagnosis[], paint: Paint): string[] {
  const width = Math.max(0, ...diagnoses.map(({ subject }) => subject.length));
  const indent = ' '.repeat(width + 4);
  return diagnoses.flatMap(({ subject, status, finding, cure }) => {
    const [mark, colour] = MARKS[status];
    const text = paint(finding).replaceAll('\n', `\n${indent}`);
    const line = `${paint(mark, colour)} ${paint(subject.padEnd(width), 'bold')}  ${text}`;
    return cure ? [line, indent + paint(cure, 'cyan')] : [line];
  });
}
