import type { Readable } from 'node:stream';
import { isRecord } from '../util/collections.ts';

const LIMIT_MB = 16;
const PAUSE_MS = 50;
const PATIENCE_MS = 5000;

/** The JSON object that a host sends. It need not close the stream once the object is whole. */
export function readPayload(input: Readable): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  let pause: NodeJS.Timeout | undefined;
  let patience: NodeJS.Timeout | undefined;

  return new Promise<Record<string, unknown>>((resolve, reject) => {
    const settle = (onFailure: (error: unknown) => void) => {
      try {
        resolve(parsePayload(Buffer.concat(chunks).toString()));
      } catch (error) {
        onFailure(error);
      }
    };

    patience = setTimeout(settle, PATIENCE_MS, reject);
    input.on('error', reject).on('end', () => settle(reject));
    input.on('data', (chunk: Buffer) => {
      clearTimeout(pause);
      sizeBytes += chunk.length;
      if (sizeBytes > LIMIT_MB * 2 ** 20) {
        reject(new Error(`The payload is larger than the limit of ${LIMIT_MB} MB.`));
      } else {
        chunks.push(chunk);
        // If it does not parse yet, more may be on its way.
        pause = setTimeout(settle, PAUSE_MS, () => {});
      }
    });
  }).finally(() => clearTimeout(patience));
}

function parsePayload(text: string): Record<string, unknown> {
  // This also takes off byte-order marks, of which Cursor may send two.
  const json = text.trim();
  if (json === '')
    throw new Error(
      'No payload came on stdin. Agent programs call this command; to check by hand, run `qgate check`.',
    );
  let payload: unknown;
  try {
    payload = JSON.parse(json);
  } catch {
    // The parser's own message quotes the text, which may be a private prompt.
    throw new Error('The payload is not valid JSON.');
  }
  if (!isRecord(payload)) throw new Error('The payload is not a JSON object.');
  return payload;
}
