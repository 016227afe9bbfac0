// A registered symbol, so that `instanceof` holds across the ESM, CommonJS and bundled copies of qgate.
const KIND = Symbol.for('qgate.error');

/** An error that qgate raises on purpose. Its message names the cause and the next step. */
export class QgateError extends Error {
  static readonly kind: string = 'QgateError';

  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.kind;
    this.code = code;
    Object.defineProperty(this, KIND, { value: new.target.kind });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    if (typeof value !== 'object' || value === null || !(KIND in value)) return false;
    // biome-ignore lint/complexity/noThisInStatic: `this` is the class on the right of `instanceof`
    return this === QgateError || value[KIND] === this.kind;
  }
}

/** Bad configuration, usage or input. Nothing was run and nothing was changed. */
export class ConfigError extends QgateError {
  static override readonly kind: string = 'ConfigError';

  readonly configError = true;
  /** The gate at fault, if it is one. */
  readonly gate: string | undefined;

  constructor(message: string, options: ErrorOptions & { gate?: string } = {}) {
    super('CONFIG_ERROR', message, options);
    this.gate = options.gate;
  }
}

/** What to do about a red gate. */
export type OnFail = 'rollback' | 'resume-fix' | 'autofix';

interface GateFailure {
  gate: string;
  exitCode: number;
  output: string;
  onFail: OnFail;
}

/** A gate is still red after its `onFail` policy was applied. */
export class GateError extends QgateError implements GateFailure {
  static override readonly kind: string = 'GateError';

  readonly gate: string;
  readonly exitCode: number;
  readonly output: string;
  readonly onFail: OnFail;

  constructor(message: string, failure: GateFailure) {
    super('GATE_FAIL', message);
    this.gate = failure.gate;
    this.exitCode = failure.exitCode;
    this.output = failure.output;
    this.onFail = failure.onFail;
  }
}

/** The guard refused to start (`GUARD_FAIL`), or could not finish a rollback (`ROLLBACK_FAIL`). */
export class GuardError extends QgateError {
  static override readonly kind: string = 'GuardError';

  declare readonly code: 'GUARD_FAIL' | 'ROLLBACK_FAIL';
  readonly rollbackError: unknown;

  constructor(
    message: string,
    code: 'GUARD_FAIL' | 'ROLLBACK_FAIL' = 'GUARD_FAIL',
    options: ErrorOptions & { rollbackError?: unknown } = {},
  ) {
    super(code, message, options);
    this.rollbackError = options.rollbackError;
  }
}

/** An agent gave no answer: it is missing, failed or ran out of time. It may have edited files first. */
export class AgentError extends QgateError {
  static override readonly kind: string = 'AgentError';

  /** The end of its stderr. */
  readonly output: string;

  constructor(message: string, { output }: { output: string }) {
    super('AGENT_FAIL', message);
    this.output = output;
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  try {
    return thrown instanceof Error ? thrown.message : String(thrown);
  } catch {
    return 'something that is not an error was thrown';
  }
}

/** Whether a system call failed with one of these codes, such as `ENOENT`. */
export function hasCode(thrown: unknown, ...codes: string[]): boolean {
  return (
    typeof thrown === 'object' && thrown !== null && 'code' in thrown && codes.includes(`${thrown.code}`)
  );
}
