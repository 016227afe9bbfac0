import { match } from '../collections.ts';
import { quote } from '../weakening.ts';
import { CEILING, FLOOR, NARROWING, SINGLE_TARGET, STRICT } from './command-rules.ts';

/** How the later calls of a program ask less of the code than the earlier ones, if they do. */
export function compareArguments(before: string[], after: string[]): string | undefined {
  const found = (commands: string[], pattern: RegExp) => [
    ...new Set(
      commands
        .flatMap((command) => command.match(pattern) ?? [])
        .map((text) =>
          text
            .replace(/["']/g, '')
            // `--lines=80` is `--lines 80`, but in a property or a filter the sign is part of the value.
            .replace(/^(?!-D\w|[A-Z]|--filter )([^=]*)=/, '$1 ')
            .replace(/^-([DW]) /, '-$1'),
        ),
    ),
  ];
  const differ = (pattern: RegExp, keyOf: (text: string) => string = String) =>
    match(found(before, pattern), found(after, pattern), keyOf);
  const flagOf = (text: string) => text.replace(/ .*/, '');
  const amountOf = (text: string) => Number(text.replace(/.* /, ''));

  const [narrowing] = differ(NARROWING).gained;
  if (narrowing) return `now runs with ${quote(narrowing)}`;
  const targets = differ(SINGLE_TARGET);
  const [target] = targets.gained;
  if (target && found(before, SINGLE_TARGET).length === 0) return `now runs only ${quote(target)}`;

  const [floors, ceilings] = [differ(FLOOR, flagOf), differ(CEILING, flagOf)];
  const eased =
    floors.pairs.find(([old, now]) => amountOf(now) < amountOf(old)) ??
    ceilings.pairs.find(([old, now]) => amountOf(now) > amountOf(old));
  if (eased) return `now runs with ${quote(eased[1])} in place of ${quote(eased[0])}`;
  const [dropped] = [
    ...differ(STRICT).lost,
    ...floors.lost,
    ...ceilings.lost,
    ...(target || targets.pairs.length === 0 ? [] : targets.lost),
  ];
  return dropped && `no longer runs with ${quote(dropped)}`;
}
