// GitHub's runner obeys a line that starts with `::`, and `##[` anywhere in a line, on stdout or stderr.
// It reads the two apart, so a `stop-commands` on one would not reliably cover the other.

export function isInActions(): boolean {
  return process.env.GITHUB_ACTIONS === 'true';
}

/** Text that cannot issue a workflow command. */
export function inertText(text: string): string {
  if (!isInActions()) return text;
  // The runner's comparison may pass over invisible characters.
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

/** The same value, spelt so that it cannot issue a workflow command. */
export function inertJson(json: string): string {
  return isInActions() ? json.replaceAll('#', '\\u0023') : json;
}
