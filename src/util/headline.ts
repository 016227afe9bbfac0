const MOST_CHARACTERS = 160;

/** The start of a text on one line, as a title. */
export function headline(text: string): string {
  const line = Array.from(
    text
      .trim()
      .slice(0, 8 * MOST_CHARACTERS)
      .replace(/\s+/g, ' '),
  );
  return line.length > MOST_CHARACTERS ? `${line.slice(0, MOST_CHARACTERS - 1).join('')}…` : line.join('');
}
