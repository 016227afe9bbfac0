// The real `go test`, set up by `qgate init`, on a module that has one old failure.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { qgate } from '../../support/cli.ts';
import { type Files, temporaryFolder } from '../../support/folder.ts';
import { createRepository } from '../../support/repository.ts';

const GOCACHE = process.env.GOCACHE ?? `${import.meta.dirname}/../../../node_modules/.cache/go`;

const product = (body: string) => ({
  'size/size.go': `package size\n\nfunc Of(n int) int {\n\t${body}\n}\n`,
});
const MODULE = {
  'go.mod': 'module example.com/shop\n\ngo 1.19\n',
  ...product('return n'),
  'size/size_test.go': `package size

import "testing"

func TestTable(t *testing.T) {
	for n, want := range []int{9, 1} {
		if got := Of(n); got != want {
			t.Errorf("Of(%d) = %d", n, got)
		}
	}
}

func TestParent(t *testing.T) {
	t.Run("two items", func(t *testing.T) {
		t.Parallel()
		if Of(2) != 2 {
			t.Fatal("not two")
		}
	})
}
`,
};

async function judge(change: Files, env = {}) {
  const repository = createRepository(MODULE);
  const options = { cwd: repository.path, env: { GOCACHE, ...env } };
  expect(await qgate(['init'], options)).toMatchObject({ status: 0 });
  // The lint gate would report what does not build before the tests could.
  repository.sh(
    "sed -i.old '/go vet/d' qgate.yaml && rm qgate.yaml.old && git add -A && git commit -qm Gates",
  );
  const agent = ['cp', '-R', `${temporaryFolder(change)}/.`, '.'];
  const { status, stdout } = await qgate(['run', '--json', '--', ...agent], options);
  return { exit: status, ...JSON.parse(stdout).checks.find(({ name }) => name === 'test') };
}

const breaksAt = (n: number, statement: string) =>
  product(`if n == ${n} {\n\t\t${statement}\n\t}\n\treturn n`);

test('accepts a good change, and names what it excused', { timeout: 180_000 }, async () => {
  expect(await judge(product('return n + 0'))).toMatchObject({ exit: 0, excusedTests: ['TestTable'] });
});

test('rejects a failing subtest by name, file and line, and logs it', async () => {
  const { log, ...check } = await judge(breaksAt(2, 'return 0'));
  expect(check).toMatchObject({
    exit: 1,
    reason: 'has 1 new failing test, with 1 known failure excused',
    output: 'size/size_test.go:17: TestParent/two_items: not two',
  });
  expect(readFileSync(log, 'utf8')).toContain('size_test.go:17: TestParent/two_items\n    not two');
});

test.each([
  [
    'another row of the failing table',
    breaksAt(1, 'return 0'),
    /^size\/size_test.go:8: TestTable: Of\(1\) = 0$/m,
  ],
  ['a panic', breaksAt(2, 'panic("boom")'), /^size\/size.go:5: TestParent\S*: panic: boom/],
  [
    'a package that does not build',
    { 'cart/cart.go': 'package cart\n\nvar _ = nope\n' },
    /cart\/cart.go:3.*nope/,
  ],
])('the old failure does not hide %s', async (_, change, output) => {
  expect(await judge(change)).toMatchObject({ exit: 1, output: expect.stringMatching(output) });
});

test('does not take a subtest with a new name for one that did not run', async () => {
  const renamed = { 'size/size_test.go': MODULE['size/size_test.go'].replace('two items', 'a pair') };
  expect(await judge(renamed)).toMatchObject({ status: 'pass', excusedTests: ['TestTable'] });
});

test('never excuses a run that stops at the old failure', async () => {
  expect(await judge(product('return n + 0'), { GOFLAGS: '-failfast' })).toMatchObject({
    exit: 1,
    reason: expect.stringContaining('stops at a failure'),
  });
});
