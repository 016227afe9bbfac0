import { ConfigError } from '../errors.ts';
import { TOLERANCE } from './aggregate.ts';
import {
  type Checker,
  type CheckerSettings,
  type CheckerVerdict,
  clampScore,
  isFiniteNumber,
} from './checker.ts';

/** A miss scores at most this, so that no failed checker passes a default gate on its own. */
const BEST_FAILING_SCORE = 0.5;

type Range = readonly [lowest: number, highest: number];
const ANY: Range = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
const NOT_NEGATIVE: Range = [0, Number.POSITIVE_INFINITY];
const RATIO: Range = [0, 1];

/**
 * Passes when `protagonist_ratio` is at least `minRatio`, by default 0.3.
 *
 * @example
 * gate.register(createProtagonistChecker({ minRatio: 0.5 }));
 */
export function createProtagonistChecker(
  options: CheckerSettings & { minRatio?: number } = {},
): Checker<{ protagonist_ratio: number }> {
  const minRatio = requireOption('minRatio', options.minRatio ?? 0.3, RATIO);
  const defaults = { name: 'vision-protagonist', weight: 0.6, tags: ['video', 'vision'] };
  return fieldChecker(defaults, options, { protagonist_ratio: RATIO }, (result) =>
    atLeast('protagonist_ratio', result.protagonist_ratio, minRatio),
  );
}

/**
 * Passes when `total_duration` is within a share of `target_duration`, by default 0.3.
 *
 * @example
 * gate.register(createDurationChecker({ tolerance: 0.15 }));
 */
export function createDurationChecker(
  options: CheckerSettings & { tolerance?: number } = {},
): Checker<{ target_duration: number; total_duration: number }> {
  const tolerance = requireOption('tolerance', options.tolerance ?? 0.3, NOT_NEGATIVE);
  const defaults = { name: 'duration-accuracy', weight: 0.4, tags: ['video', 'timing'] };
  const fields = { total_duration: NOT_NEGATIVE, target_duration: NOT_NEGATIVE };
  return fieldChecker(defaults, options, fields, ({ total_duration: total, target_duration: target }) => {
    if (target === 0) return verdict(false, 0, 'target_duration is 0, but must be positive');
    const deviation = Math.abs(total - target) / target;
    const pass = deviation <= tolerance + TOLERANCE;
    const isHiddenByRounding = !pass && percent(deviation) === percent(tolerance);
    const reason = `${total} s is ${isHiddenByRounding ? 'just over ' : ''}${percent(deviation)} off the target of ${target} s; ${percent(tolerance)} is allowed`;
    return verdict(pass, 1 - (deviation - tolerance), reason);
  });
}

/**
 * Passes when a field is at least `minValue`.
 *
 * @example
 * gate.register(createThresholdChecker({ field: 'confidence', minValue: 0.8 }));
 */
export function createThresholdChecker<Field extends string>(
  options: CheckerSettings & { field: Field; minValue: number },
): Checker<Record<Field, number>> {
  const field = requireField('field', options?.field);
  const minValue = requireOption('minValue', options.minValue, ANY);
  const defaults = { name: `threshold-${field}`, weight: 1, tags: [] };
  const fields = { [field]: ANY } as Record<Field, Range>;
  return fieldChecker(defaults, options, fields, (result) => atLeast(field, result[field], minValue));
}

/**
 * Passes when `errorCount` is at most `maxErrors`, by default 0. `errorsField` and `totalField` name other fields
 * to read than `errorCount` and `totalCount`.
 *
 * @example
 * gate.register(createLintPassChecker({ maxErrors: 2 }));
 */
export function createLintPassChecker<
  Errors extends string = 'errorCount',
  Total extends string = 'totalCount',
>(
  options: CheckerSettings & { maxErrors?: number; errorsField?: Errors; totalField?: Total } = {},
): Checker<Record<NoInfer<Errors>, number> & Partial<Record<NoInfer<Total>, number>>> {
  const maxErrors = requireOption('maxErrors', options.maxErrors ?? 0, NOT_NEGATIVE);
  const errorsField = requireField('errorsField', options.errorsField ?? 'errorCount');
  const totalField = requireField('totalField', options.totalField ?? 'totalCount');
  const defaults = { name: 'lint-pass', weight: 1, tags: ['code'] };
  return fieldChecker(defaults, options, { [errorsField]: NOT_NEGATIVE }, (result) => {
    const { [errorsField]: errors = 0, [totalField]: total } = result;
    const hasTotal = isFiniteNumber(total) && total > 0;
    const reason = `${errorsField} is ${errors}${hasTotal ? ` of ${total}` : ''}; at most ${maxErrors} is allowed`;
    return verdict(errors <= maxErrors, hasTotal ? 1 - errors / total : maxErrors / errors, reason);
  }) as Checker<object>;
}

/** A checker of some numbers in a result. It fails, without quoting the value, if one is not a number. */
function fieldChecker<Field extends string>(
  defaults: Required<Pick<CheckerSettings, 'name' | 'weight' | 'tags'>>,
  settings: CheckerSettings,
  fields: Record<Field, Range>,
  judge: (result: Record<Field, number>) => CheckerVerdict,
): Checker<Record<Field, number>> {
  const {
    name = defaults.name,
    weight = defaults.weight,
    tags = defaults.tags,
    description,
    required,
    timeout,
  } = settings;
  const ranges = Object.entries(fields) as [Field, Range][];
  const fn = async (result: Record<Field, number>) => {
    const fault = ranges.find(([field, range]) => !isWithin(result?.[field], range));
    return fault ? verdict(false, 0, describeFault(fault[0], result?.[fault[0]], fault[1])) : judge(result);
  };
  return { name, weight, tags, description, required, timeout, fn };
}

function atLeast(field: string, value: number, minimum: number): CheckerVerdict {
  return verdict(
    value >= minimum,
    minimum > 0 ? value / minimum : 0,
    `${field} is ${value}; at least ${minimum} is needed`,
  );
}

function verdict(pass: boolean, closeness: number, reason: string): CheckerVerdict {
  return { pass, score: pass ? 1 : BEST_FAILING_SCORE * clampScore(closeness), reason };
}

function requireField<Field extends string>(option: string, field: Field): Field {
  if (typeof field === 'string' && field !== '') return field;
  throw new ConfigError(`${option} must name the number to check.`);
}

function requireOption(name: string, value: unknown, range: Range): number {
  if (isWithin(value, range)) return value;
  throw new ConfigError(`${describeFault(name, value, range)}.`);
}

function isWithin(value: unknown, [lowest, highest]: Range): value is number {
  return isFiniteNumber(value) && value >= lowest && value <= highest;
}

function describeFault(name: string, value: unknown, range: Range): string {
  if (value === undefined || value === null) return `${name} is missing`;
  if (typeof value !== 'number') return `${name} must be a number, but is of type ${typeof value}`;
  const bounds = range === RATIO ? 'from 0 to 1' : range === NOT_NEGATIVE ? '0 or more' : 'finite';
  return `${name} must be ${bounds}, but is ${value}`;
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}
