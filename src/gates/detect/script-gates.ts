import { posix } from 'node:path';
import { identifyCheck } from '../../integrity/scripts/command-rules.ts';
import { findFixer, needOf, roleOf, unusableReasonOf } from './choose-scripts.ts';
import { type DetectedGate, type ProjectFolder, quoteWord } from './detection.ts';
import type { Manager } from './node-manager.ts';
import type { NodePackage } from './node-package.ts';
import {
  chainOf,
  companionOf,
  keyOf,
  type Packages,
  reach,
  readCall,
  type Script,
  textOf,
} from './script-calls.ts';
import { type Reporting, reportingFor } from './script-reports.ts';
import { findNeed, type Need } from './unusable-scripts.ts';
import { VITEST_SETTINGS } from './vitest-settings.ts';

const WATCHES_OUTSIDE_CI = /\b(vitest(?!.*\brun\b)|(react-scripts|craco) test)(?!\S)/;
const NAMES_A_CHECK =
  /^(?!pre(?!ttier)|post|build).*(?:test|lint|check|type|format|prettier|unit|spec|e2e|integration|cov)/;
const NEEDS_NO_LAUNCHER = /^(?:node|bunx?|npx|npm|pnpm|yarn|deno|\S*\/\S*) /;
/** A step that acts on the shell of the later ones, or needs the variables that only a script has. */
const NEEDS_ITS_SCRIPT =
  /^\w+=\S*$|^(?:\.|cd|pushd|popd|export|source|set|unset|eval|exec|exit|trap|umask|ulimit|nvm|npm|pnpm|yarn|bun(?! test)|turbo|lerna|nx|run-[sp]|npm-run-all2?|concurrently)(?!\S)/;
/** As a gate, such a step would run even after a check has failed. */
const SENDS_SOMETHING = /publish|deploy|release|upload|push|codecov|coveralls/;
const READS_COVERAGE = /cov|\b(?:nyc|c8|istanbul)\b/;
/** The start of the name of a gate for a step that is no known check. */
const STEP = 'step:';

export interface ScriptGate extends DetectedGate {
  /** The script that it runs, as a whole or in part. */
  script: Script;
  isWhole: boolean;
  hasReport: boolean;
}

/** Turns the scripts of a Node project into gates. */
export class ScriptGates {
  /** The scripts that were passed over, because they cannot serve. */
  readonly refused: Script[] = [];
  readonly #folder: ProjectFolder;
  readonly #manager: Manager;
  readonly #packages: Packages;

  constructor(folder: ProjectFolder, manager: Manager, packages: Packages) {
    this.#folder = folder;
    this.#manager = manager;
    this.#packages = packages;
  }

