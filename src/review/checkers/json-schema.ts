import type { ErrorObject, ValidateFunction } from 'ajv';
import { ConfigError, messageOf } from '../../errors.ts';
import type { CheckerSettings } from '../../score/checker.ts';
import { answerChecker, type TextChecker } from './answer-checker.ts';
import { withinTime } from './within-time.ts';

const MOST_FAULTS_SHOWN = 5;
const FENCED = /^```\w*[ \t]*\r?\n(.*)\n```$/s;

interface JsonSchemaOptions extends CheckerSettings {
  schema: object;
  /** Whether the JSON may stand in one Markdown code fence. */
  allowFence?: boolean;
}

/**
 * Passes when `answer` is JSON that fits the schema. The validator is loaded at the first check.
 *
 * @example
 * createJsonSchemaChecker({ schema: { type: 'object', required: ['city'] } });
 */
export function createJsonSchemaChecker(options: JsonSchemaOptions): TextChecker {
  const { schema, allowFence = false, timeout } = options ?? {};
  requireJsonSchema(schema);

  let compiling: Promise<ValidateFunction> | undefined;
  return answerChecker('json-schema', options, async (answer) => {
    compiling ??= compile(schema);
    const validate = await compiling;
    const fenced = FENCED.exec(answer.trim())?.[1];
    if (fenced !== undefined && !allowFence) return 'The answer must be JSON alone, with no code fence.';
    let value: unknown;
    try {
      value = JSON.parse(fenced ?? answer);
    } catch {
      // The parser's own message quotes the answer.
      return 'The answer must be valid JSON, with nothing before or after it.';
    }
    return withinTime(() => validate(value), timeout) ? undefined : describeFaults(validate.errors ?? []);
  });
}

/** Refuses the schema object of a library such as Zod, which would be read as one that demands next to nothing. */
export function requireJsonSchema(schema: unknown): void {
  const isObject = typeof schema === 'object' && schema !== null && !Array.isArray(schema);
  if (isObject && !('parse' in schema || 'validate' in schema || 'jsonSchema' in schema)) return;
  throw new ConfigError('schema must be a JSON Schema, as a plain object. For Zod, use z.toJSONSchema.');
}

async function compile(schema: object): Promise<ValidateFunction> {
  // With Ajv's own keyword $async, the validator would return a promise, which reads as a pass.
  const { $schema = '2020-12', $async: _, ...rules } = schema as Record<string, unknown>;
  const [Validator, formats] = await Promise.all([validatorFor(String($schema)), import('ajv-formats')]);
  const ajv = new Validator({ allErrors: true, strict: false, logger: false, ownProperties: true });
  formats.default.default(ajv);
  let validate: ValidateFunction;
  try {
    validate = ajv.compile(rules);
  } catch (cause) {
    throw new ConfigError(`the schema is not valid: ${messageOf(cause)}. Correct it`, { cause });
  }
  await refuseIdleKeywords(rules, Validator);
  return validate;
}

/** A validator skips keywords that it does not know, so a misspelt or a wrapped schema would let any answer pass. */
async function refuseIdleKeywords(rules: object, Validator: Awaited<ReturnType<typeof validatorFor>>) {
  const unknown: string[] = [];
  const note = (message: unknown) =>
    unknown.push(...(/(?<=unknown keyword: ").*(?=")/.exec(`${message}`) ?? []));
  // Told to log unknown keywords, Ajv throws at unknown formats, so this is a second one that checks none.
  const ajv = new Validator({
    strict: false,
    strictSchema: 'log',
    validateFormats: false,
    validateSchema: false,
    logger: { log: note, warn: note, error: note },
  });
  ajv.compile(rules);
  if (unknown.length === 0) return;

  const demanding = Object.keys(ajv.RULES.all).filter((keyword) => keyword !== '$comment');
  const { closest, distance } = await import('fastest-levenshtein');
  for (const keyword of unknown.filter((each) => !each.startsWith('x-'))) {
    const meant = closest(keyword, demanding);
    if (distance(keyword, meant) <= (keyword.length > 5 ? 2 : 1))
      throw new ConfigError(
        `the schema has the unknown keyword "${keyword}". Write "${meant}" or, for a keyword of your own, "x-${keyword}"`,
      );
  }
  if (!demanding.some((keyword) => keyword in rules))
    throw new ConfigError(
      `the schema demands nothing, as "${unknown[0]}" is no keyword. Give the JSON Schema itself, not an example or a wrapper around it`,
    );
}

async function validatorFor(draft: string) {
  if (draft.includes('2020-12')) return (await import('ajv/dist/2020.js')).Ajv2020;
  if (draft.includes('2019-09')) return (await import('ajv/dist/2019.js')).Ajv2019;
  if (/draft-0[67]/.test(draft)) return (await import('ajv')).Ajv;
  throw new ConfigError(`the schema's $schema is ${draft}; use draft-07, 2019-09 or 2020-12`);
}

function describeFaults(errors: readonly ErrorObject[]): string {
  const faults = errors.slice(0, MOST_FAULTS_SHOWN).map(({ instancePath, message, params }) => {
    const detail = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
    return `${instancePath || 'the whole'} ${message}${detail === undefined ? '' : ` (${JSON.stringify(detail)})`}`;
  });
  const more = errors.length > faults.length ? `; and ${errors.length - faults.length} more` : '';
  return `The JSON does not fit its schema: ${faults.join('; ')}${more}.`;
}
