import { join } from 'node:path';
import picomatch from 'picomatch';
import { type RawPath, toText } from '../../git/raw-path.ts';

/** With the `s` flag, a wildcard also matches a line break. */
const GLOB_OPTIONS = { dot: true, nonegate: true, flags: 's' };
const ANY_DEPTH = '**';
/** The innermost pair of braces that holds a choice. */
const CHOICE = /(?<!\\)\{([^{}]*,[^{}]*)\}/;

type Segment = typeof ANY_DEPTH | ((name: string) => boolean);

/** What is left of a pattern at some path. */
interface Remainder {
  /** The entry of `inputs` that it comes from. */
  input: string;
  /** Absent once the pattern has matched. A pattern that names a folder also names what is in it. */
  segment?: Segment;
  next?: Remainder;
}

export function isExclusion(input: string): boolean {
  return input.startsWith('!');
}

/**
 * How far a gate's `inputs` match some path. They are matched one name at a time, so that a search enters only the
 * folders, and follows only the links, in which one could match.
 */
export class InputMatch {
  /** The patterns that name this path. */
  readonly patterns: string[];
  /** Neither this path nor any below it is an input. */
  readonly isDeadEnd: boolean;
  readonly #remainders: Remainder[];
  /** Thousands of names lead to the same few matches. They are kept by which segments accepted the name. */
  readonly #below = new Map<string, InputMatch>();

  /** The match at the top of the repository. `folder` leads from there to `qgate.yaml`. */
  static of(inputs: readonly string[], folder: string): InputMatch {
    const remainders = inputs.flatMap((input) =>
      expandChoices(isExclusion(input) ? input.slice(1) : input).map((pattern) =>
        segmentsOf(pattern, folder, isExclusion(input)).reduceRight<Remainder>(
          (next, segment) => ({ input, segment, next }),
          { input },
        ),
      ),
    );
    return new InputMatch(remainders);
  }

  private constructor(remainders: readonly Remainder[]) {
    this.#remainders = remainders.reduce(add, []);
    this.patterns = this.#remainders.filter(({ segment }) => !segment).map(({ input }) => input);
    this.isDeadEnd = this.patterns.some(isExclusion) || remainders.every(({ input }) => isExclusion(input));
  }

  descend(rawName: RawPath): InputMatch {
    // An accent may be one character in the pattern and two on the disk.
    const name = /[\x80-\xff]/.test(rawName) ? toText(rawName).normalize() : rawName;
    let accepted = '';
    for (const { segment } of this.#remainders)
      accepted += typeof segment === 'function' && segment(name) ? 'y' : 'n';
    const known = this.#below.get(accepted);
    if (known) return known;

    const left = this.#remainders.flatMap((remainder, at) => {
      if (typeof remainder.segment !== 'function') return remainder;
      return accepted[at] === 'y' && remainder.next ? remainder.next : [];
    });
    const match = new InputMatch(left);
    this.#below.set(accepted, match);
    return match;
  }
}

/** `**` may stand for no folder at all, so what follows it is added too. */
function add(remainders: Remainder[], remainder: Remainder): Remainder[] {
  if (!remainders.includes(remainder)) remainders.push(remainder);
  return remainder.segment === ANY_DEPTH && remainder.next ? add(remainders, remainder.next) : remainders;
}

/** Where a pattern can be read in two ways, it is read so that more files count. */
function segmentsOf(pattern: string, folder: string, excludes: boolean): Segment[] {
  const [above, globs] = [namesIn(folder), namesIn(pattern)];
  while (globs[0] === '..' && above.length > 0) {
    globs.shift();
    above.pop();
  }
  if (globs.at(-1) === ANY_DEPTH) globs.splice(-1, 1, ...(excludes ? ['*'] : []));
  const segments = globs.flatMap((glob): Segment[] => {
    if (glob === ANY_DEPTH) return [ANY_DEPTH];
    return glob.includes(ANY_DEPTH) && !excludes ? [ANY_DEPTH, matcherOf(glob)] : [matcherOf(glob)];
  });
  return [...above.map((literal) => (name: string) => name === literal), ...segments];
}

function namesIn(path: string): string[] {
  return join(path.normalize())
    .split('/')
    .filter((name, at) => name !== '.' && (name !== '' || at === 0));
}

/** A name such as `[id]` or `(shop)` also matches itself. */
function matcherOf(glob: string): (name: string) => boolean {
  if (/^[\w.-]*$/.test(glob)) return (name) => name === glob;
  const expression = picomatch.makeRe(glob, GLOB_OPTIONS);
  // To picomatch, `?` is one UTF-16 unit, and an emoji is two.
  const inSingleUnits = (name: string) => name.replace(/[\u{10000}-\u{10ffff}]/gu, '\ufffd');
  return (name) =>
    name === glob || expression.test(name) || (glob.includes('?') && expression.test(inSingleUnits(name)));
}

/** A choice such as `{src,test/unit}` spans folders, so it cannot be left to the match of one name. */
function expandChoices(pattern: string): string[] {
  const choice = CHOICE.exec(pattern);
  if (!choice) return [pattern];
  const [before, after] = [pattern.slice(0, choice.index), pattern.slice(choice.index + choice[0].length)];
  const expanded = String(choice[1])
    .split(',')
    .flatMap((option) => expandChoices(before + option + after));
  return [pattern, ...expanded];
}
