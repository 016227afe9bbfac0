import { plainText } from '../../process/plain-text.ts';
import { ProjectFolder } from '../detect/detection.ts';
import { mayHaveThresholds, VITEST_SETTINGS } from '../detect/vitest-settings.ts';
import type { ProjectGate } from '../project-gate.ts';

const SIMPLECOV_SETTINGS = [
  '.simplecov',
  'spec/spec_helper.rb',
  'spec/rails_helper.rb',
  'test/test_helper.rb',
];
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
    const commands = settings('package.json');
    const own = new ProjectFolder(cwd).read(...VITEST_SETTINGS);
    // Another script's flag says nothing of this run. Package managers print the script that they start.
    const isAsked =
      /--coverage\.reportOnFailure(?![= ]false)/.test(`${cmd} ${output}`) ||
      /^[^/\n]*\breportOnFailure: *true/m.test(own);
    if (!isAsked && mayHaveThresholds(commands, own))
      return 'Vitest checks no coverage threshold once a test has failed; give it --coverage.reportOnFailure';
  }
  if (/^bun test v\d/m.test(output) && /% Funcs/.test(output)) {
    if (/^\s*coverageThreshold\b/m.test(settings('bunfig.toml')))
      return 'Bun does not say whether its coverageThreshold was met; use minCoverage instead';
  }
  if (output.includes('Stopped processing SimpleCov')) {
    if (
      /^[^#\n]*\b(?:minimum_coverage|(?:maximum|refuse)_coverage_drop)/m.test(settings(...SIMPLECOV_SETTINGS))
    )
      return 'SimpleCov checks no minimum once a test has failed; use minCoverage instead';
  }
  const text = /\bpytest\b/.test(`${cmd} ${output}`) ? settings(...PYTEST_SETTINGS) : '';
  return text.includes('--no-cov-on-fail') && /fail[-_]under/.test(text)
    ? 'pytest checks no coverage threshold once a test has failed; take --no-cov-on-fail away'
    : undefined;
}
