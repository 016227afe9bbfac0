import type { IntegrityPolicy } from '../decision/decision.ts';
import type { OnFail } from '../errors.ts';
import type { Command } from '../process/run-command.ts';
import type { Agent } from './agent.ts';
import type { ReviewConfig } from './schema/review.ts';
import type { ScoreConfig } from './schema/score.ts';

/** The configuration, with the home and project files merged and its defaults applied. It is plain JSON. */
export interface Config {
  mode: 'enforce' | 'observe' | 'off';
  parallel: boolean;
  gates: GateConfig[];
  agent?: Agent;
  integrity?: IntegrityPolicy;
  replay?: boolean;
  /** `sqlite`, or a PostgreSQL URL. */
  store?: string;
  workspace?: { setup?: Command; copy?: string[]; overlap?: boolean };
  notify?: Command;
  score?: ScoreConfig;
  review?: ReviewConfig;
  /** `keepText` is in milliseconds. */
  history?: { keepText?: number | false; shareText?: boolean };
  audit?: { includeText?: boolean };
}

export interface GateConfig {
  name: string;
  cmd: Command;
  /** Relative to the project's folder. */
  cwd?: string;
  onFail: OnFail;
  autofixCmd?: Command;
  /** In milliseconds. */
  timeout?: number;
  maxResumeAttempts?: number;
  /** Globs, relative to the project's folder. A change that touches none of their paths does not need the gate. */
  when?: string[];
  /** Globs, relative to the project's folder, that narrow the cache key. */
  inputs?: string[];
  /** Names of the environment variables that are part of the cache key. */
  env?: string[];
  /** Paths or globs, relative to the gate's folder. */
  report?: string | string[];
  retries?: number;
  minCoverage?: number;
  maxErrors?: number;
  cache: boolean;
  hook: boolean;
}
