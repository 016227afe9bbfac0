import { expect, test } from 'vitest';
import { findUnreportedStep } from '../../src/gates/run/find-unreported-step.ts';
import { temporaryFolder } from '../support/folder.ts';

const scripts = {
  test: 'npm run unit && playwright test',
  unit: 'tsc && jest',
  lint: 'eslint .',
  postlint: 'knip',
  loop: 'npm run loop',
};
const doubtAbout = (cmd) => {
  const cwd = temporaryFolder({
    'package.json': JSON.stringify({ scripts }),
    Makefile: 'all: unit\n\t@./e2e\nunit: deps\n\tpytest\n\trm -r tmp\ndeps:\n\t./generate\n',
    'all.sh': '#!/bin/sh\nset -eu\n./generate\npytest\n./e2e\n',
    'plain.sh': './generate\nunit reports/a.xml\n./e2e\n',
    'unit.sh': '#!/bin/bash -e\nif true; then\n  pytest\nfi\nexit 0\n',
    'web/package.json': '{"scripts":{"test":"jest"}}',
  });
  return findUnreportedStep({ cmd, cwd, report: 'reports/*.xml' });
};

test.each([
  'pytest',
  'pytest -k "a; b" --junitxml=$QGATE_REPORT',
  'cd web && npm test',
  '(cd api && rm -rf reports && pytest)',
  'npm run build && jest',
  './generate && pytest --junitxml=reports/a.xml',
  'go test -json ./... | go-junit-report -set-exit-code > $QGATE_REPORT',
  'a $QGATE_REPORT/a.xml; b $QGATE_REPORT/b.xml',
  'npm run unit',
  'npm test -- --output=$QGATE_REPORT',
  'REPORT="to $QGATE_REPORT" npm run test',
  'npm run loop',
  'make unit',
  './unit.sh',
])('the last step writes the report in %j', (cmd) => {
  expect(doubtAbout(cmd)).toBeUndefined();
});

test.each([
  ['unit --junit reports/a.xml && e2e', 'e2e'],
  ['unit && e2e', 'e2e'],
  ['unit $QGATE_REPORT; e2e', 'e2e'],
  ['unit $QGATE_REPORT || notify', 'notify'],
  ['set -e\na $QGATE_REPORT/a\nb $QGATE_REPORT/b\n', 'b $QGATE_REPORT/b'],
  ['a $QGATE_REPORT/a && b $QGATE_REPORT/b', 'b $QGATE_REPORT/b'],
  ['bash -c "unit $QGATE_REPORT && e2e"', 'e2e'],
  [['sh', '-c', 'unit $QGATE_REPORT && e2e'], 'e2e'],
  ['npm test', 'playwright test'],
  ['make all', './e2e'],
  ['./all.sh', './e2e'],
  ['sh -e plain.sh', './e2e'],
  ['yarn lint -o $QGATE_REPORT', 'knip'],
])('the report does not account for all of %j', (cmd, step) => {
  expect(doubtAbout(cmd)).toContain(`\`${step}\``);
});
