import type { FlatValue } from './flat-value.ts';
import { childOf, childrenOf, parseRoot, readXml, textOf, type XmlElement } from './xml.ts';

/** The values of a POM, with its own properties filled in. One that comes from elsewhere is empty. */
export function readPom(text: string): FlatValue[] {
  const root = parseRoot(text);
  const properties = new Map(childrenOf(childOf(root, 'properties')).map((one) => [one.name, textOf(one)]));
  return readXml(root, nameInPom).map((setting) => {
    const [, reference] = /^\$\{([^}]*)\}$/.exec(setting.value) ?? [];
    return reference ? { ...setting, value: properties.get(reference) ?? '' } : setting;
  });
}

/** A plugin goes by its artifact's name. A profile that a build has to ask for is an `optionalProfile`. */
export function nameInPom(element: XmlElement): string {
  if (element.name === 'plugin') return textOf(childOf(element, 'artifactId'));
  return element.name === 'profile' && isOptional(element) ? 'optionalProfile' : element.name;
}

function isOptional(profile: XmlElement): boolean {
  return childrenOf(childOf(profile, 'activation')).every((condition) => {
    if (condition.name === 'activeByDefault') return textOf(condition) !== 'true';
    // A property that is negated, or that the environment gives, may hold without anyone asking.
    return (
      condition.name === 'property' &&
      !childrenOf(condition).some((part) => /^(?:!|env\.)/.test(textOf(part)))
    );
  });
}
