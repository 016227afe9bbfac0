import { plainText } from '../../process/plain-text.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf } from '../json.ts';
import type { Relativize } from '../relativizer.ts';
import {
  MAX_MESSAGE_CHARACTERS,
  type Report,
  sourceLocation,
  type TestResult,
  testReport,
} from '../report.ts';

const STATUSES = new Map<unknown, TestResult['status']>([
  ['passed', 'passed'],
  ['failed', 'failed'],
  ['pending', 'skipped'],
]);
/** RSpec names an example without a description after its line, which an edit above it moves. */
const UNNAMED = /example at \S+:\d+/;

/** The output of `rspec --format json`. */
export function isRspec(data: unknown): boolean {
  const { examples, summary } = fieldsOf(data);
  return Array.isArray(examples) && 'example_count' in fieldsOf(summary);
}

export function readRspec(data: unknown, relativize: Relativize): Report {
  const { examples, summary, messages } = fieldsOf(data);
  const tests = listOf(examples).map((example) => readExample(fieldsOf(example), relativize));
  const unfinished = tests.find(({ status }) => status === 'errored');
  if (!numberOf(fieldsOf(summary).errors_outside_of_examples_count))
    return testReport(
      'rspec',
      tests,
      unfinished && `Tests could not be run to their end: ${unfinished.name}`,
    );

  const causes = listOf(messages)
    .map((message) => relativize(stringOf(message) ?? '').trim())
    .filter((message) => /^(?:An error occurred|While loading)/.test(message))
    .map((message): TestResult => {
      const withoutTrace = message.replace(/\n# .*/s, '').slice(0, MAX_MESSAGE_CHARACTERS);
      return { id: 'rspec', name: 'rspec', status: 'errored', message: withoutTrace, subfailures: [] };
    });
  return testReport('rspec', [...causes, ...tests], 'An error occurred outside of the examples.');
}

function readExample(example: Fields, relativize: Relativize): TestResult {
  const textOf = (value: unknown) => relativize(plainText(stringOf(value) ?? '')).trim();
  const own = textOf(example.description);
  const full = textOf(example.full_description);
  const parts = own && full.endsWith(own) ? [full.slice(0, -own.length).trim(), own] : [full];
  const name = parts.filter(Boolean).join(' > ').replace(UNNAMED, 'example');
  // The id names the file that runs a shared example, and `file_path` the one that defines it.
  const file = (textOf(example.id).replace(/\[[\d:]+\]$/, '') || textOf(example.file_path)).replace(
    /^\.\//,
    '',
  );
  const test = { id: `${file} > ${name}`, name, status: STATUSES.get(example.status) ?? 'errored' };
  if (test.status === 'passed' || test.status === 'skipped') return { ...test, file };

  const exception = fieldsOf(example.exception);
  const type = textOf(exception.class);
  const said = [type.startsWith('RSpec::') ? '' : type, textOf(exception.message)].filter(Boolean).join(': ');
  return {
    ...test,
    message: (said || 'The run ended in this example.').slice(0, MAX_MESSAGE_CHARACTERS),
    ...sourceLocation(textOf(example.file_path), numberOf(example.line_number)),
    subfailures: [],
  };
}
