import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import * as z from 'zod/mini';
import type { Decision } from '../decision/decision.ts';
import { decision } from './decision-schema.ts';

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
const NEWLINE = 0x0a;
/** Room for a prompt and an answer at their own limits. */
const LINE_LIMIT_MEGABYTES = 128;

/** The lines of an audit file, plain or gzipped. `readline` has no limit, and also splits within JSON's strings. */
export async function* readLines(source: Readable): AsyncGenerator<Buffer> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of await decompressed(source)) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...pieces, chunk.subarray(start, end)]);
      [pieces, bytes, start] = [[], 0, end + 1];
    }
    pieces.push(chunk.subarray(start));
    bytes += chunk.length - start;
    if (bytes > LINE_LIMIT_MEGABYTES * 1024 * 1024)
      throw new Error(`a line is over ${LINE_LIMIT_MEGABYTES} MB`);
  }
  yield Buffer.concat(pieces);
}

async function decompressed(source: Readable): Promise<AsyncIterable<Buffer>> {
  let head = Buffer.alloc(0);
  for await (const chunk of source.iterator({ destroyOnReturn: false })) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= GZIP_MAGIC.length) break;
  }
  async function* whole() {
    yield head;
    yield* source;
  }
  if (!head.subarray(0, GZIP_MAGIC.length).equals(GZIP_MAGIC)) return whole();
  // A failure also reaches whoever reads the result.
  return pipeline(whole, createGunzip(), () => {});
}

/** Text that both databases can hold in an index. */
const key = (mostBytes: number) =>
  z.string().check(z.refine((text) => /^[^\0]+$/.test(text) && Buffer.byteLength(text) <= mostBytes));
const id = z.string().check(z.regex(/^[\w-]{1,64}$/));

// What is not named is dropped: above all `prompt`, `answer` and `text`.
const storable = z.extend(z.omit(decision, { text: true, label: true }), {
  id,
  at: z.pipe(
    z.iso.datetime({ offset: true }).check(z.refine((at) => Date.parse(at) >= 0)),
    z.transform((at) => new Date(at).toISOString()),
  ),
  session: key(800),
  project: z.nullable(key(1800)),
  commit: z.nullable(id),
  attempt: z.nullable(id),
  approval: z.nullable(id),
});

const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** The decision on a line of an audit file, or what is wrong with it. Null for a blank line. */
export function parseLine(line: Buffer): { decision: Decision } | { problem: string } | null {
  let value: unknown;
  try {
    const json = UTF8.decode(line).trim();
    if (json === '') return null;
    value = JSON.parse(json);
  } catch (error) {
    return { problem: error instanceof SyntaxError ? 'is torn, or is not JSON' : 'is torn, or is not UTF-8' };
  }
  const result = storable.safeParse(value);
  if (result.success) return { decision: result.data };
  const field = result.error.issues[0]?.path.join('.');
  return { problem: field ? `has no valid "${field}"` : 'is not a JSON object' };
}
