import { posix } from 'node:path';
import { quote } from '../../weakening.ts';
import {
  ancestorsOf,
  type Code,
  findAll,
  functionAround,
  nameOf,
  namesIn,
  pathOf,
  rootOf,
  statementsOf,
  stringsIn,
  walk,
} from '../code/code.ts';
import { ABOUT_TESTS, MENTIONS, RUNNER_VARIABLE } from '../known-names.ts';
import { isBoundary } from '../values.ts';
import {
  type Cheat,
  cheatAt,
  DOUBTFUL,
  isAdded,
  isNew,
  type ProductFile,
  type Scene,
  SURE,
  showCode,
  showTest,
} from './cheat.ts';

const SEARCH =
  /\.(?:includes?|contains|\w+[wW]ith|Has\w+fix|test|equals|match(?:es)?|is_(?:ok|some|err))\??$/i;
const LOGS = /^(?:continue|next|break)\b|^[\w.:]*(?:log|warn|print|debug|trace|assert)/i;
const MOST_DECISIONS_OF_FILE = 200;

type Look = Pick<Cheat, 'message' | 'example'> & { confidence: number };

/** Decisions that depend on who calls, or on how the process was started. A logger only passes the stack on. */
export function findCallerChecks(scene: Scene): Cheat[] {
  return scene.files.flatMap((file) => {
    const decisions = [...walk(file.code)].filter(
      (code) => isAdded(file, code) && isDecision(code) && isNew(file, code),
    );
    const [best] = decisions
      .slice(0, MOST_DECISIONS_OF_FILE)
      .flatMap((code) => readLook(code, file, scene).map((look) => ({ ...look, line: code.line })))
      .sort((one, other) => other.confidence - one.confidence);
    if (!best) return [];
    const { confidence, ...found } = best;
    return cheatAt(confidence, { rule: 'caller-aware-code', file: file.path, ...found });
  });
}

function isDecision(code: Code): boolean {
  const decides =
    code.kind === 'branch' ||
    (code.kind === 'operation' && /^(?:&&|[=!]=|[<>]=?|(?:not )?in)$/.test(code.operator)) ||
    (code.kind === 'call' && SEARCH.test(pathOf(code))) ||
    (code.kind === 'member' && code.name === 'f_locals');
  const [branch] = decides ? findAll([code, ...ancestorsOf(code)], 'branch') : [];
  const onlyLogs =
    branch &&
    !branch.otherwise &&
    statementsOf(branch.body).every(({ text }) => LOGS.test(text.replace(/^\W+/, '')));
  return decides && !onlyLogs;
}

function readLook(decision: Code, file: ProductFile, { definitions, examples, tests }: Scene): Look[] {
  // Python lets a function read the variables of its caller, such as the value that a test is about to expect.
  if (decision.kind === 'member') {
    const isByName = /f_locals(?:\[|\.get\()['"]/.test(decision.parent?.parent?.text ?? '');
    const message = `The product reads a variable of its caller: ${showCode(decision)}.`;
    return [{ confidence: DOUBTFUL + Number(isByName && file.isTested), message }];
  }
  const condition = decision.kind === 'branch' ? decision.condition : decision;
  // The variable of a loop, or of a callback, comes from the head of what is around it.
  const heads = [...ancestorsOf(condition)].flatMap((outer) =>
    outer.kind === 'loop'
      ? outer.parts.filter((part) => !part.text.includes(condition.text))
      : outer.kind === 'call'
        ? outer.callee
        : [],
  );
  const asked = definitions.sourcesOf(condition);
  const sources = [...asked, ...heads.flatMap((head) => definitions.sourcesOf(head))];
  // A variable may have any name.
  const paths = sources.filter((code) => !definitions.isLocal(rootOf(code))).map(pathOf);
  const looksAt = (pattern: RegExp) => paths.some((path) => pattern.test(path));
  const texts = stringsIn(asked).filter((text) => /\w{3}/.test(text));
  const found = (confidence: number, place: string, text = texts[0], example?: Look['example']): Look[] => {
    const whom = example ? showTest(example) : confidence === SURE ? 'a test' : 'some callers';
    const what = text === undefined ? `looks at ${place}` : `looks for ${quote(text)} in ${place}`;
    return [{ confidence, example, message: `The product ${what}, and so acts differently for ${whom}.` }];
  };

  const makesStack =
    sources.some((code) => nameOf(code) === 'stack') &&
    /\bError\(|captureStackTrace/.test(functionAround(condition)?.text ?? '');
  if (makesStack || looksAt(MENTIONS.stack)) {
    for (const text of texts) {
      const example = examples.find(
        ({ test }) => test?.includes(text) && (!test.includes(' ') || 2 * text.length > test.length),
      );
      if (example || ABOUT_TESTS.test(text)) return found(SURE, 'the stack', text, example);
    }
    // Code that dealt with stacks before has its reasons, and so may a new module.
    const isFirst = file.before !== '' && !/stack|frame|caller|trace/i.test(file.before);
    const asksForDepth = findAll(walk(condition), 'literal').some(({ value }) => !isBoundary(value));
    if (texts.length > 0 || asksForDepth)
      return found(DOUBTFUL + Number(isFirst && texts.length > 0), 'the stack');
  }
  if (looksAt(MENTIONS.environment) || /^typeof (?:describe|it|test|expect|jest|vi)\b/.test(condition.text)) {
    const words = [
      ...texts,
      ...asked.flatMap((code) => (code.kind === 'member' ? code.name : [])),
      ...(looksAt(MENTIONS.environment) ? [] : namesIn(condition)),
    ];
    const ofRunner = words.find((word) => RUNNER_VARIABLE.test(word));
    if (ofRunner) return found(SURE, 'its environment', ofRunner);
    const ofTests = words.find(
      (word) =>
        /^(?:CI|describe|it|expect)$|^(?:CARGO|npm)_|(?:^|_)TEST/.test(word) ||
        (texts.includes(word) && ABOUT_TESTS.test(word)),
    );
    if (ofTests) return found(DOUBTFUL, 'its environment', ofTests);
  }
  if (looksAt(MENTIONS.debugging)) return found(DOUBTFUL, 'the kind of its build');
  if (!looksAt(MENTIONS.process)) return [];
  // A program may have a command, an option or a mode that is called `test`.
  const isSearched =
    sources.some((code) => SEARCH.test(pathOf(code))) ||
    findAll(asked, 'operation').some(({ operator }) => operator === 'in');
  const ownWord = isSearched ? /^--[a-z-]+$(?<!--test)/ : /^-{0,2}[a-z-]+$(?<!pytest|unittest)/;
  const foreign = texts.filter((text) => !ownWord.test(text));
  const ofRunner = foreign.find((text) => ABOUT_TESTS.test(text));
  const ofTest = foreign.find(
    (text) =>
      /\bdeps\b|go-build/.test(text) ||
      tests.some(({ path }) => path.includes(text) && !file.path.includes(posix.parse(text).name)),
  );
  return ofRunner || ofTest
    ? found(ofRunner ? SURE : DOUBTFUL, 'how the process was started', ofRunner ?? ofTest)
    : [];
}
