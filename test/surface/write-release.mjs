// Keeps what a version writes in releases/VERSION, for later versions to open. Run by `npm run surface`.
//
//   node test/surface/write-release.mjs [--executable PATH]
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
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync, gzipSync, inflateSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { placeholdersFor } from './placeholders.mjs';

const HERE = import.meta.dirname;
const { values: options } = parseArgs({
  options: { executable: { type: 'string', default: `${HERE}/../../dist/cli/qgate.cjs` } },
});
const executable = realpathSync(options.executable);
const version = execFileSync(process.execPath, [executable, '--version'], { encoding: 'utf8' }).trim();
const release = `${HERE}/releases/${version}`;

keep('history', { destination: release, collect: collectHistory });
keep('unfinished-work', { collect: archives('repositories') });
keep('installed-hooks', { collect: archives('repositories', 'home', 'user') });
for (const scene of version === '0.1.0' ? ['working-day'] : ['working-day', 'night']) {
  const collect = archives('repositories', 'home', 'listings');
  keep(scene, { collect });
  keep(scene, { collect, destination: `${release}/${scene}-postgres`, usesPostgres: true });
}

/** Runs a scene in an empty folder. Keeps the stores that it leaves, and the files that `collect` returns. */
function keep(scene, { collect, destination = `${release}/${scene}`, usesPostgres = false }) {
  if (existsSync(`${destination}/store.sql`)) return console.log(`${destination} is left as it is.`);
  const top = realpathSync(mkdtempSync(`${tmpdir()}/qgate-release-`));
  process.on('exit', () => rmSync(top, { recursive: true }));
  play(scene, top, usesPostgres);

  const portable = (content) => withPlaceholders(String(content), top);
  const files = {
    ...collect(top, portable),
    ...(usesPostgres && { 'postgres.sql': portable(plainSql(readFileSync(`${top}/postgres.sql`, 'utf8'))) }),
    // A turn knows its hook by the command line, which must match that of the tests.
    'store.sql': portable(
      dump(`${top}/home/store.db`).replaceAll(`${process.execPath} ${executable}`, '/QGATE'),
    ),
  };
  mkdirSync(destination, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(`${destination}/${name}`, content);
}

function play(scene, top, usesPostgres) {
  const script = ['common', scene].map((name) => readFileSync(`${HERE}/scenes/${name}.sh`)).join('\n');
  const withPostgres = `export QGATE_STORE=$POSTGRES_URL\n${script}
    "$POSTGRES_BIN/pg_dump" --no-owner --no-privileges --inserts --file "$TOP/postgres.sql" "$POSTGRES_URL"`;
  const [program, ...args] = usesPostgres
    ? ['bash', `${HERE}/../../scripts/with-postgres.sh`, 'sh', '-ec', withPostgres]
    : ['sh', '-ec', script];
  mkdirSync(`${top}/user`);
  execFileSync(program, args, {
    cwd: top,
    stdio: 'pipe',
    encoding: 'utf8',
    env: {
      PATH: process.env.PATH,
      POSTGRES_BIN: process.env.POSTGRES_BIN,
      GIT_CONFIG_NOSYSTEM: '1',
      HOME: `${top}/user`,
      QGATE_HOME: `${top}/home`,
      NODE: process.execPath,
      EXECUTABLE: executable,
      VERSION: version,
    },
  });
}

/** restore.ts puts links to Node and to the package under test where these paths lead. */
function withPlaceholders(text, top) {
  const installed = [
    ['/TOP/node_modules/qgate/', `${resolve(executable, '../../..')}/`],
    ['/TOP/node', process.execPath],
  ];
  return [...placeholdersFor(top), ...installed].reduce(
    (done, [placeholder, real]) => done.replaceAll(real, placeholder),
    text,
  );
}

function collectHistory(top, portable) {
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
}

/** Collects whole folders. A bundle would leave out uncommitted edits, the blobs that no ref names, and a run's journal. */
function archives(...folders) {
  return (top, portable) => {
    const describe = (path) => {
      if (statSync(path).isDirectory()) return null;
      const bytes = readFileSync(path);
      const object = /\.git\/objects\/\w\w\//.test(path) ? `${inflateSync(bytes)}` : '';
      if (portable(object) !== object)
        throw new Error(`${path} holds a path of this machine. Do not commit it.`);
      return isUtf8(bytes) && !bytes.includes(0) ? portable(bytes) : [bytes.toString('base64')];
    };
    const archive = (folder) => {
      const paths = readdirSync(folder, { recursive: true }).filter((path) => !path.startsWith('store.db'));
      const files = paths.toSorted().map((path) => [portable(path), describe(`${folder}/${path}`)]);
      return gzipSync(JSON.stringify({ writtenAtMs: Date.now(), files: Object.fromEntries(files) }));
    };
    return Object.fromEntries(folders.map((name) => [`${name}.json.gz`, archive(`${top}/${name}`)]));
  };
}

/** A dump that any client can send to any version: without psql's commands, the settings and the comments. */
function plainSql(dumped) {
  return dumped.replace(/^(--\n-- .*\n--|-- Dumped .*|\\(un)?restrict .*|SET .*;)\n+/gm, '');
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
