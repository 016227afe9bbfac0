import { parseJson } from '../../config/parse-json.ts';
import { parseYaml } from '../../config/parse-yaml.ts';
import type { ConfigSource } from '../../config/read-source.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { jsonReport, textReport } from '../../reports/read-report.ts';
import { relativizer } from '../../reports/relativizer.ts';
import type { Report } from '../../reports/report.ts';
import type { ScoreRequest } from './score.ts';

type Parsed = Pick<ScoreRequest, 'result' | 'invalidReason'>;

/** What there is to score in a file: the summary of a report, or else its JSON or YAML as it stands. */
export function parseResult(source: ConfigSource): Parsed {
  const inText = readAs(source, () => textReport(source.text.trim(), relativizer()));
  if (inText) return fromReport(inText);
  const data = parseData(source);
  const inData = readAs(source, () => jsonReport(data, relativizer()));
  return inData ? fromReport(inData) : { result: data };
}

function readAs({ path }: ConfigSource, read: () => Report | undefined): Report | undefined {
  try {
    return read();
  } catch (cause) {
    throw new ConfigError(`Cannot read the report ${path}: ${messageOf(cause)}.`, { cause });
  }
}

function fromReport(report: Report): Parsed {
  const { result, invalidReason } = summarize(report);
  return {
    result,
    invalidReason: report.fault ? `the report's tool did not run properly: ${report.fault}` : invalidReason,
  };
}

/** The summary, with the fields that the built-in checkers read. */
function summarize({ summary }: Report): Parsed {
  if ('errors' in summary) {
    const { errors, warnings, notes } = summary;
    return { result: { ...summary, errorCount: errors, totalCount: errors + warnings + notes } };
  }
  if ('tests' in summary) {
    const totalCount = summary.tests - summary.skipped;
    const passRate = summary.passed / Math.max(totalCount, 1);
    return {
      result: { ...summary, errorCount: summary.failed + summary.errored, totalCount, passRate },
      invalidReason: totalCount === 0 ? 'the report holds no test that ran' : undefined,
    };
  }
  return {
    result: { ...summary, coveragePercent: (100 * summary.linesCovered) / Math.max(summary.linesTotal, 1) },
    invalidReason: summary.linesTotal === 0 ? 'the report measures no line' : undefined,
  };
}

/** The YAML parser takes seconds for this much. */
const YAML_LIMIT_BYTES = 1024 * 1024;

/** The object or list that a JSON or YAML file holds. */
function parseData(source: ConfigSource): object {
  const value = parseEither(source);
  if (typeof value === 'object' && value !== null) return value;
  throw new ConfigError(
    `${source.path} holds no result. Give a JSON or YAML object, such as {"confidence": 0.9}.`,
  );
}

function parseEither(source: ConfigSource): unknown {
  const { path, text } = source;
  try {
    return parseJson(text);
  } catch (cause) {
    const mayBeYaml = cause instanceof SyntaxError && !path.endsWith('.json');
    if (!mayBeYaml) throw new ConfigError(`Cannot read ${path}: ${messageOf(cause)}.`, { cause });
  }
  if (Buffer.byteLength(text) > YAML_LIMIT_BYTES) {
    throw new ConfigError(`${path} is not JSON, and is over the limit of 1 MB for YAML. Save it as JSON.`);
  }
  return parseYaml(source).document.toJS();
}
