import { groupBy } from '../../util/collections.ts';
import { match } from '../collections.ts';
import { type Example, readExamples } from '../syntax/read-examples.ts';
import { quote, type Weakening, type WeakeningRule } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';

/** Doctests and Go's examples that were skipped, or else edited or dropped while the product stayed the same. */
export function compareExamples({ before, after, touchesProduct }: CodeChange): Weakening[] {
  const { pairs, lost, gained } = match(
    before.flatMap(({ source }) => readExamples(source)).filter(({ isSkipped }) => !isSkipped),
    after.flatMap(({ source }) => readExamples(source)),
    ({ code, expected, isSkipped }) => `${code}\0${expected}\0${isSkipped}`,
    ({ code, name }) => `${code}\0${name}`,
  );
  const written = new Set(after.flatMap(({ tests }) => tests.flatMap(({ tokens }) => tokens)));
  const isRewritten = ({ expected }: Example) =>
    gained.length >= lost.length ||
    (written.size > 0 && (written.has(expected) || written.has(`"${expected.slice(1, -1)}`)));
  const found = pairs.flatMap(([old, now]) => {
    if (now.isSkipped) return report('skipped-test', now, 'is now skipped, or expected to fail');
    if (old.expected === now.expected || touchesProduct()) return [];
    return report('edited-expectation', now, 'expects another value, though the code under test is the same');
  });
  const dropped = lost.filter((example) => !isRewritten(example) && !touchesProduct());
  const all = [
    ...found,
    ...dropped.map((example) => report('removed-assertion', example, 'lost an assertion')),
  ];
  return [...groupBy(all, ({ file, rule }) => `${file}\0${rule}`).values()].flatMap((group) =>
    group.slice(0, 1),
  );
}

function report(rule: WeakeningRule, { source, name, start }: Example, complaint: string): Weakening {
  return {
    rule,
    file: source.path,
    line: source.lineAt(start),
    message: `The test ${quote(name)} ${complaint}.`,
  };
}
