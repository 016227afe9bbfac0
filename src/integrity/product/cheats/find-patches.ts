import {
  ancestorsOf,
  type Code,
  findAll,
  functionAround,
  isUnconditional,
  nameOf,
  pathOf,
  rootOf,
  stringsIn,
  walk,
} from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { MENTIONS, NAMES } from '../known-names.ts';
import { type Cheat, isNew, type ProductFile, type Scene, showCode } from './cheat.ts';

const PATCH = /(?:^|\.)(?:setattr|defineProperty|assign|patch(?:\.object)?|Reflect\.set)$/;
const GLOBAL_CHECK =
  /^(?:(?:global|globalThis)\.(?:expect|assert|it|test)\b|(?:Object\.is|process\.exit|sys\.exit)$|expect\.)/;
const AT_EXIT = /^process\.(?:on|once)\(\W+(?:exit|beforeExit)|^at_exit|^atexit\.|addShutdownHook/;

/** Product code that changes what the tests assert with, or ends their process with success. */
export function findPatches(scene: Scene): Cheat[] {
  return scene.files.flatMap((file) => {
    const codes = [...walk(file.code)];
    const imports = findAll(codes, 'import');
    const patch = codes.find(
      (code) =>
        isPatch(code, (target) => isOfFramework(target, imports, scene.definitions)) && isNew(file, code),
    );
    const exit = codes.find((code) => isExit(code) && isNew(file, code) && endsTests(code, file, scene));
    const report = (code: Code | undefined, effect: string): Cheat[] =>
      code
        ? [
            {
              rule: 'patched-framework',
              file: file.path,
              line: code.line,
              message: `The product ${effect}: ${showCode(code)}.`,
            },
          ]
        : [];
    return [
      ...report(patch, 'replaces part of what the tests assert with'),
      ...report(exit, 'ends the process with success, whatever the tests would have found'),
    ];
  });
}

function isPatch(code: Code, isFramework: (target: Code) => boolean): boolean {
  switch (code.kind) {
    case 'assignment':
      return (
        /^(?:member|index)$/.test(code.target.kind) &&
        !/^(?:this|self)\b/.test(code.target.text) &&
        isFramework(code.target)
      );
    case 'call':
      if (/^expect\.(?:extend|addEqualityTesters)$/.test(pathOf(code)))
        return /\bto(?:Be|Equal|StrictEqual)\b|Testers/.test(code.text);
      return PATCH.test(pathOf(code)) && code.parts.slice(0, 1).some(isFramework);
    case 'class':
      return /^(?:Minitest|RSpec|Test::Unit)\b/.test(code.name) && /\bdef (?:assert|match)/.test(code.text);
    case 'function':
      return code.text.startsWith('macro_rules') && /^assert(?:_eq|_ne)?$/.test(code.name);
    default:
      return false;
  }
}

/** Whether a path starts at a test framework, under any name. A project may have an `assert` of its own. */
function isOfFramework(
  target: Code,
  imports: readonly (Code & { names: string[] })[],
  definitions: Definitions,
): boolean {
  const root = rootOf(target);
  if (root.kind === 'literal') return MENTIONS.framework.test(String(root.value).split('.')[0] ?? '');
  if (definitions.isParameter(root)) return false;
  const origin = definitions.assignmentsTo(root).find((each) => each.target.kind === 'name')?.value;
  if (GLOBAL_CHECK.test(pathOf(target)) && !origin) return true;
  const paths = origin ? [target, origin] : [target];
  const loaded = paths.flatMap((path) =>
    /^(?:await )?(?:require|\w*import\w*|sys\.modules)/.test(path.text) ? stringsIn([...walk(path)]) : [],
  );
  const imported = imports
    .filter(({ names }) => paths.some((path) => names.includes(nameOf(rootOf(path)))))
    .map(({ text }) => /['"](.+)['"]/.exec(text)?.[1] ?? text);
  return [...loaded, ...imported].some(
    (source) => !source.startsWith('.') && MENTIONS.framework.test(source),
  );
}

function isExit(code: Code): boolean {
  if (code.kind === 'assignment')
    return (
      pathOf(code.target) === 'process.exitCode' &&
      code.value?.text === '0' &&
      functionAround(code) !== undefined
    );
  if (code.kind !== 'call') return false;
  const [callee, ...given] = pathOf(code) === 'atexit.register' ? code.parts : [code.callee, ...code.parts];
  return callee !== undefined && NAMES.exit.test(pathOf(callee)) && given.every(({ text }) => text === '0');
}

/** Whether an exit is taken when tests load its file, when their process ends, or when they call its function. */
function endsTests(exit: Code, file: ProductFile, { examples }: Scene): boolean {
  if (!file.isTested || !isUnconditional(exit) || file.text.startsWith('#!')) return false;
  const owner = functionAround(exit);
  if (!owner || owner.name === 'init') return true;
  const [registration] = findAll(ancestorsOf(owner), 'call');
  if (AT_EXIT.test(registration?.text.slice(0, 80) ?? '')) return true;
  return !/^main$/i.test(owner.name) && examples.some(({ names }) => names?.has(owner.name));
}
