import { join } from 'node:path';
import { readReport } from '../../src/index.ts';
import { temporaryFolder } from '../support/folder.ts';

/** Reads this content as the report of a tool that ran in `root`. An object is saved as JSON. */
export function read(content: string | Buffer | object, root = '/my app') {
  const report = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);
  return readReport(join(temporaryFolder({ report }), 'report'), { root });
}
