import type { Config } from '../../config/config.ts';
import type { Command } from '../../process/run-command.ts';
import type { Paint } from '../print.ts';

/** What a configuration lets a hook run, and where it lets it send text: what the person is trusting. */
export function renderPowers({ mode, gates, review }: Config, paint: Paint): string[] {
  const rows: [string, string][] = gates.flatMap(({ name, cmd, autofixCmd }) => [
    [name, spell(cmd)],
    ...(autofixCmd ? [[`${name} (fix)`, spell(autofixCmd)] satisfies [string, string]] : []),
  ]);
  if (review?.model) rows.push(['review', JSON.stringify(review.model)]);
  if (mode !== 'enforce') rows.push(['mode', mode]);
  const nameWidth = Math.max(0, ...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${paint(name.padEnd(nameWidth), 'bold')}  ${paint(text)}`);
}

function spell(command: Command): string {
  // What a terminal would hide or act on is shown, since the shell will be given all of it.
  return typeof command === 'string' && !/\p{C}/u.test(command) ? command : JSON.stringify(command);
}
