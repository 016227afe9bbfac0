// A list of more than a thousand tests is stored packed, apart from the records that mention it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { tightenBaselines } from '../../src/gates/baseline/baselines.ts';
import { findOpenBreak, noteLeftRed, openBreaks } from '../../src/gates/baseline/open-breaks.ts';
import type { ProjectGate } from '../../src/gates/project-gate.ts';
import { openDatabase } from '../../src/store/sqlite/open-database.ts';
import { openStore } from '../../src/store/store.ts';
import { EXECUTABLE } from '../support/cli.ts';
import { createProject } from '../support/project.ts';

/** The file `state` holds the number of tests, and then the first and last of those that fail. */
const SUITE = `read count first last < state
awk -v count=$count -v first=$first -v last=$last 'BEGIN {
  print "<testsuite>"
  for (n = 1; n <= count; n++)
    print "<testcase classname=\\"cart\\" name=\\"case_" n "\\">" (n >= first && n <= last ? "<failure message=\\"wrong\\"/>" : "") "</testcase>"
  print "</testsuite>"
}' > "$QGATE_REPORT"
[ $first = 0 ]
`;

function projectAt(state: string) {
  const project = createProject(
    { gates: { test: 'sh suite.sh' } },
    { state: `${state}\n`, 'suite.sh': SUITE },
  );
  return {
    ...project,
    checkAt(next: string) {
      project.write({ state: `${next}\n` });
      return project.decide(['check', '--since', 'HEAD']);
    },
  };
}

function inStore(query: string) {
  const database = openDatabase(process.env.QGATE_HOME as string);
  const rows = database.prepare(query).all();
  database.close();
  return rows;
}

test('a test that vanishes from a long list is seen, and only the latest lists are kept', async () => {
  const project = projectAt('2500 0 0');
  await project.qgate(['check']);
  expect((await project.checkAt('2499 0 0')).issues).toMatchObject([
    { rule: 'stopped-test', message: expect.stringContaining('case_2500') },
  ]);

  for (const count of [2501, 2502, 2503, 2504]) await project.checkAt(`${count} 0 0`);
  expect(inStore("select 1 from local_records where kind = 'packed-list'")).toHaveLength(4);
  expect(inStore("select kind from local_records where value like '%case_1%'")).toEqual([]);
});

test('a long baseline excuses its own failures until they pass, and none once its list is lost', async () => {
  const project = projectAt('2500 1 1200');
  await project.qgate(['baseline']);
  expect(await project.checkAt('2500 2 1200')).toMatchObject({
    outcome: 'pass',
    checks: [{ excused: 1199 }],
  });
  expect((await project.checkAt('2500 1 1200')).checks[0].reason).toContain('has 1 new failing test');
  expect((await project.checkAt('2400 2 1200')).checks[0].reason).toContain('and 99 more did not run');

  inStore("delete from local_records where kind = 'packed-list'");
  const { outcome, checks } = await project.checkAt('2501 2 1200');
  expect(outcome).toBe('block');
  expect(readFileSync(checks[0].log, 'utf8')).toMatch(/case_1001\n {4}wrong\nand 199 more\n$/);
});

// No command can be stopped between reading a record and writing it, so in these two a getter does the other's work there.
const gateIn = (root: string, name: string) => ({ name, project: { root, folder: root } }) as ProjectGate;

function connect() {
  const store = openStore(process.env.QGATE_HOME as string);
  onTestFinished(() => store.close());
  return store;
}

test('a baseline that is declared while a stop tightens the last one stands', async () => {
  const project = projectAt('2500 1 1200');
  await project.qgate(['baseline']);
  project.write({ state: '2500 1 1300\n' });
  let isDeclared = false;
  const run = {
    exitCode: 1,
    isPartial: true,
    get tests() {
      if (!isDeclared)
        execFileSync(process.execPath, [EXECUTABLE, 'baseline'], {
          cwd: project.path,
          stdio: 'pipe',
        });
      isDeclared = true;
      return [];
    },
  };
  tightenBaselines(connect(), new Map([[gateIn(project.path, 'test'), run]]));
  expect(await project.decide(['check'])).toMatchObject({ outcome: 'pass', checks: [{ excused: 1300 }] });
});

test("a break that is recorded while a stop packs another gate's failures stays open", () => {
  const { path: root } = projectAt('1 0 0');
  const [store, other] = [connect(), connect()];
  const [unit, lint] = [gateIn(root, 'unit'), gateIn(root, 'lint')];
  const turn = { root, base: 'tree' };
  openBreaks(store, turn, new Map([[unit, []]]));
  noteLeftRed(store, unit, turn, {
    atMs: 1,
    get failures() {
      if (!findOpenBreak(other, lint)) openBreaks(other, turn, new Map([[lint, []]]));
      return [];
    },
  });
  expect(findOpenBreak(store, unit)?.left).toHaveLength(1);
  expect(findOpenBreak(store, lint)).toMatchObject(turn);
});
