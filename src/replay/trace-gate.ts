import { posix } from 'node:path';
import { recipeLines } from '../gates/detect/detect-make.ts';

/**
 * `lint` only reads the code, and `build` also makes something that a later gate may need. Test code is their subject,
 * as much as the product is. `unknown` may do any of this.
 */
export type GateKind = 'tests' | 'lint' | 'build' | 'unknown';

/** What a gate's command leads to. Paths are from the top of the repository. */
export interface GateTrace {
  kind: GateKind;
  /** Whether it may run a linter or a compiler, besides any tests. */
  readsCode: boolean;
  /** The files that it runs or is configured by: scripts, Makefiles, and tests that it names. */
  scripts: Set<string>;
  /** The shell code that it runs: its own command, and the package scripts, recipes and scripts that it calls. */
  commands: string[];
  /** The folders in which its test runner is told to look. */
  testFolders: Set<string>;
}

export interface TracedGate {
  name: string;
  command: string;
  folder: string;
}

/** Scripts may call each other in a circle, and a gate that runs more than this many is not worth following. */
const MOST_SCRIPTS = 40;

const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun|composer|npm-run-all|run-[sp])$/;
const INTERPRETER =
  /^(?:(?:ba|da|z)?sh|source|\.|node|tsx|ts-node|python[\d.]*|ruby|php|perl|java|bun|deno)$/;
const TEST_RUNNER =
  /^(?:--test|test|pytest|unittest|doctest|jest|vitest|mocha|ava|tape?|uvu|jasmine|bats|rspec|phpunit|pest|nextest|gotestsum|ctest)$/;
const LINTER =
  /^(?:lint|format|fmt|style|types?|typecheck|vet|clippy|eslint|xo|oxlint|biome|prettier|ruff|black|flake8|pylint|mypy|pyright|gofmt|golangci-lint|staticcheck|rubocop|phpstan|--noEmit)$/;
const BUILDER = /^(?:build|compile|tsc|javac|generate|codegen)$/;
/** For these, a target called `build` mostly runs the tests too. */
const BUILDS_WITH_TESTS = /^(?:gradlew?|mvnw?|make|just|rake|sbt|ant)$/;
const TOOLING =
  /(?:^|[/_.-])(?:checks?|tests?|lint|verify|validate|smoke|ci|scripts|tools|helpers?|common)(?:$|[/_.-])/i;
const ENTRY_POINT =
  /(?:^|\/)(?:(?:src|lib|bin|app|dist|build|target|cmd)\/|(?:main|index|app|cli|server|manage)\.)/i;
const CONFIG_FLAG =
  /^(?:--[\w-]*(?:config|rcfile|ignore-path|project|require|import|baseline)[\w-]*|-c|-p|-r)$/;
const RUNNER_SETTINGS = ['package.json', 'pyproject.toml', 'pytest.ini', 'setup.cfg', 'tox.ini']
  .concat(
    ['js', 'mjs', 'cjs', 'ts', 'mts', 'json'].flatMap((end) => [
      `vitest.config.${end}`,
      `jest.config.${end}`,
    ]),
  )
  .concat(['json', 'yml', 'js', 'cjs'].map((end) => `.mocharc.${end}`));
