import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';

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
