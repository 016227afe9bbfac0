/** The text of a report, by its byte order mark or XML declaration, else as UTF-8. */
export function decodeReport(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 200);
  if (start.startsWith('\xff\xfe')) return 'utf-16le';
  if (start.startsWith('\xfe\xff')) return 'utf-16be';
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return /^<\?xml[^>]*\sencoding\s*=\s*["'](?!utf)([\w.-]+)/i.exec(start)?.[1] ?? 'utf-8';
}
