// Keeps what this version writes in releases/VERSION, for later versions to open. Run by `npm run surface`.
import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const CONFIG = `gates:
  test: { cmd: grep -q one a.txt, timeout: 1m }
score:
  checkers: [{ use: threshold, field: confidence, minValue: 0.8 }]
`;
const EARLIER_CLOCK = `const Real = Date;
const now = () => Real.now() - 40 * 86400000;
Date = class extends Real { static now = now; constructor(...given) { super(...(given.length ? given : [now()])); } };`;

const top = realpathSync(mkdtempSync(`${tmpdir()}/qgate-release-`));
process.on('exit', () => rmSync(top, { recursive: true }));
const home = `${top}/home`;
writeFileSync(`${top}/qgate.yaml`, CONFIG);
writeFileSync(`${top}/earlier.cjs`, EARLIER_CLOCK);
execFileSync(
  'sh',
  [
    '-ec',
    `qgate() { "$NODE" "$PACKAGE/dist/cli/qgate.cjs" "$@" || [ $? != 2 ]; }
     git init -q -b main repo; cd repo; git config user.name Test; git config user.email test@example.com
     cp ../qgate.yaml .; echo one > a.txt; git add -A; git commit -qm start
     (export NODE_OPTIONS='--require ../earlier.cjs'; qgate check)
     qgate run -m 'Add a line' -- sh -c 'echo two >> a.txt'
     qgate run -m 'Break it' -- sh -c 'echo bad > a.txt'
     echo '{"confidence": 0.9}' | qgate score -
     qgate review --prompt 'Design the cache' --answer "$ANSWER" --class SIMPLE --phase phase_1_arch
     qgate label "$(qgate log --json -n 1 | "$NODE" -p 'JSON.parse(fs.readFileSync(0))[0].id')" bad
     git bundle create ../repo.bundle --all
     qgate log --all --json > ../decisions.json
     qgate approvals --json > ../approvals.json
     qgate attempts --json > ../attempts.json`,
  ],
  {
    cwd: top,
    stdio: 'pipe',
    env: {
      PATH: process.env.PATH,
      HOME: top,
      QGATE_HOME: home,
      NODE: process.execPath,
      PACKAGE,
      ANSWER:
        'Put a cache in front of the database, and expire each entry after a minute.\n\n```js\nconst cache = new Map();\n',
    },
  },
);

const { version } = JSON.parse(readFileSync(`${PACKAGE}/package.json`, 'utf8'));
const release = `${PACKAGE}/test/surface/releases/${version}`;
const portable = (content) => String(content).replaceAll(top, '/TOP');
rmSync(release, { recursive: true, force: true });
mkdirSync(release, { recursive: true });
writeFileSync(`${release}/store.sql`, portable(dump(`${home}/store.db`)));
writeFileSync(`${release}/repo.bundle`, readFileSync(`${top}/repo.bundle`));
for (const name of ['decisions.json', 'approvals.json', 'attempts.json']) {
  writeFileSync(`${release}/${name}`, portable(readFileSync(`${top}/${name}`)));
}
for (const name of readdirSync(home).filter((each) => each.startsWith('audit_wal'))) {
  const bytes = readFileSync(`${home}/${name}`);
  writeFileSync(
    `${release}/${name}`,
    name.endsWith('.gz') ? gzipSync(portable(gunzipSync(bytes))) : portable(bytes),
  );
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
