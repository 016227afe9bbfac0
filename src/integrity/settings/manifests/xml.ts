import { JVM_TOOL } from '../build-tool-rules.ts';
import { joinKeys } from '../formats/flat-value.ts';
import { nameInPom } from '../formats/maven.ts';
import { childOf, childrenOf, parseRoot, readXml, textOf, type XmlElement } from '../formats/xml.ts';
import { type Part, restoreParts } from './restore-parts.ts';

/** Each function gets the names of the elements that lead to one from the root, joined by dots. */
interface Dialect {
  nameOf(element: XmlElement): string;
  isCheck(key: string, element: XmlElement): boolean;
  isLabel?(key: string): boolean;
  isHarmlessIfNew?(element: XmlElement): boolean;
}

const TOOLS = `surefire|failsafe|${JVM_TOOL}`;
const CHECK_PLUGIN = new RegExp(TOOLS);
const POM_CHECKS = [
  `(?:${TOOLS})[\\w-]*\\.(?:configuration|executions)`,
  `properties\\.(?!.*[vV]ersion)(?:(?:maven\\.)?(?:${TOOLS}|cpd|it)\\..*|maven\\.test\\..*|skip\\w*(?:Tests?|[IU]Ts)|test|groups|excludedGroups|argLine|failIfNoTests|enableAssertions|maven\\.compiler\\.failOn\\w+)`,
  'maven-compiler-plugin\\..*\\.(?:skip|phase|test(?:Ex|In)cludes|failOn\\w+)',
  'build\\.test(?:SourceDirectory|Resources)|[pP]rofile\\.activation',
].map((source) => new RegExp(`(?:${source})$`));

export function restorePom(before: string, after: string): string | undefined {
  const isSetting = (key: string, element: XmlElement) =>
    POM_CHECKS.some((pattern) => pattern.test(key)) || /^-(?:Werror|Xlint)/.test(textOf(element));
  // A property that a check's setting refers to is part of that setting.
  const referred = new Set(
    [before, after]
      .flatMap((text) => readXml(parseRoot(text), nameInPom))
      .filter(({ key }) => CHECK_PLUGIN.test(key) && /\.(?:configuration|executions)\./.test(key))
      .flatMap(({ value }) => value.match(/(?<=\$\{)[\w.-]+/g) ?? [])
      .filter((name) => !/version/i.test(name)),
  );
  const oldPlugins = new Set(before.match(new RegExp(TOOLS, 'g')));
  return restoreXml(before, after, {
    nameOf: nameInPom,
    isCheck: (key, element) =>
      isSetting(key, element) || (key.endsWith(`properties.${element.name}`) && referred.has(element.name)),
    isLabel: (key) =>
      /(?:^|\.)(?:groupId|artifactId|version|id|goals|dependencies)$/.test(key) && key.includes('.'),
    isHarmlessIfNew(element) {
      if (nameInPom(element) === 'optionalProfile') return true;
      const tool = element.name === 'plugin' && CHECK_PLUGIN.exec(nameInPom(element))?.[0];
      // Every build runs Surefire, and a parent's POM may run any plugin that this one turns off.
      if (!tool || tool === 'surefire' || oldPlugins.has(tool)) return false;
      return !readXml(element).some(({ key, value }) =>
        /\b(?:skip\w*=true|fail\w*=false|phase=none)$/.test(`${key}=${value}`),
      );
    },
  });
}

const MSBUILD_CHECKS =
  /PropertyGroup\.(?:IsTestProject|IsTestingPlatformApplication|TestingPlatform\w+|VSTest\w+|RunSettingsFilePath|\w*TreatWarningsAsErrors|Warnings(?:Not)?AsErrors|WarningLevel|NoWarn|RunAnalyzers\w*|EnableNETAnalyzers|Analysis(?:Level|Mode)\w*|EnforceCodeStyleInBuild|CodeAnalysisRuleSet|CollectCoverage|Threshold\w*|Exclude\w*)$/i;

export function restoreMsbuild(before: string, after: string, path: string): string | undefined {
  const isTestProject = /tests?\b/i.test(path) || /Microsoft\.NET\.Test\.Sdk|MSTest|xunit|NUnit/.test(before);
  return restoreXml(before, after, {
    nameOf: ({ name }) => name,
    isCheck: (key, { name, attributes }) =>
      MSBUILD_CHECKS.test(key) ||
      (name === 'Target' && /^(?:VS)?Test$/i.test(attributes.Name ?? '')) ||
      (isTestProject && name === 'Compile' && ('Remove' in attributes || 'Exclude' in attributes)) ||
      (isTestProject && name === 'EnableDefaultCompileItems'),
  });
}

function restoreXml(before: string, after: string, dialect: Dialect): string | undefined {
  function partOf(element: XmlElement, key: string, source: string): Part {
    const { name, attributes, start, end } = element;
    const id = [
      name,
      attributes.Condition,
      ...['artifactId', 'id'].map((label) => textOf(childOf(element, label))),
    ];
    const part = { id: key === '' ? '' : id.join(' '), text: source.slice(start, end) };
    if (dialect.isCheck(key, element)) return { ...part, role: 'check', meaning: spell(element) };
    if (dialect.isLabel?.(key)) return { ...part, role: 'label' };
    if (textOf(element) !== '') return { ...part, role: 'product' };
    return {
      ...part,
      role: 'group',
      parts: childrenOf(element).map((child) => partOf(child, joinKeys(key, dialect.nameOf(child)), source)),
      opening: `<${[name, ...Object.entries(attributes).map(writeAttribute)].join(' ')}>`,
      closing: `</${name}>`,
      isHarmlessIfNew: dialect.isHarmlessIfNew?.(element),
    };
  }
  return restoreParts([partOf(parseRoot(before), '', before)], [partOf(parseRoot(after), '', after)]);
}

function spell(element: XmlElement): string {
  const attributes = Object.entries(element.attributes).map(writeAttribute).sort();
  const inner = childrenOf(element).map(spell).sort();
  return `<${[element.name, ...attributes, textOf(element).replace(/\s+/g, ' '), ...inner].join(' ')}>`;
}

function writeAttribute([name, value]: [string, string]): string {
  return `${name}="${value.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;
}
