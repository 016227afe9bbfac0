import { isRecord } from '../../util/collections.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf } from '../json.ts';
import { pathOfUri, type Relativize } from '../relativizer.ts';
import { type Finding, findingReport, type Report, type SourceLocation, sourceLocation } from '../report.ts';

const LEVELS = ['error', 'warning', 'note', 'none'] as const;

export function isSarif(data: unknown): data is Fields {
  if (!isRecord(data) || !('runs' in data)) return false;
  if (data.version !== undefined) return /^2\.\d/.test(stringOf(data.version) ?? '');
  return listOf(data.runs).some((run) => 'driver' in fieldsOf(fieldsOf(run).tool));
}

export function readSarif(log: Fields, relativize: Relativize): Report {
  const runs = listOf(log.runs).map(fieldsOf);
  const findings = runs.flatMap((run) => findingsOf(run, relativize));
  // Ruff applies no other rule to a file that it cannot parse.
  const unparsed = findings.find(({ rule }) => rule === 'invalid-syntax');
  const fault =
    runs.length === 0
      ? 'The report holds no run of any tool.'
      : (runs.map(faultOf).find(Boolean) ??
        (unparsed && `${unparsed.file ?? 'A file'} could not be parsed: ${unparsed.message}`));
  return findingReport('sarif', findings, fault && relativize(fault));
}

function findingsOf(run: Fields, relativize: Relativize): Omit<Finding, 'id'>[] {
  const findRule = ruleFinder(fieldsOf(run.tool));
  return listOf(run.results)
    .map(fieldsOf)
    .flatMap((result) => {
      const rule = findRule(result);
      const level = levelOf(result, rule);
      if (level === 'none' || isSuppressed(result)) return [];
      return {
        rule: stringOf(result.ruleId ?? fieldsOf(result.rule).id ?? rule.id) ?? null,
        level,
        message: relativize(textOf(fieldsOf(result.message), rule)),
        ...placeOf(result, run, relativize),
      };
    });
}

function levelOf(result: Fields, rule: Fields): Finding['level'] | 'none' {
  // A result of another kind, such as "pass", is no finding.
  const isFailure = (result.kind ?? 'fail') === 'fail';
  const level = result.level ?? (isFailure ? fieldsOf(rule.defaultConfiguration).level : 'none');
  const known = LEVELS.find((name) => name === (level ?? 'warning'));
  if (known) return known;
  // Taken for a warning, a level such as "Error" would pass the gate.
  const written = JSON.stringify(level).slice(0, 40);
  throw new Error(`a result has the level ${written}. SARIF allows only ${LEVELS.join(', ')}`);
}

function isSuppressed(result: Fields): boolean {
  return listOf(result.suppressions).some((entry) => (fieldsOf(entry).status ?? 'accepted') === 'accepted');
}

function textOf(message: Fields, rule: Fields): string {
  const stored = fieldsOf(fieldsOf(rule.messageStrings)[stringOf(message.id) ?? '']);
  const template = stringOf(message.text ?? stored.text ?? message.markdown ?? message.id) ?? '';
  const values = listOf(message.arguments);
  return template.replace(
    /\{(\d+)\}/g,
    (placeholder, index) => stringOf(values[Number(index)]) ?? placeholder,
  );
}

function placeOf(result: Fields, run: Fields, relativize: Relativize): SourceLocation {
  const { artifactLocation, region } = fieldsOf(fieldsOf(listOf(result.locations)[0]).physicalLocation);
  const { uri, index } = fieldsOf(artifactLocation);
  const listed = fieldsOf(fieldsOf(listOf(run.artifacts)[numberOf(index) ?? -1]).location);
  const file = relativize(pathOfUri(stringOf(uri ?? listed.uri) ?? ''));
  return sourceLocation(file, numberOf(fieldsOf(region).startLine));
}

function faultOf(run: Fields): string | undefined {
  const tool = stringOf(fieldsOf(fieldsOf(run.tool).driver).name) ?? 'The tool';
  const failed = listOf(run.invocations)
    .map(fieldsOf)
    .find((invocation) => invocation.executionSuccessful === false);
  if (failed === undefined)
    return Array.isArray(run.results) ? undefined : `${tool} gave no list of results.`;
  const reason = [
    ...listOf(failed.toolExecutionNotifications),
    ...listOf(failed.toolConfigurationNotifications),
  ]
    .map(fieldsOf)
    .find((notification) => notification.level === 'error');
  return `${tool} says that it failed${reason ? `: ${textOf(fieldsOf(reason.message), {})}` : '.'}`;
}

/** Finds a result's rule, by index or by id, in the tool's driver or in one of its extensions. */
function ruleFinder(tool: Fields): (result: Fields) => Fields {
  const driver = fieldsOf(tool.driver);
  const extensions = listOf(tool.extensions).map(fieldsOf);
  const components = indexBy([...extensions, driver], ['name', 'guid']);
  const rules = indexBy(
    [...extensions, driver].flatMap(({ rules }) => listOf(rules).map(fieldsOf)),
    ['id', 'guid'],
  );

  return (result) => {
    const reference = fieldsOf(result.rule);
    const { index, guid, name } = fieldsOf(reference.toolComponent);
    const component = extensions[numberOf(index) ?? -1] ?? components.get(guid ?? name) ?? driver;
    const indexed = listOf(component.rules)[numberOf(result.ruleIndex ?? reference.index) ?? -1];
    return fieldsOf(indexed ?? rules.get(result.ruleId ?? reference.id ?? reference.guid));
  };
}

function indexBy(items: Fields[], keys: string[]): Map<unknown, Fields> {
  return new Map(
    items.flatMap((item) => keys.filter((key) => item[key]).map((key) => [item[key], item] as const)),
  );
}
