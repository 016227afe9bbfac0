import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { EXECUTABLE, qgate } from '../support/cli.ts';
import { PACKAGE } from '../support/consumer.ts';
import { temporaryFolder } from '../support/folder.ts';
import { openRepository } from '../support/repository.ts';
import { placeholdersFor } from './placeholders.mjs';

const RELEASES = `${PACKAGE}/test/surface/releases`;

/** What the scenes' gate `test` reports. */
export const results = (adds: string, divides: string) => ({
  'results.xml': `<testsuite><testcase name="adds">${adds}</testcase><testcase name="divides">${divides}</testcase></testsuite>\n`,
});
export const FAILURE = '<failure message="wrong"/>';

export function versionsWith(scene: string) {
  return readdirSync(RELEASES).filter((version) => existsSync(`${RELEASES}/${version}/${scene}`));
}

export type Restored = ReturnType<typeof restore>;

/**
 * Puts a fixture's home and one of its repositories in a new place, with the present build installed in the place
 * of the version that wrote them. Unless it `keepsTimes`, all is as if it had been written a moment ago.
 */
export function restore(fixture: string, name: string, { keepsTimes = false } = {}) {
  const top = temporaryFolder();
  const read = (file: string) => readFileSync(`${RELEASES}/${fixture}/${file}`);
  const readArchive = (file: string) => JSON.parse(`${gunzipSync(read(file))}`);
  const ageMs = keepsTimes ? 0 : Date.now() - readArchive('repositories.json.gz').writtenAtMs;
  const adapt = (text: string) =>
    [...placeholdersFor(top), ['/QGATE', `${process.execPath} ${EXECUTABLE}`]].reduce(
      (done, [placeholder, real]) => done.replaceAll(placeholder, real),
      shiftTimes(text, ageMs),
    );

  for (const folder of ['home', 'user', 'node_modules']) mkdirSync(`${top}/${folder}`);
  symlinkSync(PACKAGE, `${top}/node_modules/qgate`);
  symlinkSync(process.execPath, `${top}/node`);
  for (const archive of readdirSync(`${RELEASES}/${fixture}`).filter((file) => file.endsWith('.json.gz'))) {
    const folder = archive.replace('.json.gz', '');
    mkdirSync(`${top}/${folder}`, { recursive: true });
    // A folder is null, a text file a string, and any other file a list that holds its bytes in base 64.
    for (const [path, content] of Object.entries<null | string | [string]>(readArchive(archive).files)) {
      if (folder === 'repositories' && path.split('/')[0] !== name) continue;
      const target = `${top}/${folder}/${adapt(path)}`;
      if (content === null) mkdirSync(target, { recursive: true });
      else {
        writeFileSync(
          target,
          typeof content === 'string' ? adapt(content) : Buffer.from(content[0], 'base64'),
        );
        // A fingerprint covers a file's mode, whatever the umask is here.
        chmodSync(target, 0o644);
      }
    }
  }
  const database = new DatabaseSync(`${top}/home/store.db`);
  database.exec(`pragma journal_mode = wal; begin; ${adapt(`${read('store.sql')}`)} commit`);
  database.close();

  const cwd = `${top}/repositories/${name}`;
  const env: Record<string, string> = { HOME: `${top}/user`, QGATE_HOME: `${top}/home` };
  const run = (...args: string[]) => qgate(args, { cwd, env });
  const hook = async (payload: object) => {
    const input = JSON.stringify({ cwd, ...payload });
    return (await qgate(['hook', 'claude'], { cwd, env, input })).json();
  };
  return {
    ...openRepository(cwd),
    env,
    run,
    ask: async (...args: string[]) => (await run(...args, '--json')).json(),
    prompt: (session = name) =>
      hook({ session_id: session, hook_event_name: 'UserPromptSubmit', prompt: 'Thanks!' }),
    stop: (session = name) =>
      hook({ session_id: session, hook_event_name: 'Stop', last_assistant_message: 'Done.' }),
    /** What a command printed in the version that wrote the fixture. */
    listed: (command: string) => JSON.parse(readFileSync(`${top}/listings/${command}.json`, 'utf8')),
    postgresDump: () => adapt(`${read('postgres.sql')}`),
  };
}

/** Records expire, so every time in milliseconds or in ISO 8601 is moved forward. */
function shiftTimes(text: string, byMs: number): string {
  return text
    .replace(/(?<![\w.])\d{13}\b/g, (atMs) => `${Number(atMs) + byMs}`)
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (at) => new Date(Date.parse(at) + byMs).toISOString());
}
