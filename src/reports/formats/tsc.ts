import { plainText } from '../../process/plain-text.ts';
import type { Relativize } from '../relativizer.ts';
import {
  type Finding,
  findingReport,
  MAX_MESSAGE_CHARACTERS,
  type Report,
  sourceLocation,
} from '../report.ts';

/** An error, with the indented lines that explain it. */
const DIAGNOSTIC =
  /^(?:(?<file>\S.{0,999}?)\((?<line>\d+),\d+\): )?error (?<rule>TS\d+): (?<message>.*(?:\n +\S.*)*)/gm;
/** A clean run prints nothing, so only the statistics of `--extendedDiagnostics` show that it ran, and to its end. */
const STATISTICS = /^(?:Total|Build) time: +[\d.]+s$/m;
/** Errors of the parser. After one of them, tsc checks no types in any file. */
const SYNTAX_ERROR =
  /^TS(?:10(?:0\d|1[0-2]|68|84)|11(?:09|10|2[14-9]|3\d|4[0-6]|6[01]|7[79]|8[015]|9[89])|13(?:51|5[39]|8[1-9]|90)|14(?:3[3-9]|4[0-3]|72|8[7-9]|90)|2657|2809|80[01]\d|170(?:0[0-8]|1[45]))$/;

/** What `tsc --pretty false --extendedDiagnostics` prints. */
export function isTsc(text: string): boolean {
  return !/^[[{<]/.test(text) && (STATISTICS.test(text) || text.search(DIAGNOSTIC) >= 0);
}

export function readTsc(printed: string, relativize: Relativize): Report {
  const text = plainText(printed.replace(/\r\n?/g, '\n'));
  const findings = Array.from(
    text.matchAll(DIAGNOSTIC),
    ({ groups: { file, line, rule = '', message = '' } = {} }): Omit<Finding, 'id'> => ({
      rule,
      level: 'error',
      message: relativize(message)
        .split('\n')
        .map((each) => each.trimEnd())
        .join('\n')
        .slice(0, MAX_MESSAGE_CHARACTERS),
      ...sourceLocation(file && relativize(file), Number(line)),
    }),
  );
  return findingReport('tsc', findings, faultOf(text, findings));
}

function faultOf(text: string, findings: Omit<Finding, 'id'>[]): string | undefined {
  if ((text.match(/\berror\sTS\d+:/g)?.length ?? 0) > findings.length)
    return 'Some errors of tsc are in another form. Give it --pretty false.';
  // An error in the settings keeps tsc from checking types too.
  const stopper = findings.find(
    ({ file, rule }) => file === undefined || file.endsWith('.json') || SYNTAX_ERROR.test(rule ?? ''),
  );
  if (stopper)
    return `tsc checked no types, because of ${stopper.rule} in ${stopper.file ?? 'its settings'}.`;
  return STATISTICS.test(text)
    ? undefined
    : 'Nothing shows that tsc ran to its end. Give it --extendedDiagnostics.';
}
