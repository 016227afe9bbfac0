import { type Fields, fieldsOf, listOf, numberOf } from '../json.ts';

/** Finds a result's rule, by index or by id, in the tool's driver or in one of its extensions. */
export function ruleFinder(tool: Fields): (result: Fields) => Fields {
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
