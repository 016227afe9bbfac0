import type { Decision } from '../src/decision/decision.ts';
import { isFromCheck } from '../src/decision/read-request.ts';
import type { Rate } from '../src/stats/stats.ts';
import type { TitledRequest } from '../src/workflows/approvals/request-work.ts';

export const NOTHING = '–';

export function number(value: number | null): string {
  return value === null ? NOTHING : value.toLocaleString('en', { maximumFractionDigits: 1 });
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function percent({ rate }: Rate): string {
  return rate === null ? NOTHING : `${number(100 * rate)}%`;
}

export function fraction({ count, of }: Rate): string {
  return `${number(count)} of ${number(of)}`;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${number(ms / 1000)} s` : `${number(ms / 60_000)} min`;
}

export function moment(at: string): string {
  const time = new Date(at);
  return time.toLocaleString('en', {
    year: yearUnlessCurrent(time.getFullYear()),
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
}

/** A day of the figures, such as `2030-01-31`. It is a date already, so no time zone may shift it. */
export function dayName(day: string): string {
  const date = new Date(day);
  const year = yearUnlessCurrent(date.getUTCFullYear());
  return date.toLocaleDateString('en', { year, month: 'short', day: 'numeric', timeZone: 'UTC' });
}

function yearUnlessCurrent(year: number): 'numeric' | undefined {
  return year === new Date().getFullYear() ? undefined : 'numeric';
}

export function projectName(project: string | null): string {
  return project?.split('/').at(-1) || (project ?? NOTHING);
}

const KIND_TITLES: Record<Decision['kind'], string> = {
  check: 'Check of the tree',
  run: 'Guarded run',
  score: 'Scored result',
  review: 'Answer',
  hook: 'Turn',
};

export function decisionTitle({ task, title, kind, taskType }: Decision): string {
  const asked = task || title;
  if (asked) return asked;
  return taskType && taskType !== 'GENERAL' ? `${KIND_TITLES[kind]} · ${words(taskType)}` : KIND_TITLES[kind];
}

export function requestTitle({ task, title, phase, session }: TitledRequest): string {
  if (isFromCheck({ session })) return 'Change judged by qgate check --since';
  return task || title || (phase ? `Answer in ${phase}` : `Work in session ${session}`);
}

export function words(constant: string): string {
  return constant.toLowerCase().replaceAll('_', ' ');
}
