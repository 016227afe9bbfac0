const isExclusion = (pattern: string) => pattern.startsWith('!');

/** Whether some path may have made a gate necessary under one `when`, and no longer does under another. */
export function narrowsWhen(before: readonly string[] = [], after: readonly string[] = []): boolean {
  if (after.some((pattern) => isExclusion(pattern) && !before.includes(pattern))) return true;
  const [was = [], is = []] = [before, after].map((list) => list.filter((pattern) => !isExclusion(pattern)));
  // A list with no pattern of its own to include takes in every path.
  if (is.length === 0) return false;
  if (was.length === 0) return !is.includes('**');
  return was.some((old) => !is.some((pattern) => covers(pattern, old)));
}

/** Globs cannot be compared in general, so only the same one, or a folder above, is known to take in another. */
function covers(pattern: string, other: string): boolean {
  const folder = pattern === '**' ? '' : pattern.replace(/\/?$|\/\*\*$/, '/');
  return pattern === other || (other.startsWith(folder) && !other.includes('..'));
}
