// Real Jest, Mocha, Bun and tsc, set up by `qgate init`. The runners are told to stop at their first failure.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { qgate } from '../../support/cli.ts';
import { createRepository } from '../../support/repository.ts';

const failing = (name: string) => `it('${name}', () => { throw new Error('${name} went wrong'); });\n`;
const suite = {
  file: 'test/sum.test.js',
  old: `${failing('old')}it('sound', () => {});\n`,
  added: failing('added'),
  cause: 'added went wrong',
  place: 'test/sum.test.js:3',
  excused: 1,
};

test.each([
  { ...suite, scripts: { test: 'jest --bail' } },
  { ...suite, scripts: { test: 'mocha --bail --reporter dot' } },
  { ...suite, scripts: { test: 'bun test --bail' } },
  {
    scripts: {
      types: 'tsc --noEmit --skipLibCheck --lib es2015 --incremental --tsBuildInfoFile .git/built sum.ts',
    },
    file: 'sum.ts',
    old: "const old: number[] = ['a', 'b', 'c'];\n",
    excused: 3,
    added: 'const added: string = 1;\n',
    cause: "'number' is not assignable to type 'string'",
    place: 'sum.ts:2',
  },
])('$scripts: an old failure is excused, and a new one is named', async ({ scripts, file, old, ...next }) => {
  const { path: cwd } = createRepository({ 'package.json': JSON.stringify({ scripts }), [file]: old });
  await qgate(['init'], { cwd });
  await qgate(['baseline'], { cwd });
  const check = async () => (await qgate(['check', '--json'], { cwd })).json().checks[0];
  expect(await check()).toMatchObject({ status: 'pass', excused: next.excused });

  writeFileSync(join(cwd, file), old + next.added);
  const { status, excused, output } = await check();
  expect({ status, excused }).toEqual({ status: 'fail', excused: next.excused });
  expect(output).toContain(next.cause);
  expect(output).toContain(next.place);

  writeFileSync(join(cwd, file), `${old}broken(`);
  expect(await check()).toMatchObject({ status: 'fail', output: expect.stringContaining(file) });
});

test.each(['jest --coverage', 'bun test --coverage'])(
  '%s: an old failure hides no missed threshold',
  async (script) => {
    const { path: cwd } = createRepository({
      '.gitignore': 'coverage',
      'package.json': JSON.stringify({
        scripts: { test: script },
        jest: { coverageThreshold: { global: { lines: 90 } } },
      }),
      'bunfig.toml': '[test]\ncoverageThreshold = 0.9\n',
      'sum.js': 'exports.one = 1;\n',
      [suite.file]: `require('../sum.js');\n${suite.old}`,
    });
    await qgate(['init'], { cwd });
    await qgate(['baseline'], { cwd });
    writeFileSync(join(cwd, 'sum.js'), 'exports.one = () => {\n  return 1;\n};\n');
    const { checks } = (await qgate(['check', '--json'], { cwd })).json();
    expect(checks[0]).toMatchObject({
      status: 'fail',
      reason: expect.stringMatching(/coverage ?threshold/i),
    });
  },
);
