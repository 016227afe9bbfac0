// Keeps what a version writes in releases/VERSION, for later versions to open. Run by `npm run surface`.
//
//   node test/surface/make-store.mjs [--executable PATH]
//
// What is already kept is never written again, since a later build may still carry a released version's number.
// For a version that is not released yet, delete its folder first.
import { isUtf8 } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { parseArgs } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';

const HERE = import.meta.dirname;
const { values: options } = parseArgs({
  options: { executable: { type: 'string', default: `${HERE}/../../dist/cli/qgate.cjs` } },
});
const executable = realpathSync(options.executable);
const version = execFileSync(process.execPath, [executable, '--version'], { encoding: 'utf8' }).trim();
const release = `${HERE}/releases/${version}`;

keep('history.sh', release, (top, portable) => {
  const read = (name) => readFileSync(`${top}/${name}`);
  const listings = ['decisions.json', 'approvals.json', 'attempts.json'];
  const audits = readdirSync(`${top}/home`).filter((name) => name.startsWith('audit_wal'));
  const portableAudit = (name, bytes) =>
    name.endsWith('.gz') ? gzipSync(portable(gunzipSync(bytes))) : portable(bytes);
  return Object.fromEntries([
    ['repo.bundle', read('repo.bundle')],
    ...listings.map((name) => [name, portable(read(name))]),
    ...audits.map((name) => [name, portableAudit(name, read(`home/${name}`))]),
  ]);
});

keep('unfinished-work.sh', `${release}/unfinished-work`, (top, portable) => {
  // A bundle would leave out uncommitted edits, the blobs that no ref names, and a run's journal.
  const describe = (path) => {
    if (statSync(path).isDirectory()) return null;
    const bytes = readFileSync(path);
    return isUtf8(bytes) && !bytes.includes(0) ? portable(bytes) : [bytes.toString('base64')];
  };
  const paths = readdirSync(`${top}/repositories`, { recursive: true }).toSorted();
  const files = Object.fromEntries(paths.map((path) => [path, describe(`${top}/repositories/${path}`)]));
  return { 'repositories.json.gz': gzipSync(JSON.stringify({ writtenAtMs: Date.now(), files })) };
});

/** Runs a script in an empty folder. Keeps the store that it leaves, and the files that `collect` returns. */
function keep(script, destination, collect) {
  if (existsSync(`${destination}/store.sql`)) return console.log(`${destination} is left as it is.`);
  const top = realpathSync(mkdtempSync(`${tmpdir()}/qgate-release-`));
  process.on('exit', () => rmSync(top, { recursive: true }));
  // Exit code 2 is a refusal. Any other is a decision, which need not be a pass.
  const prelude = 'umask 022; qgate() { "$NODE" "$EXECUTABLE" "$@" || [ $? != 2 ]; }';
  execFileSync('sh', ['-ec', `${prelude}\n${readFileSync(`${HERE}/${script}`)}`], {
    cwd: top,
    stdio: 'pipe',
    env: {
      PATH: process.env.PATH,
      HOME: top,
      QGATE_HOME: `${top}/home`,
      NODE: process.execPath,
      EXECUTABLE: executable,
    },
  });

  const portable = (content) =>
    String(content).replaceAll(top, '/TOP').replaceAll(`${process.execPath} ${executable}`, '/QGATE');
  const files = { ...collect(top, portable), 'store.sql': portable(dump(`${top}/home/store.db`)) };
  mkdirSync(destination, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(`${destination}/${name}`, content);
}

/** Triggers come after the rows, or they would count each a second time. */
function dump(path) {
  const database = new DatabaseSync(path);
  const all = (sql) => database.prepare(sql).all();
  const objects = all(
    "select type, name, sql from sqlite_master where sql is not null order by type != 'table'",
  );
  const statements = objects.flatMap(({ type, name, sql }) => {
    if (type !== 'table') return [sql];
    const values = all(`pragma table_info(${name})`).map((column) => `quote("${column.name}")`);
    const rows = all(`select ${values.join(" || ', ' || ")} as row from ${name}`);
    return [sql, ...rows.map(({ row }) => `insert into ${name} values (${row})`)];
  });
  statements.push(`pragma user_version = ${all('pragma user_version')[0].user_version}`);
  return `${statements.join(';\n')};\n`;
}
