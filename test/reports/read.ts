import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readReport } from '../../src/index.ts';
import { temporaryFolder } from '../support/folder.ts';

/** Reads this content as the report of a tool that ran in `root`. An object is saved as JSON. */
export function read(content: string | Buffer | object, root = '/my app') {
  const report = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);
  return readReport(join(temporaryFolder({ report }), 'report'), { root });
}

/** What a real tool wrote, with its folder renamed and its stack traces shortened. */
export function printed(name: string): string {
  return readFileSync(join(import.meta.dirname, 'printed', name), 'utf8');
}
