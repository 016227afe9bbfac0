import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';
import { SUITE, suiteFiles } from '../support/suite.ts';

/** Runs `check`, and returns its outcome and the gates that were not reused. */
async function check(project, ...args: string[]) {
  const { outcome, checks } = await project.decide(['check', ...args]);
  return [outcome, ...checks.filter(({ cached }) => !cached).map(({ name }) => name)].join(' ');
}

describe('a gate whose inputs another gate builds', () => {
  const files = { '.gitignore': 'dist/\n', 'src/a': 'good\n', 'dist/a': 'good\n', 'docs/a': '' };
  const build = 'mkdir -p dist; cp src/a dist/a';
  const unit = { cmd: counted('unit', 'grep -q good dist/a'), inputs: ['dist/**'] };

  test('judges what was just built, and the build is not reused once its output is gone or replaced', async () => {
    const docs = { cmd: 'true', inputs: ['docs'] };
    const project = createProject({ gates: { docs, build, unit } }, files);
    await check(project);
    await check(project);
    project.sh('echo bad > src/a');
    expect([await check(project), await check(project)]).toEqual(['block build unit', 'block unit']);
    project.sh('echo good > dist/a');
    await check(project, '--only', 'unit');
    expect(await check(project)).toBe('block docs build unit');
    project.sh('echo good > src/a');
    await check(project);
    project.sh('rm -r dist');
    expect([await check(project), await check(project)]).toEqual(['pass docs build', 'pass']);
  });

  test('has its build run again in another qgate.yaml that covers the change', async () => {
    const inner = { ...files, 'qgate.yaml': JSON.stringify({ gates: { build, unit } }) };
    const inWeb = Object.fromEntries(Object.entries(inner).map(([path, text]) => [`web/${path}`, text]));
    const project = createProject({ gates: { top: 'true' } }, inWeb);
    project.sh('echo bad > web/src/a');
    await check(project, '--since', 'HEAD');
    project.sh('echo good > web/dist/a');
    expect(await check(project, '--since', 'HEAD')).toBe('block web/build web/unit');
  });

  test('runs again after a build after it', async () => {
    const project = createProject({ gates: { unit, build } }, files);
    await check(project);
    project.sh('echo bad > src/a');
    expect(await check(project)).toMatch(/^block .*unit/);
    project.sh('echo good > src/a');
    expect([await check(project), await check(project)]).toEqual([expect.stringMatching(/^pass/), 'pass']);
  });

  const lateBuild = `until test -f "$OUT/read"; do sleep 0.01; done; ${build}`;

  test('runs again after a build beside it, whether it had passed or failed', async () => {
    const reader = { ...unit, cmd: `trap 'touch "$OUT/read"' EXIT; ${unit.cmd}` };
    const gates = { build: lateBuild, unit: reader };
    const project = createProject({ parallel: true, gates }, { ...files, 'src/a': 'bad\n' });
    expect(await check(project)).toBe('block build unit');
    project.sh(`echo good > src/a; rm ${project.out('read')}`);
    expect([await check(project), await check(project)]).toEqual(['pass build unit', 'pass']);
  });

  test('runs after a build beside it, though it had been reused', async () => {
    // A gate that is reused gives no sign. This one has the same inputs, so it starts once those have been read.
    const witness = { cmd: 'touch "$OUT/read"', inputs: unit.inputs, cache: false };
    const project = createProject({ parallel: true, gates: { build: lateBuild, unit, witness } }, files);
    await check(project);
    // The first build wrote the inputs beside the gate, which kept it from being cached.
    await check(project);
    expect(await check(project)).toBe('pass witness');
    project.sh(`echo bad > src/a; rm ${project.out('read')}`);
    expect(await check(project)).toBe('block build unit witness');
  });

  test('runs again after a build that starts beside it just as it has ended', async () => {
    const gates = {
      build: { cmd: `${build}; touch "$OUT/built"`, inputs: ['src', 'vendor'] },
      unit: { ...unit, cmd: `${unit.cmd} && touch "$OUT/passed"` },
    };
    const project = createProject(
      { parallel: true, gates },
      { ...files, '.gitignore': 'dist/\nvendor/\n', 'src/a': 'bad\n' },
    );
    project.sh('git init -q vendor; touch vendor/a');
    // This git is slow to list the build's inputs, and slow again to read the tree once the other gate has passed.
    const slowGit = `#!/bin/sh
      after() { until test -f "$OUT/$1"; do sleep 0.01; done; }
      case "$(pwd) $*" in
        */vendor*ls-files*) after rereading;;
        *status*) if test -f "$OUT/passed"; then touch "$OUT/rereading"; after built; fi;;
      esac
      PATH=\${PATH#*:} exec git "$@"`;
    const bin = temporaryFolder();
    writeFileSync(`${bin}/git`, slowGit, { mode: 0o755 });
    const { reason } = await project.decide(['check'], { env: { PATH: `${bin}:${process.env.PATH}` } });
    expect(reason).toBe('unit exited with code 1');
  });

  test.each([
    [
      'a fixer',
      { build, unit, fmt: { cmd: 'test ! -f todo', onFail: 'autofix', autofixCmd: 'mv todo src/a' } },
    ],
    ['the build itself', { build: `${build}; ! test -f todo || mv todo src/a`, unit }],
  ])('judges the build of what %s wrote', async (_name, gates) => {
    const project = createProject({ gates }, files);
    await check(project);
    project.sh('echo bad > todo');
    expect(await check(project, '--fix')).toMatch(/^block .*unit/);
  });

  test('runs once if it writes among its inputs itself, or if a later gate removes them', async () => {
    const logging = { ...unit, cmd: `${unit.cmd} && echo $$ > dist/log` };
    const project = createProject({ gates: { build, unit: logging, clean: 'rm -r dist' } }, files);
    expect([await check(project), await check(project)]).toEqual([
      'pass build unit clean',
      'pass build unit',
    ]);
    expect(project.ran()).toEqual(['unit', 'unit']);
  });
});

