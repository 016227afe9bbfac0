/** Text on one line of at most `width` characters. */
export function oneLine(text: string, width: number): string {
  const characters = Array.from(
    text
      .slice(0, 8 * width)
      .trim()
      .replace(/\s+/g, ' '),
  );
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('');
}

/** `2030-01-31 23:59`, in local time. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
