/** A user's regular expression. Without the flag u, `\p{L}` would mean the letters "p{L}" and never match. */
export function compilePattern(source: string, flags = ''): RegExp {
  const needsUnicode = /\\[pPu]\{/.test(source) && !/[uv]/.test(flags);
  return new RegExp(source, needsUnicode ? `${flags}u` : flags);
}