test('a gate with no inputs is not reused once an earlier gate has added a file', async () => {
  const generate = { cmd: 'test ! -f "$OUT/go" || touch new', cache: false };
  const project = createProject({ gates: { generate, unit: 'test ! -f new' } });
  await check(project);
  writeFileSync(project.out('go'), '');
  expect(await check(project)).toBe('block generate unit');
});

test('inputs hold the files behind links, in other repositories and under any name', async () => {
  const outside = temporaryFolder({ file: '', 'folder/deep/a.txt': '', 'base/a.txt': '' });
  // For each gate: its pattern, and the file that is edited, as a format for printf.
  const cases = {
    'linked-file': ['file', `${outside}/file`],
    'linked-folder': ['folder/**/*.txt', `${outside}/folder/deep/a.txt`],
    'linked-base': ['{base,first.txt}/**', `${outside}/base/a.txt`],
    'linked-inside': ['inside', 'shared/a.txt'],
    'ignored-by-inner': ['inner/**', 'inner/built.txt'],
    newline: ['newline/**/*.txt', 'newline/a\\nb/\\nc.txt'],
    return: ['return/**', 'return/a\\rb.txt'],
    'not-utf8': ['bytes/*.txt', 'bytes/\\377.txt'],
    decomposed: ['accent/{caf\u00e9,first}.txt', 'accent/cafe\\314\\201.txt'],
    composed: ['other/{cafe\u0301,first}.txt', 'other/caf\\303\\251.txt'],
    brackets: ['{app/(shop)/[...slug],app/first.txt}', 'app/(shop)/[...slug]/a.txt'],
    emoji: ['emoji/{?,first}.txt', 'emoji/\u{1f600}.txt'],
  };
  const gates = Object.entries(cases).map(([name, [pattern]]) => [name, { cmd: 'true', inputs: [pattern] }]);
  const project = createProject({ gates: Object.fromEntries(gates) }, { 'first.txt': '' });
  const editAll = Object.values(cases)
    .map(([, path]) => `file=$(printf '${path}'); mkdir -p "\${file%/*}"; echo more >> "$file"`)
    .join('\n');
  project.sh(`${editAll}
    for folder in folder inside newline return bytes accent other app emoji; do mkdir -p $folder; touch $folder/first.txt; done
    ln -s ${outside}/file file; ln -s ${outside}/folder folder/link; ln -s ${outside}/base base; ln -s ../shared inside/link
    git add . ':!inner'; git commit -qm more
    git init -q inner; echo built.txt > inner/.gitignore`);
  await check(project);
  expect(await check(project)).toBe('pass');
  project.sh(editAll);
  expect(await check(project)).toBe(`pass ${Object.keys(cases).join(' ')}`);
});

test('the folder of qgate.yaml is no pattern', async () => {
  const config = JSON.stringify({ gates: { unit: { cmd: 'true', inputs: ['*.txt', '../top.txt'] } } });
  const project = createProject(
    {},
    { '{a,b}/qgate.yaml': config, '{a,b}/x.txt': '', 'a/x.txt': '', 'top.txt': '' },
  );
  const isCached = async () =>
    (await project.decide(['check'], { cwd: `${project.path}/{a,b}` })).checks[0].cached;
  expect([await isCached(), await isCached()]).toEqual([false, true]);
  project.write({ '{a,b}/x.txt': 'edited' });
  expect(await isCached()).toBe(false);
});

