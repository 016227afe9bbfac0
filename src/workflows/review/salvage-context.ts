import { type Evidence, notesOf } from '../../decision/evidence.ts';
import { ConfigError } from '../../errors.ts';
import { toHistory, toSources } from '../../review/common-forms.ts';
import { type Context, type GivenContext, readContext } from '../../review/context.ts';
import { isRecord } from '../../util/collections.ts';

/** What a decision must say of the context that could not be read. */
export type Unread = Pick<Evidence, 'gaps' | 'notes'>;

/**
 * Reads sources and a history in any form that a file may have, and never throws. Version 0.1.0 ignored both
 * fields, so a program may use their names for something else, and must still run.
 */
export function salvageContext(given: GivenContext): { context: Context; unread: Unread } {
  const sources = readField('sources', given.sources, (value) => toSources(requireData(value)));
  const history = readField('history', given.history, toHistory);
  return {
    context: { ...sources.context, ...history.context },
    unread: {
      gaps: sources.problem ? [`the answer was not checked against its sources: ${sources.problem}`] : [],
      // A history only helps to understand the prompt, so the answer can be judged without it.
      notes: history.problem ? notesOf('left-out', `The history was ignored. ${history.problem}`) : [],
    },
  };
}

/** Throws for a promise, a function, a buffer or the like, which would be read as an empty or a garbled source. */
function requireData(value: unknown): unknown {
  JSON.stringify(value, function (this: Record<string, unknown>, key, json: unknown) {
    // `json` is what the value's `toJSON` gave, which is text for a date or a URL, but numbers for a buffer.
    const isObject = isRecord(json) || typeof json === 'function';
    const kind = isObject && Object.prototype.toString.call(this[key]).slice('[object '.length, -1);
    if (kind && kind !== 'Object')
      throw new ConfigError(`The sources hold a value of type ${kind}. Give its text instead.`);
    // A class may keep its text in private fields, behind getters.
    if (isRecord(json) && Object.keys(json).length === 0 && (json.constructor?.name ?? 'Object') !== 'Object')
      throw new ConfigError(
        'The sources hold an object with no field that can be read. Give its text instead.',
      );
    return json;
  });
  return value;
}

function readField(
  field: keyof GivenContext,
  value: unknown,
  convert: (value: unknown) => unknown[],
): { context?: Context; problem?: string } {
  try {
    return { context: readContext({ [field]: value || undefined }) };
  } catch {
    try {
      return { context: readContext({ [field]: convert(value) }) };
    } catch (error) {
      // The message of any other error may quote the value, which may be private.
      return { problem: error instanceof ConfigError ? error.message : `Give the ${field} as plain JSON.` };
    }
  }
}
