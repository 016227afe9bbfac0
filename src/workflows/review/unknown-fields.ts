import { nearestSpelling, shorten } from '../../config/explain-error.ts';

export const REQUEST_FIELDS = [
  'prompt',
  'answer',
  'sources',
  'history',
  'session',
  'phase',
  'class',
  'taskType',
];

/** What other tools call the same things. */
const OTHER_NAMES = Object.entries({
  prompt: /^(question|query|(user_?)?input)$/i,
  answer: /^(response|completion|(actual_?)?output)$/i,
  sources: /^((retriev(ed|al)_?)?contexts?|documents|docs|passages|chunks)$/i,
  history: /^(messages|conversation|chat_?history)$/i,
  session: /^(session|conversation|thread)_?id$/i,
});

/** Keys that hold data, such as ids, would otherwise be warned of and remembered without end. */
const MOST_WARNINGS = 50;

/** Makes a function that warns of an object's unknown fields, once for each name. Version 0.1.0 accepted any. */
export function watchFields(warn: (message: string) => void) {
  const warned = new Set<string>();
  return (given: unknown, known: readonly string[]): void => {
    for (const [name, value] of Object.entries(typeof given === 'object' ? (given ?? {}) : {})) {
      if (value === undefined || known.includes(name) || warned.has(name)) continue;
      if (warned.size === MOST_WARNINGS) return;
      warned.add(name);
      const meant =
        OTHER_NAMES.find(([field, names]) => known.includes(field) && names.test(name))?.[0] ??
        nearestSpelling(name, [...known]);
      const hint = meant ? ` Did you mean "${meant}"?` : '';
      warn(`The field ${JSON.stringify(shorten(name))} is unknown, and is ignored.${hint}`);
    }
  };
}

/** How a library warns: Node prints it on stderr, unless the program listens for it or turns it off. */
export function warnInProcess(message: string): void {
  process.emitWarning(message, { type: 'QgateWarning', code: 'QGATE_UNKNOWN_FIELD' });
}
