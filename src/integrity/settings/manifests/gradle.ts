import { JVM_TOOL } from '../build-tool-rules.ts';
import { nameOf, parseBuildScript, type Statement, spell } from '../formats/build-script.ts';
import { joinKeys } from '../formats/flat-value.ts';
import { type Part, restoreParts } from './restore-parts.ts';

const TOOL = new RegExp(JVM_TOOL, 'i');
const CHECK_NAME =
  /(?:^|\.)(?:test|check|\w*Test|compileTest\w+|testOptions|testTask|lint(?:Options)?|startParameter|taskGraph|(?:all)?[wW]arningsAsErrors|enabled|onlyIf|ignoreFailures)(?:\.|$)/;
const DEPENDENCIES =
  /(?:^|\.)(?:dependencies|dependencyManagement|repositories|buildscript|configurations|ext|extra)(?:\.|$)/;
const SWITCH = /\b(?:(?:is)?enabled|(?:is|set)?ignoreFailures|onlyIf|failOn\w+)\b/i;

export async function restoreGradle(
  before: string,
  after: string,
  path: string,
): Promise<string | undefined> {
  const oldTools = new Set(before.toLowerCase().match(new RegExp(TOOL, 'g')));

  function partOf(statement: Statement, outerKey: string, source: string): Part {
    const { start, end, block } = statement;
    const name = nameOf(statement);
    const key = joinKeys(outerKey, name);
    const head = spell({ ...statement, block: undefined });
    const text = source.slice(start, end);
    if (DEPENDENCIES.test(key) || /version$/i.test(name)) return { id: head, text, role: 'product' };

    const isPlugin = outerKey === 'plugins' || /^apply\b/.test(name);
    const tool = TOOL.exec(isPlugin ? head : key)?.[0].toLowerCase();
    if (isPlugin && tool) return { id: tool, text, role: 'check', meaning: tool, isHarmlessIfNew: true };
    // The new side's dependencies are kept, even those of a test suite.
    const holdsDependencies = block && /\bdependencies \{/.test(spell(statement));
    if (!isPlugin && !holdsDependencies && (tool || CHECK_NAME.test(key) || /-(?:Werror|Xlint)/.test(head))) {
      const settings = block?.statements.filter((inner) => !/version$/i.test(nameOf(inner)));
      const meaning = settings?.map(spell).sort().join('\n') ?? head;
      // A subproject may turn off a tool that it never applied itself.
      const isNewTool = tool !== undefined && !oldTools.has(tool) && !SWITCH.test(meaning);
      const isNewTask = /^(?:register|create|task)\b|\.(?:registering|creating)\b/.test(name);
      return { id: name, text, role: 'check', meaning, isHarmlessIfNew: isNewTool || isNewTask };
    }
    if (!block) return { id: head, text, role: 'product' };
    return {
      id: head,
      text,
      role: 'group',
      parts: block.statements.map((inner) => partOf(inner, key, source)),
      opening: source.slice(start, block.start),
      closing: source.slice(block.end, end),
    };
  }

  const partsOf = async (text: string) =>
    (await parseBuildScript(path, text)).map((one) => partOf(one, '', text));
  return restoreParts(await partsOf(before), await partsOf(after));
}
