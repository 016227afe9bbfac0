import { realpathSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { inspect } from 'node:util';
import { ConfigError, type OnFail } from '../errors.ts';
import { DEFAULT_GATE_TIMEOUT_MS, type Gate } from './gate.ts';

const POLICIES: readonly OnFail[] = ['rollback', 'resume-fix', 'autofix'];

/** A gate that has been validated, with its defaults filled in. */
export type Prepared<G extends Gate> = G & {
  cwd: string;
  onFail: OnFail;
  timeout: number;
  maxResumeAttempts: number;
};

interface GateBounds {
  /** Where a relative `cwd` starts. */
  base: string;
  /** What `cwd` must lie inside. */
  boundary?: string | null;
}

/** Refuses a gate that could not work, before anything runs. */
export function prepareGate<G extends Gate>(gate: G, { base, boundary }: GateBounds): Prepared<G> {
  const prepared = {
    ...gate,
    onFail: gate.onFail ?? 'rollback',
    timeout: gate.timeout ?? DEFAULT_GATE_TIMEOUT_MS,
    maxResumeAttempts: gate.maxResumeAttempts ?? 1,
  };
  const require = (field: keyof Gate, holds: boolean, expected: string) => {
    if (!holds) throw refusal(gate, `${field} must be ${expected}, but is ${inspect(gate[field])}.`);
  };
  const command = 'a shell command, or a list of a program and its arguments';
  const { name, cmd, cwd = '.', onFail, autofixCmd, timeout, maxResumeAttempts } = prepared;

  require('name', typeof name === 'string' && name !== '', 'a word that identifies the gate');
  require('cmd', isCommand(cmd), command);
  require('cwd', typeof cwd === 'string', 'the path of a folder');
  require('onFail', POLICIES.includes(onFail), `one of ${POLICIES.join(', ')}`);
  require('autofixCmd', onFail !== 'autofix' || isCommand(autofixCmd), `${command} when onFail is autofix`);
  require('timeout', typeof timeout === 'number' && timeout > 0, 'a positive number of milliseconds');
  require('maxResumeAttempts', Number.isInteger(maxResumeAttempts) && maxResumeAttempts >= 0, 'a count');
  require('onExhausted', ['throw', 'return-fail'].includes(
    gate.onExhausted ?? 'throw',
  ), 'throw or return-fail');

  return { ...prepared, cwd: confine(gate, resolve(base, cwd), boundary) };
}

export function refusal(gate: Gate, problem: string): ConfigError {
  return new ConfigError(`Gate "${gate.name}": ${problem}`, { gate: gate.name });
}

function isCommand(command: unknown): boolean {
  const words: unknown[] = Array.isArray(command) ? command : [command];
  return words.every((word) => typeof word === 'string') && Boolean(words[0]?.trim());
}

function confine(gate: Gate, cwd: string, boundary: GateBounds['boundary']): string {
  for (const folder of [cwd, boundary ?? cwd]) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw refusal(gate, `${folder} is not a folder. Create it, or correct the path.`);
    }
  }
  if (boundary && relative(realpathSync(boundary), realpathSync(cwd)).split('/')[0] === '..') {
    throw refusal(gate, `cwd ${cwd} lies outside the repository ${boundary}. Choose a folder inside it.`);
  }
  return cwd;
}
