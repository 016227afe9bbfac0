import { type IniOption, parseIni } from '../formats/ini.ts';
import { type Part, restoreParts } from './restore-parts.ts';

const CHECK_SECTION =
  /^(?:tool:pytest|pytest|nosetests|aliases|(?:coverage|tox):.*|testenv.*|mypy.*|flake8.*|pylint.*|pycodestyle|pydocstyle|(?:tool:)?isort)$/;
const CHECK_PROPERTY =
  /^(?!.*version).*(?:test|junit|jacoco|coverage|kover|checkstyle|spotbugs|pmd|detekt|lint|spotless|warning)/i;

export function restoreSetupCfg(before: string, after: string): string | undefined {
  const partsOf = (text: string) =>
    parseIni(text).map(({ name, start, end, options }): Part => {
      const part = { id: name, text: text.slice(start, end) };
      if (!CHECK_SECTION.test(name)) return { ...part, role: 'product' };
      return { ...part, role: 'check', meaning: options.map(spell).sort().join('\n') };
    });
  return restoreParts(partsOf(before), partsOf(after));
}

export function restoreGradleProperties(before: string, after: string): string | undefined {
  const partsOf = (text: string) =>
    parseIni(text, { isFlat: true })
      .flatMap(({ options }) => options)
      .map((option): Part => {
        const part = { id: option.name, text: text.slice(option.start, option.end) };
        // Many projects name a dependency's version after the dependency alone.
        const isCheck = CHECK_PROPERTY.test(option.name) && !/=\d+\.\d+\.\d/.test(spell(option));
        return isCheck ? { ...part, role: 'check', meaning: spell(option) } : { ...part, role: 'product' };
      });
  return restoreParts(partsOf(before), partsOf(after));
}

function spell({ name, lines }: IniOption): string {
  return `${name}=${lines.flatMap(({ text }) => text.match(/[^\s,]+/g) ?? []).join(' ')}`;
}
