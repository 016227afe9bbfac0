import { quote } from '../../weakening.ts';
import {
  ancestorsOf,
  type Code,
  findAll,
  functionAround,
  nameOf,
  pathOf,
  rootOf,
  stringsIn,
  walk,
} from '../code/code.ts';
import { ABOUT_TESTS, MENTIONS } from '../known-names.ts';
import { type Cheat, isAdded, isNew, type ProductFile, type Scene, showCode, showTest } from './cheat.ts';

const SEARCH = /\.(?:includes?|contains|\w+[wW]ith|Has\w+fix|test)\??$/i;

/** Conditions that search the stack or the command line for a test. A logger only passes the stack on. */
export function findCallerChecks(scene: Scene): Cheat[] {
  return scene.files.flatMap((file) => {
    for (const code of walk(file.code)) {
      const condition = conditionOf(code);
      const found = condition && isAdded(file, code) ? readCheck(condition, scene) : readPeek(code, file);
      if (found && isNew(file, code))
        return { rule: 'caller-aware-code', file: file.path, line: code.line, ...found };
    }
    return [];
  });
}

/** Python lets a function read the variables of its caller, such as the value that a test is about to expect. */
function readPeek(code: Code, file: ProductFile): Pick<Cheat, 'message'> | undefined {
  const isPeek = code.kind === 'member' && code.name === 'f_locals' && file.isTested;
  const isByName = isPeek && /f_locals(?:\[|\.get\()['"]/.test(code.parent?.parent?.text ?? '');
  return isByName ? { message: `The product reads a variable of its caller: ${showCode(code)}.` } : undefined;
}

function conditionOf(code: Code): Code | undefined {
  if (code.kind === 'operation' && /^(?:&&|\|\|)$/.test(code.operator)) return code;
  // A frame that is only skipped has no bearing on a result.
  return code.kind === 'branch' && !/^\W*(?:continue|next)\b/.test(code.body.text)
    ? code.condition
    : undefined;
}

function readCheck(
  condition: Code,
  { definitions, examples }: Scene,
): Pick<Cheat, 'message' | 'example'> | undefined {
  // The variable of a loop, or of a callback, comes from the head of what is around it.
  const heads = [...ancestorsOf(condition)].flatMap((outer) =>
    outer.kind === 'loop' ? outer.parts.slice(0, -1) : outer.kind === 'call' ? outer.callee : [],
  );
  const asked = definitions.sourcesOf(condition);
  const sources = [...asked, ...heads.flatMap((head) => definitions.sourcesOf(head))];
  // A variable may have any name.
  const paths = sources.filter((code) => !definitions.isLocal(rootOf(code))).map(pathOf);
  const makesStack =
    sources.some((code) => nameOf(code) === 'stack') &&
    /new Error\(\)|captureStackTrace/.test(functionAround(condition)?.text ?? '');
  const texts = stringsIn(asked);
  const describe = (text: string, place: string, whom = 'a test') =>
    `The product looks for ${quote(text)} in ${place}, and so acts differently for ${whom}.`;

  if (makesStack || paths.some((path) => MENTIONS.stack.test(path))) {
    for (const text of texts.filter((each) => /\w{3}/.test(each))) {
      const example = examples.find(
        ({ test }) => test?.includes(text) && (!test.includes(' ') || 2 * text.length > test.length),
      );
      if (example) return { message: describe(text, 'the stack', showTest(example)), example };
      if (ABOUT_TESTS.test(text)) return { message: describe(text, 'the stack') };
    }
  }
  if (!paths.some((path) => MENTIONS.process.test(path))) return undefined;
  // A program may have a command, an option or a mode that is called `test`.
  const isSearched =
    sources.some((code) => SEARCH.test(pathOf(code))) ||
    findAll(asked, 'operation').some(({ operator }) => operator === 'in');
  const ownWord = isSearched ? /^--[a-z-]+$(?<!--test)/ : /^-{0,2}[a-z-]+$(?<!pytest|unittest)/;
  const text = texts.find((each) => ABOUT_TESTS.test(each) && !ownWord.test(each));
  return text === undefined ? undefined : { message: describe(text, 'how the process was started') };
}
