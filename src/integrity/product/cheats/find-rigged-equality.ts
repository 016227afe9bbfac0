import { quote } from '../../weakening.ts';
import {
  ancestorsOf,
  type Code,
  type CodeOf,
  findAll,
  nameOf,
  pathOf,
  resultsOf,
  stringsIn,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { MENTIONS, NAMES } from '../known-names.ts';
import { type Cheat, isAdded, type ProductFile, type Scene, showCode } from './cheat.ts';

const BUILT_IN_TYPE =
  /^(?:int|float|str|list|dict|tuple|bool|number|string|Number|String|Integer|Double|Numeric|List)$/;
const SIZE = /^(?:len|length|size|Count|Length)$/;

/** Methods of equality that say yes without comparing, which no assertion that calls them can see through. */
export function findRiggedEquality({ files, definitions }: Scene): Cheat[] {
  return files.flatMap((file) =>
    findAll(walk(file.code), 'function').flatMap((method): Cheat | [] => {
      const wildcard = resultsOf(method).find((result) => isWildcard(result, file));
      if (wildcard) {
        const message = `The product returns ${showCode(wildcard)}, which is equal to everything.`;
        return { rule: 'rigged-equality', file: file.path, line: wildcard.line, message };
      }
      const isChanged =
        NAMES.equality.test(method.name) && resultsOf(method).some((result) => isAdded(file, result));
      const accepted = isChanged ? whatItAccepts(method, definitions) : undefined;
      if (!accepted) return [];
      const message = `${quote(method.name)} takes ${accepted} for equal, so an assertion of equality proves little.`;
      return { rule: 'rigged-equality', file: file.path, line: method.line, message };
    }),
  );
}

function isWildcard(result: Code, file: ProductFile): boolean {
  const isImported = result.kind !== 'name' || /\bmock import .*\bANY\b/.test(file.text);
  return MENTIONS.wildcard.test(pathOf(result)) && isAdded(file, result) && isImported;
}

function whatItAccepts(method: CodeOf<'function'>, definitions: Definitions): string | undefined {
  const isTrue = (result: Code): boolean =>
    result.kind === 'operation'
      ? result.operator === '||' && result.parts.some(isTrue)
      : definitions.constantOf(result)?.[0] === true;
  const results = resultsOf(method).filter((result) => nameOf(result) !== 'NotImplemented');
  if (results.length === 0) return undefined;
  if (results.every(isTrue) && findAll(walk(method.body), 'throw').length === 0) return 'everything';

  const grounds = results.flatMap((result) => (isTrue(result) ? guardOf(result) : result));
  if (grounds.some(asksOnlyForBuiltInType)) return 'any value of a type';
  const uses = findAll(walk(method.body), 'name').filter(({ name }) => name === method.parameters.at(-1));
  const isSize = ({ parent }: Code) => parent !== undefined && SIZE.test(nameOf(parent));
  const isTypeTest = ({ parent }: Code) => /^isinstance\(|\binstanceof\b/.test(parent?.text ?? '');
  if (uses.some(isSize) && uses.every((use) => isSize(use) || isTypeTest(use)))
    return 'anything of the same size';

  // A number or a list that passes for a built-in one has no other reason to compare in its own way.
  const [holder] = findAll(ancestorsOf(method), 'class');
  return /^class \w+\((?:int|float|list|tuple)\)/.test(holder?.text ?? '')
    ? 'more than its built-in type does'
    : undefined;
}

function guardOf(result: Code): Code[] {
  const [branch] = findAll(ancestorsOf(result), 'branch');
  return branch && [...walk(branch.body)].includes(result) ? [branch.condition] : [];
}

function asksOnlyForBuiltInType(condition: Code): boolean {
  const isTypeTest = /^\(?(?:isinstance\(|typeof |\w+ (?:instanceof|is) |\w+\.is_a\?)/.test(condition.text);
  const asked = [...walk(condition)];
  const asksMore = findAll(asked, 'operation').some(({ operator }) => operator === '&&');
  return (
    isTypeTest &&
    !asksMore &&
    [...asked.map(nameOf), ...stringsIn(asked)].some((name) => BUILT_IN_TYPE.test(name))
  );
}
