import assert from 'node:assert/strict';
import { appendFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'tsdown';
import { sqlite, startPostgres } from '../support/databases.mjs';
import { BUSIEST_PROJECT, fillHistory } from '../support/fill-history.mjs';
import { ratio, timeInterleaved } from '../support/measure.mjs';
import { createSandbox, QGATE } from '../support/sandbox.mjs';

const DECISIONS = Number(process.env.BENCH_DECISIONS ?? 1_000_000);
const DAY_MS = 24 * 60 * 60_000;
const YEAR_MS = 365 * DAY_MS;
const MONTH_MS = 31 * DAY_MS;
// At noon, so that a month cuts two days in half.
const END_MS = Date.UTC(2025, 0, 1, 12);
const MONTH = { sinceMs: END_MS - MONTH_MS, untilMs: END_MS };
const PAGE_DECISIONS = 50;
/** The size at which the dashboard's targets hold. */
const DASHBOARD_DECISIONS = 100_000;

export const title = `The history: ${DECISIONS.toLocaleString('en')} decisions, in 20 projects`;

export async function* measure() {
  const qgate = await loadInternals();
  yield* measureDatabase(qgate, sqlite);
  const postgres = await startPostgres();
  if (postgres) yield* measureDatabase(qgate, postgres);
  else console.log('  PostgreSQL is not installed, so it was NOT measured.');
}

async function* measureDatabase(qgate, server) {
  const { name } = server;
  const create = (decisions, spanMs) => createHistory(qgate, server, decisions, spanMs);
  try {
    const [empty, tenth, year] = [
      await create(0),
      await create(DECISIONS / 10, YEAR_MS),
      await create(DECISIONS, YEAR_MS),
    ];
    yield { label: `${name}, over a year: slowest page`, ...(await slowestPage(year.store)), limit: 50 };
    const times = await timeInterleaved(
      {
        month: year.stats(MONTH),
        project: year.stats({ ...MONTH, project: BUSIEST_PROJECT }),
        all: year.stats({}),
        tenthMonth: tenth.stats(MONTH),
        tenthAll: tenth.stats({}),
      },
      5,
    );
    yield { label: "  a month's stats", value: times.month, unit: 'ms', limit: 500 };
    yield { label: "  a month's stats, busiest project", value: times.project, unit: 'ms', limit: 500 };
    yield ratio('  a month, against a tenth of the history', times.month, times.tenthMonth, 10);
    yield ratio('  the year, against a tenth of the history', times.all, times.tenthAll, 10);
    yield* measureDashboard(qgate, DECISIONS > DASHBOARD_DECISIONS ? tenth : year);
    const hooks = await timeInterleaved({ empty: empty.hook(), year: year.hook() }, 15);
    yield ratio('  a hook, against an empty store', hooks.year, hooks.empty, 1.15);
    assert.equal((await year.store.decisions.list({ session: 'bench', limit: 1 }))[0].outcome, 'pass');
    for (const history of [empty, tenth, year]) await history.remove();

    const dense = await create(DECISIONS, MONTH_MS);
    yield { label: `${name}, all in a month: slowest page`, ...(await slowestPage(dense.store)), limit: 50 };
    const { month } = await timeInterleaved({ month: dense.stats(MONTH) }, 3);
    yield { label: "  that month's stats", value: month, unit: 'ms' };
    await dense.remove();
  } finally {
    await server.stop();
  }
}

/** What the pages ask for, where it costs most: a search that finds nothing, and days that are far from UTC's. */
async function* measureDashboard({ Calendar }, { store, stats, size }) {
  const search = (text, expected) => ({
    run: async () =>
      assert.equal((await store.decisions.list({ search: text, limit: PAGE_DECISIONS })).length, expected),
  });
  const losAngeles = new Calendar('America/Los_Angeles');
  const times = await timeInterleaved(
    {
      common: search('failed', PAGE_DECISIONS),
      none: search('cached 100%', 0),
      month: stats(MONTH, losAngeles),
      all: stats({}, losAngeles),
    },
    3,
    1,
  );
  yield {
    label: `  of ${size.toLocaleString('en')}: a search for a common word`,
    value: times.common,
    unit: 'ms',
    limit: 50,
  };
  yield { label: '    a search that finds nothing', value: times.none, unit: 'ms', limit: 1000 };
  yield { label: "    a month's stats in Los Angeles", value: times.month, unit: 'ms', limit: 500 };
  yield { label: "    the year's stats in Los Angeles", value: times.all, unit: 'ms', limit: 1000 };
}

async function createHistory({ openStore, statsOf }, server, decisions, spanMs) {
  const sandbox = createSandbox(10);
  const database = await server.create(sandbox.env.QGATE_HOME);
  if (database.url) sandbox.env.QGATE_STORE = database.url;
  const store = openStore(sandbox.env.QGATE_HOME, async () => database.url);
  if (decisions > 0) {
    await database.load((execute) =>
      fillHistory(store, execute, { decisions, startMs: END_MS - spanMs, spanMs }),
    );
    assert.equal((await statsOf(store, {})).decisions, decisions);
  }
  return {
    store,
    size: decisions,
    stats: (filter, calendar) => ({
      run: async () => assert.equal((await statsOf(store, filter, calendar)).gates.slowest.length, 5),
    }),
    hook: () => recordingHook(sandbox),
    async remove() {
      await store.close();
      await database.drop();
    },
  };
}

/** Tries every mix of filters: common values, rare ones, and some that match nothing together. */
async function slowestPage({ decisions }) {
  const [middle] = await decisions.list({
    untilMs: END_MS - MONTH_MS / 2,
    project: BUSIEST_PROJECT,
    limit: 1,
  });
  const choices = {
    project: [BUSIEST_PROJECT, '/projects/7'],
    outcome: ['pass', 'released', 'suggest'],
    kind: ['hook', 'score'],
    session: [middle.session],
    before: [middle.id],
    sinceMs: [MONTH.sinceMs],
  };
  const filters = Object.entries(choices).reduce(
    (all, [key, values]) =>
      all.flatMap((filter) => [filter, ...values.map((value) => ({ ...filter, [key]: value }))]),
    [{}],
  );
  assert.equal((await decisions.list({ limit: PAGE_DECISIONS })).length, PAGE_DECISIONS);
  const cases = filters.map((filter) => [
    Object.values(filter).join(' '),
    { run: () => decisions.list({ ...filter, limit: PAGE_DECISIONS }) },
  ]);
  const times = Object.entries(await timeInterleaved(Object.fromEntries(cases), 3));
  const [slowest, value] = times.reduce((worst, each) => (each[1] > worst[1] ? each : worst));
  return { value, unit: 'ms', detail: `of ${filters.length} filters: ${slowest || 'none'}` };
}

/** The stop of a turn that edited a file, and so records a decision. */
function recordingHook({ run, repo }) {
  run([...QGATE, 'init', '--host', 'claude']);
  const hook = (fields) => {
    const input = JSON.stringify({ session_id: 'bench', cwd: repo, ...fields });
    assert.equal(run([...QGATE, 'hook', 'claude'], { input }).stdout, '{}\n');
  };
  return {
    before() {
      hook({ hook_event_name: 'UserPromptSubmit', prompt: 'What time is it?' });
      appendFileSync(join(repo, 'src/module-0/file-0.js'), '// edited\n');
    },
    run: () => hook({ hook_event_name: 'Stop', last_assistant_message: 'It is noon.' }),
  };
}

/** The package does not export its store, so the parts that are timed are built apart. */
async function loadInternals() {
  const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
  const { top } = createSandbox(1);
  const outDir = join(top, 'built');
  const entry = {
    store: source('src/store/store.ts'),
    stats: source('src/workflows/history/history.ts'),
    calendar: source('src/util/calendar.ts'),
  };
  await build({ config: false, entry, outDir, dts: false, logLevel: 'error' });
  symlinkSync(source('node_modules'), join(top, 'node_modules'));
  const modules = await Promise.all(Object.keys(entry).map((name) => import(join(outDir, `${name}.mjs`))));
  return Object.assign({}, ...modules);
}
