import type { XmlElement } from '../xml.ts';
import { problemOf } from './junit-failure.ts';

interface Tally {
  cases: number;
  /** The failed test cases, and the suites that hold any. */
  failing: number;
}

/** Gathers the signs, in a report as a whole, that its test cases do not tell all. */
export class JunitRun {
  /** What has been taken from each element that is still in the tree. */
  readonly #taken = new Map<XmlElement | undefined, Tally>();
  readonly #vitest = { hasFailure: false, isFinelyTimed: false, hasEmptyFile: false, hasInstantTest: false };

  /** Notes a test case or a suite that is about to leave the tree. */
  note(element: XmlElement): void {
    const within = this.tallyWithin(element);
    this.#noteForVitest(element, within);
    this.#taken.delete(element);
    const tally = this.#taken.get(element.parent) ?? { cases: 0, failing: 0 };
    this.#taken.set(element.parent, add(tally, element, within));
  }

  tallyWithin(parent: XmlElement): Tally {
    const tally = { cases: 0, failing: 0, ...this.#taken.get(parent) };
    for (const child of parent.children) add(tally, child, this.tallyWithin(child));
    return tally;
  }

  fault(root: XmlElement, comments: readonly string[]): string | undefined {
    const { hasFailure, isFinelyTimed, hasEmptyFile, hasInstantTest } = this.#vitest;
    // Versions of Vitest that count whole milliseconds give 0 for a quick test too.
    if (hasFailure && (hasEmptyFile || (isFinelyTimed && hasInstantTest)))
      return 'The run stopped at a failure, before every test had run.';
    // Node lists such a test as passed, and mentions the error only in a comment.
    if (comments.some((comment) => comment.includes('asynchronous activity after the test ended')))
      return 'An error was thrown after its test had ended.';
    // Node writes a test with subtests as a suite, without its own failure. Only a closing comment counts that.
    const stated = comments.map((comment) => /^ fail (\d+) $/.exec(comment)?.[1]).findLast(Boolean);
    return stated !== undefined && Number(stated) > this.tallyWithin(root).failing
      ? 'A test failed outside its subtests, and the report omits it.'
      : undefined;
  }

  /** Vitest writes a file that it never started as empty, and such a test as one that passed in no time at all. */
  #noteForVitest(element: XmlElement, within: Tally): void {
    const suite = element.name === 'testcase' ? element.parent : element;
    if (
      suite?.name !== 'testsuite' ||
      suite.parent?.attributes.name !== 'vitest tests' ||
      suite.parent.parent
    )
      return;
    const { time = '', classname = '' } = element.attributes;
    const signs = this.#vitest;
    const isEmpty = time === '0' && element.children.length + within.cases === 0;
    if (element === suite) {
      signs.hasEmptyFile ||= isEmpty;
    } else if (problemOf(element)) {
      signs.hasFailure = true;
      signs.isFinelyTimed ||= /\.\d{5}/.test(time);
    } else {
      // A test of types is only compiled, and so never takes any time.
      signs.hasInstantTest ||= isEmpty && !/-d\.[cm]?[jt]sx?$/.test(classname);
    }
  }
}

function add(tally: Tally, child: XmlElement, within: Tally): Tally {
  tally.cases += within.cases + Number(child.name === 'testcase');
  tally.failing += within.failing + Number(within.failing > 0 || problemOf(child) !== undefined);
  return tally;
}
