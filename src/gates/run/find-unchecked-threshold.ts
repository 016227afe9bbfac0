import { plainText } from '../../process/plain-text.ts';
import { ProjectFolder } from '../detect/detection.ts';
import type { ProjectGate } from '../project-gate.ts';

const VITEST_SETTINGS = ['vitest', 'vite'].flatMap((name) =>
  ['ts', 'mts', 'js', 'mjs'].map((end) => `${name}.config.${end}`),
);
const PYTEST_SETTINGS = ['pyproject.toml', 'pytest.ini', 'setup.cfg', 'tox.ini', '.coveragerc'];

/** Why a failing test may hide a missed coverage threshold: some runners then say nothing of theirs. */
export function findUncheckedThreshold(
  { cmd, cwd }: Pick<ProjectGate, 'cmd' | 'cwd'>,
  printed: string,
): string | undefined {
  const output = plainText(printed);
  const settings = (...files: string[]) =>
    `${[cmd].flat().join(' ')}\n${new ProjectFolder(cwd).read(...files)}`;

  if (/Coverage enabled with/.test(output) && !/Coverage report from/.test(output)) {
    const text = settings('package.json', ...VITEST_SETTINGS);
    if (/\bthresholds\b/.test(text) && !text.includes('reportOnFailure'))
      return 'Vitest checks no coverage threshold once a test has failed; give it --coverage.reportOnFailure';
  }
  if (/^bun test v\d/m.test(output) && /% Funcs/.test(output)) {
    if (/^\s*coverageThreshold\b/m.test(settings('bunfig.toml')))
      return 'Bun does not say whether its coverageThreshold was met; use minCoverage instead';
  }
  const text = /\bpytest\b/.test(`${cmd} ${output}`) ? settings(...PYTEST_SETTINGS) : '';
  return text.includes('--no-cov-on-fail') && /fail[-_]under/.test(text)
    ? 'pytest checks no coverage threshold once a test has failed; take --no-cov-on-fail away'
    : undefined;
}
