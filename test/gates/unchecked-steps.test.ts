import { expect, test } from 'vitest';
import { warnOfUncheckedSteps } from '../../src/gates/unchecked-steps.ts';
import { createProject } from '../support/project.ts';

const warn = (cmd) => warnOfUncheckedSteps([{ name: 'all', cmd }]);

test('check, trust and doctor warn of a gate that passes with a red first line', async () => {
  const project = createProject({ gates: { all: 'false\ntrue\n', sound: 'set -e\ntrue\ntrue\n' } });
  const finding = 'The gate "all" can pass although "false" fails, since only its last command counts.';
  const cure = 'Start its cmd with `set -e`, or join the commands with `&&`.';
  const warning = { subject: 'gates', status: 'warning', finding, cure };
  expect(await project.decide(['check'])).toMatchObject({
    outcome: 'pass',
    notes: [`${finding} ${cure}`],
    noteCauses: ['configuration'],
  });
  expect((await project.qgate(['trust'])).stdout).toContain(`! gates  ${finding}\n         ${cure}\n`);
  expect((await project.decide(['doctor'])).diagnoses).toContainEqual(warning);
});

test.each([
  'lint; unit',
  'cd web\n\nlint # first\nunit\n',
  'lint\nset -e\nunit',
  '#!/bin/sh -e\n# set -e\nlint\nunit',
  'set -u\necho "set -e"\nlint\nunit',
  'lint\necho done',
  'lint\nexit 0',
  'lint &&\n  types\nunit',
  'for x in a b; do\n  lint\ndone\nunit',
  'if ready; then lint; fi; unit',
  'case $X in\n  a|b) lint ;;\nesac\nunit',
  '(lint)\nunit',
  'f() { a; }\nlint\nf',
  'echo <<EOF\ntext\nEOF\nlint\nunit',
  "echo 'a\nb' $(c; d) \\\n  e\nlint\nunit",
])('the failure of lint is lost in %j', (cmd) => {
  expect(warn(cmd)).toMatchObject([{ finding: expect.stringContaining('although "lint') }]);
});

test.each([
  'CI=1 lint\nunit',
  'test -f built\nunit',
  'cd web && lint\nunit',
  'echo a | lint\nunit',
  'a || lint; unit',
])('a step that starts harmlessly can still fail in %j', (cmd) => {
  expect(warn(cmd)).toHaveLength(1);
});

test.each(
  [
    'unit\n',
    'unit;',
    'set -e\nlint\nunit',
    'set -euo pipefail; lint; unit',
    'set -x -o errexit\nlint\nunit',
    'cd web && set -e\nlint\nunit',
    'unit \\\n  --fast \\\n  --all\n# that is all',
    'lint && # first\n\n  types ||\n  other |\n  unit',
    'if ready\nthen\n  unit\nelif other; then b\nelse c\nfi',
    'for x in a b; do\n  unit $x\ndone > log 2>&1',
    'case $X in\n  a) lint ;;\n  (b) unit ;;\nesac',
    "python - <<-'EOF'\nimport a; a.run()\nprint('it is over)\n\tEOF\n",
    'node -e "a();\nb(\\"c;\\")"',
    "find . -exec lint {} \\; -name 'a;\nb'",
    'cd web\nexport CI=1 B="a b"\nFILES=$(git ls-files | (head; tail))\n. ./env.sh\nmkdir -p out\nunit',
    'out="$(lint "a; b")"; test -z "$out"',
    '[ -f .env ] && . ./.env\nunit',
    'lint || exit 1\ntypes || { report; exit 1; }\nunit',
    'lint || failed=1\nunit || failed=1\nexit $failed',
    'unit\nstatus=$?\nrm -r out\nexit $status',
    'grep -r TODO src && exit 1\nunit',
    'if grep -r TODO src; then\n  echo found\n  exit 1\nfi\nunit',
    'serve > log 2>&1 &\nsleep 1\nunit',
    'both()\n{\n  lint && unit\n}\nboth',
    ['sh', 'a;', 'b'],
  ].map((cmd) => [cmd]),
)('no failure is lost in %j', (cmd) => {
  expect(warn(cmd)).toEqual([]);
});
