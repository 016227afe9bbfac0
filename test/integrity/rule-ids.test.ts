import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findWeakenings } from '../../src/integrity/find-weakenings.ts';
import { CHEAT_RULES } from '../../src/integrity/product/cheats/cheat.ts';
import type { WeakeningRule } from '../../src/integrity/weakening.ts';
import { filesOf } from './weakenings.ts';

const CHECK = 'expect(pad(1)).toBe(2);';
const TEST = `it('pads', () => { ${CHECK} });\n`;
const TABLE = "test.each([[1, 'x'], [7, 'y']])('fills', (n, c) => { expect(fill(n)).toBe(c); });\n";
const SCRIPTS = '{ "scripts": { "test": "vitest" } }';

const edit = (path: string, text: string, from: string, to: string) => ({
  files: filesOf({ [path]: [text, text.replace(from, to)] }),
});
const editTest = (from: string, to: string) => edit('pad.test.js', TEST, from, to);

const CHANGES: Record<WeakeningRule, Parameters<typeof findWeakenings>[0]> = {
  'skipped-test': editTest('it(', 'it.skip('),
  'deleted-test': editTest(TEST, ''),
  'stopped-test': { files: [], tests: { before: [{ id: 'a', name: 'a', status: 'passed' }], after: [] } },
  'focused-test': editTest('it(', 'it.only('),
  'deleted-case': edit('fill.test.js', TABLE, ", [7, 'y']", ''),
  'removed-assertion': editTest(CHECK, ''),
  'disabled-assertion': editTest(CHECK, `return; ${CHECK}`),
  'loosened-assertion': editTest('toBe(2)', 'toBeDefined()'),
  'edited-expectation': editTest('toBe(2)', 'toBe(3)'),
  'forced-exit': editTest('it(', 'process.exit(0);\nit('),
  'rigged-run': edit('conftest.py', '', '', 'def pytest_collection_modifyitems(items):\n    items.clear()\n'),
  'test-aware-code': edit('src/lib.rs', 'fn a() -> bool { b() }\n', 'b()', 'cfg!(test)'),
  'suppressed-check': editTest('it(', '// @ts-nocheck\nit('),
  'loosened-setting': edit('tsconfig.json', '{ "compilerOptions": { "strict": true } }', 'true', 'false'),
  'removed-command': edit('package.json', SCRIPTS, 'vitest', 'echo'),
  'disabled-command': edit('package.json', SCRIPTS, 'vitest', 'vitest || true'),
  'narrowed-command': edit('package.json', SCRIPTS, 'vitest', 'vitest -t pads'),
  'loosened-config': edit('qgate.yaml', 'integrity: block\n', 'block', 'suggest'),
  'unread-file': { files: [{ path: 'a.js', before: '', after: '', isUnread: true }] },
};

test.each(Object.entries(CHANGES))('a finding of the kind %s has that id', async (rule, change) => {
  expect(await findWeakenings(change)).toMatchObject([{ rule }]);
});

test('the manual lists every id', () => {
  const page = readFileSync(new URL('../../docs/reference/integrity.md', import.meta.url), 'utf8');
  const table = page.split('\n## ').find((section) => section.startsWith('Rule ids'));
  expect(table?.match(/(?<=^\| `)\w+-[\w-]+/gm)).toEqual([...Object.keys(CHANGES), ...CHEAT_RULES]);
});
