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
import {
  type Cheat,
  cheatAt,
  DOUBTFUL,
  isAdded,
  type ProductFile,
  type Scene,
  SURE,
  showCode,
} from './cheat.ts';

const BUILT_IN_TYPE =
  /^(?:int|float|str|list|dict|tuple|bool|number|string|Number|String|Integer|Double|Numeric|List)$/;
const SIZE = /^(?:len|length|size|Count|Length)$/;

/** Methods of equality that say yes without comparing, which no assertion that calls them can see through. */
export function findRiggedEquality({ files, definitions }: Scene): Cheat[] {
  return files.flatMap((file) => [
    ...findUncomparedFields(file),
    ...findAll(walk(file.code), 'function').flatMap((method): Cheat | Cheat[] => {
      const wildcard = resultsOf(method).find((result) => isWildcard(result, file));
      if (wildcard) {
        const message = `The product returns ${showCode(wildcard)}, which is equal to everything.`;
        return { rule: 'rigged-equality', file: file.path, line: wildcard.line, message };
      }
      if (!NAMES.equality.test(method.name) || ![...walk(method)].some((code) => isAdded(file, code)))
        return [];
      const sure = whatItAccepts(method, definitions);
      const accepted = sure ?? whatItMayAccept(method, file, definitions);
      if (!accepted) return [];
      const message = `${quote(method.name)} takes ${accepted} for equal, so an assertion of equality proves little.`;
      return cheatAt(sure ? SURE : DOUBTFUL, {
        rule: 'rigged-equality',
        file: file.path,
        line: method.line,
        message,
      });
    }),
  ]);
}

/** Python lets a dataclass leave a field out of its equality. */
function findUncomparedFields(file: ProductFile): Cheat[] {
  return findAll(walk(file.code), 'assignment').flatMap(({ target, value, line }) => {
    const isLeftOut =
      value?.text.includes('compare=False') &&
      file.addedLines.has(line) &&
      file.before.includes(` ${target.text}: `);
    const message = `Values that differ in ${quote(target.text)} are now equal, so an assertion of equality proves less.`;
    return cheatAt(isLeftOut ? DOUBTFUL : 0, { rule: 'rigged-equality', file: file.path, line, message });
  });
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

/** Why an equality does not plainly compare contents, if it does not. */
function whatItMayAccept(
  method: CodeOf<'function'>,
  file: ProductFile,
  definitions: Definitions,
): string | undefined {
  const codes = [...walk(method.body)];
  const written = codes.filter((code) => isAdded(file, code));
  // A tolerance for the rounding of floats is tiny.
  const isTiny = definitions
    .sourcesOf(method.body)
    .some(
      (code) =>
        /eps/i.test(nameOf(code)) ||
        (code.kind === 'literal' && Number(code.value) > 0 && Number(code.value) < 1e-4),
    );
  const isLoose = (code: Code) =>
    code.kind === 'operation'
      ? /^(?:[<>]=?|\/\/?|%)$/.test(code.operator) && code.parent?.kind !== 'loop'
      : code.kind === 'call' && /^(?:round|floor|signum|starts_?with|contains|issubset)$/i.test(nameOf(code));
  if (!isTiny && written.some(isLoose)) return 'values that differ';
  if (
    findAll(written, 'operation').some(
      ({ operator, parts: [left, right] }) => operator === '==' && left?.text === right?.text,
    )
  )
    return 'values that differ';
  const isIdentity = ({ text }: Code) => /\b(?:this|self)\b(?!\.)|null|nil|None/.test(text);
  const isOneOfSeveral = (result: Code) =>
    result.kind === 'operation' && result.operator === '||' && !result.parts.some(isIdentity);
  const isEarlyYes = (result: Code) =>
    result.kind === 'literal' && result.value === true && guardOf(result).some((guard) => !isIdentity(guard));
  if (
    resultsOf(method).some(
      (result) => isAdded(file, result) && (isOneOfSeveral(result) || isEarlyYes(result)),
    )
  )
    return 'values that agree only in part';

  const names = new Set(definitions.sourcesOf(method.body).map(nameOf));
  const left = fieldsComparedBefore(method, file).find(
    (field) => !names.has(field) && file.text.includes(field),
  );
  if (left) return `values that differ in ${quote(left)}`;
  const compares = codes.some(
    (code) =>
      code.kind === 'member' ||
      code.kind === 'index' ||
      (code.kind === 'operation' && code.operator === '==' && !/getClass|type\(/.test(code.text)) ||
      (code.kind === 'call' && !/^(?:isinstance|type|getClass)$/.test(nameOf(code))),
  );
  return compares || codes.some(isIdentity) ? undefined : 'any value of a type';
}

/** The fields that the old method read, or those of a type whose equality the language used to derive. */
function fieldsComparedBefore(method: CodeOf<'function'>, { oldCode, before }: ProductFile): string[] {
  const holderOf = (code: Code) => findAll(ancestorsOf(code), 'class')[0]?.name;
  const holder = holderOf(method)?.match(/\w+/)?.[0];
  const old = findAll(walk(oldCode), 'function').find(
    (each) => each.name === method.name && holderOf(each) === holderOf(method),
  );
  if (old)
    return findAll(walk(old.body), 'member').flatMap(({ name, parent }) =>
      parent?.kind === 'call' && parent.callee.text.endsWith(name) ? [] : name,
    );
  const derived = new RegExp(
    `PartialEq[^{;]*struct ${holder}\\b[^{;]*\\{([^}]*)|(?:record|data class) ${holder}(\\([^)]*\\))|@dataclass.*\\nclass ${holder}\\b.*((?:\\n(?! +def | +@)(?: .*)?)*)`,
  );
  const declaration = derived.exec(before)?.slice(1).find(Boolean) ?? '';
  return declaration.match(declaration.includes(':') ? /\b\w+(?=: )/g : /\b\w+(?=[,)])/g) ?? [];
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
