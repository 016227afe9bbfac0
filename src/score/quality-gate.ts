import { ConfigError } from '../errors.ts';
import { type Aggregate, qualityAggregateScore, requireAggregate, TOLERANCE } from './aggregate.ts';
import {
  type Checker,
  isFiniteNumber,
  isStringList,
  type QualityCheck,
  runChecker,
  validateQualityChecker,
} from './checker.ts';

export interface QualityGateOptions {
  /** The lowest score that passes, from 0 to 1. Defaults to 0.6. */
  threshold?: number;
  aggregate?: Aggregate;
  /** Fails whatever is not `verified`. */
  strict?: boolean;
  /** Told of each check as it finishes. It cannot affect the result. */
  onCheck?: ((check: QualityCheck) => unknown) | null;
}

export interface QualityCheckOptions {
  /** Runs only the checkers with these names. */
  only?: readonly string[];
  /** Runs only the checkers with any of these tags. */
  tags?: readonly string[];
  strict?: boolean;
  signal?: AbortSignal;
}

export interface QualityResult {
  pass: boolean;
  /** Whether something was checked, and everything that was asked for gave an answer. */
  verified: boolean;
  score: number;
  threshold: number;
  aggregate: Aggregate;
  checks: QualityCheck[];
  /** What the answers hold against the result. */
  failures: string[];
  /** What could not be checked. */
  gaps: string[];
}

type Registered<Result, Context> = Checker<Result, Context> &
  Required<Pick<Checker, 'weight' | 'description' | 'tags' | 'required'>>;

/** A gate that names no type takes any checker and any value. */
type OrAnything<T> = [T] extends [never] ? unknown : T;

/**
 * A registry of checkers that scores a result and says whether it passes.
 *
 * @example
 * const gate = new QualityGate<{ errorCount: number }>({ threshold: 0.8 });
 * gate.register(createLintPassChecker());
 * const { pass, checks } = await gate.check({ errorCount: 0 });
 */
export class QualityGate<Result = never, Context = never> {
  readonly aggregate: Aggregate;
  readonly #checkers = new Map<string, Registered<Result, Context>>();
  readonly #strict: boolean;
  readonly #onCheck: QualityGateOptions['onCheck'];
  #threshold = 0.6;

  constructor({ threshold, aggregate = 'weighted-mean', strict = false, onCheck }: QualityGateOptions = {}) {
    if (threshold !== undefined) this.threshold = threshold;
    this.aggregate = requireAggregate(aggregate);
    this.#strict = strict;
    this.#onCheck = onCheck;
  }

  get threshold(): number {
    return this.#threshold;
  }

  set threshold(value: number) {
    if (!isFiniteNumber(value) || value < 0 || value > 1) {
      throw new ConfigError(
        `The threshold must be a number from 0 to 1, but is the ${typeof value} ${String(value)}.`,
      );
    }
    this.#threshold = value;
  }

  get size(): number {
    return this.#checkers.size;
  }

  get checkers(): Readonly<Registered<Result, Context>>[] {
    return [...this.#checkers.values()];
  }

  /** The checkers without their functions, fit for JSON. */
  list(): Omit<Registered<Result, Context>, 'fn'>[] {
    return this.checkers.map(({ fn: _fn, ...settings }) => settings);
  }

  register(checker: Checker<Result, Context>): this {
    const validity = validateQualityChecker(checker);
    if (!validity.valid) throw new ConfigError(`Cannot register the checker: ${validity.reason}.`);
    const { name, timeout } = checker;
    if (this.#checkers.has(name)) {
      throw new ConfigError(
        `A checker named "${name}" is already registered. Give one of them another name.`,
      );
    }
    const registered = {
      name,
      fn: checker.fn.bind(checker),
      weight: checker.weight ?? 1,
      description: checker.description ?? '',
      tags: Object.freeze([...(checker.tags ?? [])]),
      required: checker.required ?? false,
      ...(timeout != null && { timeout }),
    };
    this.#checkers.set(name, Object.freeze(registered));
    return this;
  }

  /** Returns whether there was such a checker. */
  unregister(name: string): boolean {
    return this.#checkers.delete(name);
  }

  /** Runs the selected checkers side by side. */
  async check(
    result: OrAnything<Result>,
    context?: OrAnything<Context>,
    options: QualityCheckOptions = {},
  ): Promise<QualityResult> {
    const { only = [], tags = [], strict = this.#strict, signal } = options;
    if (!isStringList(only) || !isStringList(tags))
      throw new ConfigError('only and tags must be lists of strings.');
    const { threshold, aggregate } = this;
    const unknown = only.filter((name) => !this.#checkers.has(name));
    const unknownTags = tags.filter((tag) => !this.checkers.some((checker) => checker.tags.includes(tag)));
    const selected = this.checkers.filter(
      (checker) =>
        (only.length === 0 || only.includes(checker.name)) &&
        (tags.length === 0 || tags.some((tag) => checker.tags.includes(tag))),
    );

    const checks = await Promise.all(
      selected.map(async (checker) => {
        const check = await runChecker(checker, result as Result, (context ?? {}) as Context, signal);
        if (this.#onCheck) void this.#announce(check);
        return check;
      }),
    );

    const crashed = checks.filter(({ status }) => status === 'skip');
    const required = checks.filter((_, index) => selected[index]?.required);
    const hasAllCrashed = crashed.length > 0 && crashed.length === checks.length;
    const score = hasAllCrashed ? 0 : qualityAggregateScore(checks, aggregate);

    const failed = (aggregate === 'all-pass' ? checks : required).filter(({ status }) => status === 'fail');
    const failures = failed.map(({ name, reason }) => `${name} failed${reason && `: ${reason}`}`);
    if (aggregate !== 'all-pass' && !hasAllCrashed && score < threshold - TOLERANCE) {
      failures.push(`the score of ${Math.floor(score * 1000 + 1e-9) / 1000} is under ${threshold}`);
    }
    const gaps = [
      ...unknown.map((name) => `there is no checker named "${name}"`),
      ...unknownTags.map((tag) => `no checker has the tag "${tag}"`),
      ...(checks.length === 0 ? ['no checker was selected'] : []),
      ...crashed.map(({ name, reason }) => `${name} ${reason}`),
    ];

    const mustBeVerified =
      strict || hasAllCrashed || signal?.aborted || required.some(({ status }) => status === 'skip');
    const verified = gaps.length === 0;
    const pass = failures.length === 0 && (verified || !mustBeVerified);
    return { pass, verified, score, threshold, aggregate, checks, failures, gaps };
  }

  async #announce(check: QualityCheck): Promise<void> {
    try {
      await this.#onCheck?.({ ...check });
    } catch {
      // A failing `onCheck` must not change the result.
    }
  }
}