  /**
   * One gate for a script, or one for each of its steps where that tells more. Only a last step can be given flags,
   * and a step that was red before would keep the later ones from running.
   */
  of(script: Script, name: string, callers: string[] = []): ScriptGate[] {
    const whole = this.#whole(script, name);
    const refusedBefore = this.refused.length;
    const parts = callers.includes(keyOf(script))
      ? undefined
      : this.#parts(script, name, [...callers, keyOf(script)]);
    const checks = parts?.filter(({ cache }) => cache !== false) ?? [];
    const isBetterSplit =
      this.refused.length > refusedBefore ||
      (checks.some(({ hasReport }) => hasReport) && (!whole.hasReport || checks.length > 1)) ||
      (whole.needs && checks.some(({ needs, cwd }) => !needs || cwd !== whole.cwd));
    // A step that starts a service belongs with the tests that use it.
    if (!parts || !isBetterSplit || parts.some(({ cache, needs }) => cache === false && needs)) {
      this.refused.length = refusedBefore;
      return [whole];
    }
    const heirs =
      checks.length > 1 && name === 'test' ? checks.filter((part) => this.#runsTests(part)) : checks;
    return parts.map((part, at) => {
      if (!checks.includes(part) || part.cwd !== whole.cwd) return part;
      // A cached result would leave a later step with the coverage of another tree.
      const feedsLaterStep =
        this.#runsTests(part) &&
        parts
          .slice(at + 1)
          .some((later) => !this.#runsTests(later) && READS_COVERAGE.test(this.#textsOf(later).join()));
      return {
        ...part,
        ...(heirs.length === 1 && heirs[0] === part && { name }),
        ...(feedsLaterStep && { cache: false }),
        autofixCmd: whole.autofixCmd ?? part.autofixCmd,
      };
    });
  }

  /** Every reason why the tests of a script get no report. Each completes "They get no report, as …". */
  obstaclesIn(start: Script): string[] {
    const scripts = reach(start, this.#packages);
    const obstacles = scripts.flatMap((script) => {
      const commands = chainOf(script);
      if (!commands) return `the script "${script.name}" is more than a chain of \`&&\``;
      return commands.flatMap((command) => {
        const call = readCall(command, script.owner, this.#packages);
        if (call) return call.isPlain ? [] : `\`${command}\` does more than call a script`;
        if (identifyCheck(command)?.purpose === 'test' && !reportingFor(this.#folder, script.owner, command))
          return `init cannot ask \`${command}\` for one`;
        const isBound =
          commands.length > 1 && !this.#roleOfCommand(command, script.owner, script.name, false);
        return isBound ? `\`${command}\` cannot be a gate of its own` : [];
      });
    });
    return obstacles.length > 0 ? obstacles : ['their script ends in no runner that init knows'];
  }

  #textsOf({ isWhole, script, cmd }: ScriptGate): string[] {
    return isWhole ? reach(script, this.#packages).map(textOf) : [cmd];
  }

  #runsTests(gate: ScriptGate): boolean {
    return this.#textsOf(gate).some((text) => identifyCheck(text)?.purpose === 'test');
  }

  /** A gate for one command of a script, run without the script. */
  ofCommand(command: string, script: Script, name: string): ScriptGate {
    const isCheck = name !== 'build' && !name.startsWith(STEP);
    const reporting = isCheck ? reportingFor(this.#folder, script.owner, command) : undefined;
    const [, variables = '', call = ''] = /^((?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)*)(.*)/.exec(command) ?? [];
    const usual = NEEDS_NO_LAUNCHER.test(call) ? '' : `${this.#manager.exec} `;
    const launcher = name.startsWith(STEP) ? this.#launcherOfStep(call, script.owner) : usual;
    return {
      ...placed(script, name, reporting),
      cmd: spell(`${variables}${launcher}${call}`, [command], reporting),
      isWhole: false,
      needs: findNeed([command]) ?? this.#browserInSettings(script, [command]),
      ...(!isCheck && { cache: false }),
    };
  }

  /** A program that no package has installed may still call those that one has. */
  #launcherOfStep(call: string, { path, dependencies, devDependencies }: NodePackage): string {
    const [program = ''] = call.split(' ');
    const bins = [...new Set([path, '.'])].map((each) => posix.join(each, 'node_modules/.bin'));
    const isInstalled =
      Object.hasOwn({ ...dependencies, ...devDependencies }, program) ||
      (!program.includes('/') && this.#folder.has(...bins.map((bin) => `${bin}/${program}`)));
    if (isInstalled) return `${this.#manager.exec} `;
    return `PATH="${bins.map((bin) => `$PWD/${posix.relative(path, bin)}:`).join('')}$PATH" `;
  }

  /** The command that runs a script, in its package's folder. */
  run({ name }: Script): string {
    return `${this.#manager.program} run ${quoteWord(name)}`;
  }

  #whole(script: Script, name: string): ScriptGate {
    const texts = reach(script, this.#packages).map(textOf);
    const isCheck = NAMES_A_CHECK.test(name) || runsTests(script);
    const last = isCheck && companionOf(script, 'post').length === 0 ? chainOf(script)?.at(-1) : undefined;
    const earlier = texts.join('\n').replace(last ?? '', '');
    const reporting = last ? reportingFor(this.#folder, script.owner, last, earlier) : undefined;
    const fixer = findFixer(script, name, this.#packages);

    // npm needs `--` before a script's flags. pnpm would hand it on, and reads flags after a bare `pnpm test` itself.
    const isNpm = this.#manager.program === 'npm';
    const hasFlags = reporting?.flags !== undefined;
    // `bun test` is Bun's own runner, and not the script.
    const call =
      hasFlags && !isNpm ? this.run(script) : this.run(script).replace(/^(?!bun )(\w+) run test$/, '$1 test');
    return {
      ...placed(script, name, reporting),
      cmd: spell(hasFlags && isNpm ? `${call} --` : call, texts, reporting),
      isWhole: true,
      autofixCmd: fixer && this.run(fixer),
      needs: needOf(script, this.#packages) ?? this.#browserInSettings(script, texts),
      ...(!isCheck && { cache: false }),
    };
  }

  /** Vitest's settings can turn its browser mode on, with no sign of that in the command. */
  #browserInSettings({ owner }: Script, commands: string[]): Need | undefined {
    if (!commands.some((command) => /\bvitest\b(?!.* --(?:project|config))/.test(command))) return undefined;
    const settings = this.#folder.read(...VITEST_SETTINGS.map((file) => posix.join(owner.path, file)));
    return /\bbrowser: *\{[^}]*\benabled: *true/.test(settings) ? 'a browser' : undefined;
  }

  /** Undefined if some step cannot be run by itself. */
  #parts(script: Script, name: string, callers: string[]): ScriptGate[] | undefined {
    const commands = chainOf(script);
    if (!commands) return undefined;
    const ofScripts = (scripts: Script[]) => scripts.flatMap((each) => this.#ofCalled(each, callers));
    const parts = ofScripts(companionOf(script, 'pre'));
    for (const [at, command] of commands.entries()) {
      const call = readCall(command, script.owner, this.#packages);
      const role = call
        ? undefined
        : this.#roleOfCommand(command, script.owner, name, at === commands.length - 1);
      if (call?.isPlain)
        parts.push(...ofScripts([...this.#buildFor(command, script.owner), ...call.scripts]));
      else if (role) parts.push(this.ofCommand(command, script, role));
      else return undefined;
    }
    return [...parts, ...ofScripts(companionOf(script, 'post'))];
  }

  #ofCalled(script: Script, callers: string[]): ScriptGate[] {
    const name = roleOf(script, this.#packages) ?? script.name;
    if (!NAMES_A_CHECK.test(name) || !unusableReasonOf(script, this.#packages))
      return this.of(script, name, callers);
    this.refused.push(script);
    return [];
  }

  /** Turborepo and Lerna may build the packages before they run a task. */
  #buildFor(command: string, owner: NodePackage): Script[] {
    const builds =
      /\b(?:turbo|lerna)\b/.test(command) &&
      /"dependsOn":\s*\[[^\]]*build/.test(this.#folder.read('turbo.json', 'nx.json'));
    return builds && 'build' in owner.scripts ? [{ owner, name: 'build' }] : [];
  }

  #roleOfCommand(command: string, owner: NodePackage, within: string, isLast: boolean): string | undefined {
    const { tool = '', purpose } = identifyCheck(command) ?? {};
    // Yarn and Bun would run a script of the tool's name, and only a script has npm's variables.
    const isShadowed = this.#manager.exec.endsWith(' run') && tool in owner.scripts;
    if (isShadowed || command.includes('$') || /^(?:npm|make) /.test(command)) return undefined;
    if (!purpose) {
      // Yarn's Plug'n'Play gives its packages only to what Yarn starts.
      const isBound =
        NEEDS_ITS_SCRIPT.test(command.replace(/^(?:\w+=\S* +)+/, '')) || this.#folder.has('.pnp.cjs');
      const name = nameOfStep(command);
      const isScript = this.#manager.exec.endsWith(' run') && name in owner.scripts;
      return isBound || isScript || SENDS_SOMETHING.test(command) ? undefined : STEP + name;
    }
    const builds = tool === 'tsc' && !command.includes('--noEmit') && within !== 'types';
    return builds && (!isLast || !NAMES_A_CHECK.test(within)) ? 'build' : purpose;
  }
}

/** The program that a command runs, or the file that it hands to an interpreter. */
function nameOfStep(command: string): string {
  const words = command.split(/\s+/);
  const program = words.find(
    (word) => !/^(?:\w+=|-|(?:cross-env|env|npx|node|tsx|ts-node|(?:ba)?sh)$)/.test(word),
  );
  return /\w[\w-]*/.exec(posix.basename(program ?? ''))?.[0] ?? 'other';
}

function runsTests(script: Script): boolean {
  return identifyCheck(textOf(script))?.purpose === 'test' && !/^(?:npm|pnpm|yarn) /.test(textOf(script));
}

function placed(script: Script, name: string, reporting: Reporting | undefined) {
  const { path } = script.owner;
  return { script, name, cwd: path === '.' ? undefined : path, hasReport: reporting !== undefined };
}

function spell(call: string, texts: string[], { variable, flags }: Reporting = {}): string {
  const needsCi = texts.some((text) => WATCHES_OUTSIDE_CI.test(text));
  return [needsCi && 'CI=true', variable, call, flags].filter(Boolean).join(' ');
}
