import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PACKAGE } from '../../support/consumer.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createProject } from '../../support/project.ts';
import { cases, SUITE, suiteFiles } from '../../support/suite.ts';
import { createShell, INSTALL_TIMEOUT_MS } from './npm.ts';
import { packBuild } from './pack.ts';

const RECIPES = `${PACKAGE}/examples/recipes`;
const { steps } = parse(readFileSync(`${RECIPES}/github-actions.yml`, 'utf8')).jobs.check;
const [install, check] = steps.flatMap((step) => step.run ?? []);

function installed() {
  const shell = createShell(temporaryFolder());
  shell.run(install, temporaryFolder(), { SOURCE: packBuild() });
  return shell;
}

test('the workflow excuses old failures, blocks new ones, and lets a label accept only a weakening', {
  timeout: INSTALL_TIMEOUT_MS,
}, () => {
  const { attempt } = installed();
  const project = createProject(
    { gates: { test: { cmd: SUITE } } },
    suiteFiles('old fail', 'adds pass', 'more pass'),
  );
  const BASE = project.head();
  const pullRequest = (files) => {
    project.git('checkout', '-q', '--detach', BASE);
    project.write(files);
    project.git('commit', '-qam', 'change');
    const env = {
      INSTALL: 'true',
      GITHUB_ACTIONS: 'true',
      GITHUB_STEP_SUMMARY: project.out('summary'),
    };
    return ['false', 'true'].map((ACCEPTED) => {
      const job = { ...env, ACCEPTED, QGATE_HOME: temporaryFolder() };

      return attempt(check, project.path, job).status;
    });
  };
  expect(pullRequest({ 'a.txt': 'two\n' })).toEqual([0, 0]);
  expect(pullRequest(cases('old fail', 'adds fail', 'more pass'))).toEqual([1, 1]);
  expect(pullRequest({ 'qgate.yaml': 'gates: {}' })).toEqual([3, 0]);
  expect(readFileSync(project.out('summary'), 'utf8').match(/(?<=^### qgate: ).*/gm)).toEqual([
    'pass',
    'pass',
    'block',
    'block',
    'approval',
    'approval',
  ]);
});

test('the matrix gives each task to one job, which pushes its green branches and its attempts', {
  timeout: INSTALL_TIMEOUT_MS,
}, () => {
  const { run, attempt } = installed();
  const matrix = parse(readFileSync(`${RECIPES}/tasks-matrix.yml`, 'utf8')).jobs.tasks;
  const [ownInstall, work, push] = matrix.steps.flatMap((step) => step.run ?? []);
  expect(ownInstall).toBe(install);
  const origin = createProject(
    { gates: { test: '! grep red a.txt' } },
    { 'a.txt': '', 'tasks.txt': '# Tonight\r\none\r\n\r\nred\r\nthree\r\n' },
  );
  const answer = JSON.stringify({ type: 'result', result: 'Done.', session_id: 's', is_error: false });
  const bin = temporaryFolder({ claude: `#!/bin/sh\ncat > a.txt; echo '${answer}'` });
  run('chmod +x claude', bin);

  const statuses = ['0', '1', '2', '3'].map((INDEX) => {
    const [clone, RUNNER_TEMP] = [temporaryFolder(), temporaryFolder()];
    const env = { INDEX, TOTAL: '4', TASKS: 'tasks.txt', INSTALL: 'true', RUNNER_TEMP };
    run(`git clone -q "${origin.path}" .`, clone);
    const { status } = attempt(`PATH="${bin}:$PATH"\n${work}`, clone, env);
    run(push, clone, { INDEX, GITHUB_RUN_NUMBER: '7', GITHUB_RUN_ATTEMPT: '1' });
    return status;
  });
  expect(statuses).toEqual([0, 1, 0, 0]);
  expect(origin.git('branch', '--format=%(refname:short)')).toBe('main\nqgate-7-1-0/one\nqgate-7-1-2/three');
  expect(run('qgate attempts show', origin.path)).toContain('+red');
});

test('the hook stops a red commit, and the nightly job speaks only of a rejected change or a killed run', {
  timeout: INSTALL_TIMEOUT_MS,
}, () => {
  const { run, attempt } = installed();
  const project = createProject({ gates: { test: { cmd: 'grep -q one a.txt' } } });
  run(`mkdir .git/hooks; cp "${RECIPES}/pre-commit" .git/hooks`, project.path);
  expect(attempt('echo bad > a.txt; git commit -am bad', project.path).status).toBe(1);
  run('echo one more > a.txt; git commit -am good', project.path);

  const nightly = (agent) => attempt(`"${RECIPES}/nightly.sh" "${project.path}" sh -c '${agent}'`, '/');
  expect(nightly('echo two >> a.txt')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(nightly('echo bad > a.txt')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Rolled back'),
  });
  nightly('echo half > a.txt; kill -9 $PPID');
  expect(nightly('echo three >> a.txt').stdout).toContain('Recovered the run');
  expect(project.git('log', '--format=%s')).toBe('Nightly upkeep\nNightly upkeep\ngood\nstart');
});
