import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { type FlatValue, joinKeys } from './flat-value.ts';

export type { XmlElement };

/** The root element, with offsets. Throws if the text is not well formed. */
export function parseRoot(text: string): XmlElement {
  return parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true }).root as XmlElement;
}

export function childrenOf(parent: XmlElement | undefined): XmlElement[] {
  return parent?.children.filter((child) => child instanceof XmlElement) ?? [];
}

export function childOf(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return childrenOf(parent).find((child) => child.name === name);
}

/** The text of an element that holds no others. */
export function textOf(element: XmlElement | undefined): string {
  return element && childrenOf(element).length === 0 ? element.text.trim() : '';
}

/** The values of an MSBuild project, whose lists are set apart by semicolons and may start with the list so far. */
export function readMsbuild(text: string): FlatValue[] {
  return readXml(parseRoot(text)).flatMap((setting) =>
    setting.value
      .split(/[;,]/)
      .map((item) => ({ ...setting, value: item.trim() }))
      .filter(({ value }) => !/^\$\(\w+\)$/.test(value)),
  );
}

/** The values of any other XML. A `<property name="a">` goes by its name. */
export function readPlainXml(text: string): FlatValue[] {
  return readXml(parseRoot(text), ({ name, attributes }) => (name === 'property' && attributes.name) || name);
}

/** The texts and attributes below the root, each under the names of the elements that lead to it. */
export function readXml(root: XmlElement, nameOf = (element: XmlElement) => element.name): FlatValue[] {
  const valuesOf = (element: XmlElement, key: string): FlatValue[] => [
    ...Object.entries(element.attributes).map(([name, value]) => ({
      key: joinKeys(key, name),
      value,
      start: element.start,
    })),
    { key, value: textOf(element), start: element.start },
    ...childrenOf(element).flatMap((child) => valuesOf(child, joinKeys(key, nameOf(child)))),
  ];
  return valuesOf(root, '').filter(({ value }) => value !== '');
}