test('a gate is not cached if its inputs hold a circle of links or a pipe, unless it leaves those out', async () => {
  const gate = (...inputs: string[]) => ({ cmd: 'true', inputs });
  const gates = {
    circle: gate('a'),
    pipe: gate('b'),
    apart: gate('a', 'b', '!*/odd'),
    shallow: gate('*/*.txt'),
  };
  const project = createProject({ gates }, { 'a/x.txt': '', 'b/x.txt': '' });
  project.sh('ln -s .. a/odd; mkfifo b/odd; ln -s nowhere a/gone.txt');
  await check(project);
  expect(await check(project)).toBe('pass circle pipe');
});

test('a stop sees an edit to an ignored input or .env file, and to no other ignored file', async () => {
  const gates = {
    unit: { cmd: counted('unit', '! grep -s bug ../data/a .env'), cwd: 'web', inputs: ['data'] },
  };
  const files = { '.gitignore': 'data\n.env\nlog\n', 'data/a': '', 'web/.env': '', 'web/a': '' };
  const project = await createHookedProject({ gates }, files);
  await project.prompt();
  project.sh('echo x > log; touch data/a web/.env; mkdir data/__pycache__; touch data/__pycache__/a.pyc');
  expect([await project.stop(), project.ran()]).toEqual([{}, []]);
  for (const file of ['data/a', 'web/.env']) {
    project.write({ [file]: 'bug' });
    expect(await project.stop(), file).toMatchObject({ decision: 'block' });
    project.write({ [file]: 'fixed' });
    expect(await project.stop(), file).toEqual({});
  }
  expect(await project.outcomes()).toEqual(['block', 'pass', 'block', 'pass']);
});

test('a stop sees an input behind a link, in an untracked folder or in another repository', async () => {
  const outside = temporaryFolder({ 'tracked/a': '', untracked: '' });
  const gates = { unit: { cmd: counted('unit'), inputs: ['src'], cache: false } };
  const project = await createHookedProject({ gates }, { '.gitignore': '*.gen\n', 'src/a': '' });
  project.sh(`cd src; ln -s ${outside}/tracked .; git add .; git commit -qm link; ln -s ${outside}/untracked .
    mkdir -p new/deep; touch new/a; git init -q inner; echo '*.out' > inner/.gitignore`);
  await project.prompt();
  for (const [runs, file] of ['tracked/a', 'untracked', 'new/deep/a.gen', 'inner/a.out'].entries()) {
    project.sh(`echo edited > src/${file}`);
    await project.stop();
    expect(project.ran(), file).toHaveLength(runs + 1);
  }
});

describe('an ignored .env file', () => {
  test('counts for the cache at the top and in the folder of the gate, and its values are not stored', async () => {
    const gates = { top: 'true', web: { cmd: 'true', cwd: 'web', inputs: ['web/a'] } };
    const project = await createHookedProject({ gates }, { '.gitignore': '.env*\n', 'web/a': '' });
    const outside = temporaryFolder({ secrets: 'KEY=one' });
    await check(project);
    for (const [edit, expected] of [
      ['echo KEY=hunter2 > .env', 'pass top web'],
      [`ln -s ${outside}/secrets web/.env.local`, 'pass web'],
      [`echo KEY=hunter2 > ${outside}/secrets`, 'pass web'],
      ['mkdir .env.d; touch .env.d/a .env; mkfifo .env.pipe', 'pass'],
    ]) {
      project.sh(edit);
      expect(await check(project), edit).toBe(expected);
    }
    await project.prompt();
    const home = process.env.QGATE_HOME;
    const stores = readdirSync(home).filter((name) => name.startsWith('store.db'));
    const stored = stores.map((name) => readFileSync(`${home}/${name}`, 'latin1')).join('');
    expect([stored.includes(project.path), stored.includes('hunter2')]).toEqual([true, false]);
  });

  test('does not make a fresh worktree, which lacks it, look changed', async () => {
    const project = await createHookedProject(
      { gates: { unit: counted('unit') } },
      { '.gitignore': '.env', '.env': '' },
    );
    const cwd = `${temporaryFolder()}/linked`;
    await project.prompt();
    project.git('worktree', 'add', '-q', cwd);
    expect([await project.stop('Done.', { cwd }), project.ran()]).toEqual([{}, []]);
  });

  test('that has changed makes a run measure its base again', async () => {
    const files = { ...suiteFiles('a pass'), '.gitignore': '.env', '.env': 'A=1' };
    const project = createProject({ gates: { unit: counted('unit', SUITE) } }, files);
    const countRuns = async () => {
      const before = project.ran().length;
      await project.decide(['run', '-m', 'Task', '--', 'sh', '-c', 'echo more >> notes']);
      return project.ran().length - before;
    };
    expect([await countRuns(), await countRuns()]).toEqual([2, 1]);
    project.write({ '.env': 'A=2' });
    expect(await countRuns()).toBe(2);
  });
});