const TEST_PATHS =
  /\b(?:testpaths|testMatch|testDir|roots|spec|include|setupFiles\w*|globalSetup)["']?\s*[:=]\s*(\[[^\]]*|.*)/g;

/**
 * Follows a gate's command through package scripts, Makefiles and shell scripts. This runs at every stop after an edit,
 * so it goes by words and loads no parser. `read` gives a file's text on the base, or nothing if there is no such file.
 */
export function traceGate(gate: TracedGate, read: (path: string) => string | undefined): GateTrace {
  const found = { scripts: new Set<string>(), testFolders: new Set<string>() };
  const words = gate.name.split(/[^a-z]+/i);
  const waiting = [{ text: gate.command, folder: gate.folder, isScriptFile: false }];
  const followed = new Set<string>();
  const follow = (key: string, text: string, folder: string, isScriptFile = false) => {
    if (followed.has(key) || followed.size >= MOST_SCRIPTS) return;
    followed.add(key);
    waiting.push({ text, folder, isScriptFile });
  };

  for (let { text, folder, isScriptFile } of waiting) {
    for (const step of stepsOf(text)) {
      const pathOf = (word: string) => posix.join(folder, word).replace(/\/$/, '');
      const [program, ...args] = step.words;
      if (program === 'cd') folder = pathOf(args[0] ?? '.');
      words.push(...(program === 'test' ? [] : step.words.map((word) => posix.basename(word))));

      for (const path of scriptsIn(step, isScriptFile).map(pathOf)) {
        const script = read(path);
        if (script === undefined) continue;
        found.scripts.add(path);
        if (script.startsWith('#!') ? /^.*sh\b/.test(script) : /^(?:\.sh)?$/.test(posix.extname(path)))
          follow(path, script, folder, true);
      }
      for (const [name, script] of packageScriptsIn(step, () => read(pathOf('package.json'))))
        follow(`${folder} ${name}`, script, folder);
      if (program === 'make') {
        const makefile = ['GNUmakefile', 'makefile', 'Makefile']
          .map(pathOf)
          .find((path) => read(path) !== undefined);
        if (makefile) found.scripts.add(makefile);
        for (const target of makefile ? args : [])
          follow(`${makefile} ${target}`, recipeLines(read(`${makefile}`) ?? '', target).join('\n'), folder);
      }
      for (const target of testTargetsIn(step)) found.testFolders.add(pathOf(fixedFolderOf(target)));
    }
  }

  for (const file of RUNNER_SETTINGS) {
    for (const [, values = ''] of read(posix.join(gate.folder, file))?.matchAll(TEST_PATHS) ?? []) {
      for (const value of values.replaceAll('<rootDir>', '.').match(/[\w.*/-]+/g) ?? [])
        found.testFolders.add(posix.join(gate.folder, fixedFolderOf(value)));
    }
  }
  const kind = kindOf(words);
  return {
    ...found,
    commands: waiting.map(({ text }) => text),
    kind,
    readsCode: kind !== 'tests' || words.some((word) => LINTER.test(word) || BUILDER.test(word)),
  };
}

interface Step {
  words: string[];
  /** Whether what it prints is compared or read. It is then the program under test, and no check. */
  isOutputUsed: boolean;
}

function stepsOf(script: string): Step[] {
  const code = script.replace(/^\s*#.*/gm, '').replaceAll('\\\n', ' ');
  return Array.from(
    code.matchAll(/([(`])?([^;&|\n()`]+)(\|(?!\|))?/g),
    ({ 1: opening, 2: text = '', 3: pipe, index }) => ({
      words: (text.replace(/[<>].*/, '').match(/[^\s"'=]+(?:=\S*)?/g) ?? [])
        .flatMap((word) => (word.startsWith('-') ? word.split('=') : word))
        .map((word) => word.replace(/["']/g, ''))
        .filter((word) => !/^(?:\w+=|(?:if|then|else|do|exec|env|!|\{)$)/.test(word)),
      isOutputUsed:
        pipe !== undefined ||
        (opening !== undefined && /[$<="]/.test(code[index - 1] ?? '')) ||
        />\s*(?!\s|\/dev\/null|"?\$\{?QGATE_REPORT|&|$)/.test(text),
    }),
  );
}

/** The words that may be files which the step runs as checks, or which configure one. */
function scriptsIn(step: Step, isScriptFile: boolean): string[] {
  const { words, isOutputUsed } = step;
  const configurations = words.filter((_, at) => CONFIG_FLAG.test(words[at - 1] ?? ''));
  // A module that is searched for doctests is still the product.
  const hasDoctests = words.some((word) => word.includes('doctest'));
  const tests = testTargetsIn(step).filter((word) => !(hasDoctests && word.endsWith('.py')));
  const interpreter = words.findIndex((word) => INTERPRETER.test(posix.basename(word)));
  const [first = '', ...rest] = words.slice(interpreter + 1);
  const isOnlyRead = interpreter >= 0 && /^(?:-m|--check|-c|-l|-n)$/.test(first);
  const program =
    interpreter < 0
      ? first
      : [first, ...rest].find((word) => !/^(?:-|run$)/.test(word) && !configurations.includes(word));
  const isRun =
    program !== undefined && !isOnlyRead && !isOutputUsed && (interpreter >= 0 || program.includes('/'));
  // A gate may start the product to see that it works, and a script of tests mostly does.
  const isCheck = isRun && (TOOLING.test(program) || !(isScriptFile || ENTRY_POINT.test(program)));
  return [...configurations, ...tests, ...(isCheck ? [program] : [])];
}

function testTargetsIn({ words }: Step): string[] {
  // As a program, `test` is the shell's own.
  const runner = words.findIndex(
    (word, at) => TEST_RUNNER.test(posix.basename(word)) && (at > 0 || word !== 'test'),
  );
  return runner < 0
    ? []
    : words
        .slice(runner + 1)
        .filter((word, at, all) => !/^[-$]/.test(word) && !/^--cov/.test(all[at - 1] ?? ''));
}

function packageScriptsIn({ words }: Step, readManifest: () => string | undefined): [string, string][] {
  const manager = words.findIndex((word) => PACKAGE_MANAGER.test(word));
  if (manager < 0) return [];
  const names = words.slice(manager + 1).flatMap((name) => [`pre${name}`, name, `post${name}`]);
  try {
    const scripts: Record<string, unknown> = { ...JSON.parse(readManifest()?.trim() ?? '{}').scripts };
    return names.filter((name) => Object.hasOwn(scripts, name)).map((name) => [name, `${scripts[name]}`]);
  } catch {
    // The package manager has said what is wrong with the file.
    return [];
  }
}

/** The folder of a file or a glob, or the path itself if it looks like neither. */
function fixedFolderOf(pattern: string): string {
  return pattern.replace(/\/?[^/]*\*.*|\/?[^/]+\.\w+$/, '');
}

function kindOf(words: readonly string[]): GateKind {
  const has = (pattern: RegExp) => words.some((word) => pattern.test(word));
  if (has(TEST_RUNNER) || has(/^(?:tests|specs?|unit|e2e)$/)) return 'tests';
  if (has(BUILDER) && !words.includes('--noEmit')) return has(BUILDS_WITH_TESTS) ? 'unknown' : 'build';
  return has(LINTER) ? 'lint' : 'unknown';
}
