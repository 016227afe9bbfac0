import { LineCoverage } from '../line-coverage.ts';
import type { Report } from '../report.ts';
import { childElements, childrenNamed, type XmlElement } from '../xml.ts';

export function readCobertura(root: XmlElement): Report {
  const coverage = new LineCoverage();
  for (const element of classesIn(root)) {
    const file = element.attributes.filename ?? element.attributes.name ?? '';
    // The lines under `methods` are copies of these.
    const lines = childrenNamed(element, 'lines').flatMap((list) => childrenNamed(list, 'line'));
    for (const { attributes } of lines)
      coverage.add(file, Number(attributes.number), Number(attributes.hits ?? 0));
  }
  return { format: 'cobertura', summary: coverage.summary() };
}

function classesIn(element: XmlElement, found: XmlElement[] = []): XmlElement[] {
  if (element.name === 'class') found.push(element);
  else for (const child of childElements(element)) classesIn(child, found);
  return found;
}
