import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../support/project.ts';
import { SUITE, suiteFiles } from '../support/suite.ts';

const OUTPUT = '::warning::one\n  ::add-mask::two\nthree ##[error]100%\n```\n<b>four</b>';
const commandsIn = (text) => text.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
const inActions = (summary) => ({ env: { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary } });

test("in Actions a gate's output stays text in the log, the annotations, the JSON and the summary", async () => {
  const project = createProject({ gates: { test: { cmd: 'cat output; false' } } }, { output: OUTPUT });
  const options = inActions(project.out('summary'));

  const plain = await project.qgate(['check'], options);
  expect(commandsIn(plain.stdout)).toEqual([]);
  expect(readFileSync(project.out('summary'), 'utf8')).toMatch(
    /^### qgate: block\n\n````text\n✗ test .*│ ```\n {2}│ <b>four<\/b>\n.*\n````\n$/s,
  );

  const { stdout, stderr, status, json } = await project.qgate(['check', '--json'], options);
  expect([status, json().checks[0].output, commandsIn(stdout)]).toEqual([1, OUTPUT, []]);
  expect(commandsIn(stderr)).toEqual([
    `::error title=qgate%3A block::${json().reason}`,
    `::error title=test::${json().checks[0].reason}%0A: :warning::one%0A  : :add-mask::two%0Athree ## [error]100%25%0A\`\`\`%0A<b>four</b>`,
  ]);
});

test('a failing test is annotated at its line, and a summary that cannot be written changes no outcome', async () => {
  const project = createProject({ gates: { test: { cmd: SUITE } } }, suiteFiles('adds pass'));
  project.write({ 'breaks-adds': '' });
  const { status, stderr } = await project.qgate(
    ['check', '--since', 'HEAD'],
    inActions(project.out('no/file')),
  );
  expect(status).toBe(1);
  expect(commandsIn(stderr)[1]).toMatch(/^::error title=test,file=test\/cases.txt,line=7::.*adds is wrong$/);
  expect(stderr).toContain('the job summary was not written');
  expect(commandsIn((await project.qgate(['check'])).stderr)).toEqual([]);
});

test("every failure is annotated, with its path from the top whatever the gate's folder", async () => {
  const failed = (attributes) => `<testcase ${attributes}><failure message="wrong"/></testcase>`;
  const project = createProject(
    {
      gates: {
        test: { cmd: 'cp report.xml $QGATE_REPORT; false', cwd: 'web' },
        lint: { cmd: 'cat output; echo "$PWD/a.js:5: absolute"; false', cwd: 'web' },
      },
    },
    {
      'web/a.js': '',
      'web/my file.js': '',
      'web/output': 'a.js:1:2: plain\nmy file.js:3: spaced\n12:30:45: gave up\n',
      'web/report.xml': `<testsuite>${[
        'name="placed" file="a.js" line="1"',
        'name="spaced" file="my file.js" line="2"',
        'name="lineless" file="a.js"',
        'name="nowhere"',
      ]
        .map(failed)
        .join('')}</testsuite>`,
    },
  );
  const { stderr } = await project.qgate(['check'], inActions(project.out('summary')));
  expect(commandsIn(stderr).slice(1)).toEqual([
    '::error title=test,file=web/a.js,line=1::placed: wrong',
    '::error title=test,file=web/my file.js,line=2::spaced: wrong',
    '::error title=test,file=web/a.js::lineless: wrong',
    '::error title=test::nowhere: wrong',
    '::error title=lint,file=web/a.js,line=1::plain',
    '::error title=lint,file=web/my file.js,line=3::spaced',
    '::error title=lint,file=web/a.js,line=5::absolute',
    expect.stringMatching(/^::error title=lint::exited with code 1%0A.*gave up/),
  ]);
  expect(readFileSync(`${process.env.QGATE_HOME}/audit_wal.jsonl`, 'utf8')).not.toMatch(/wrong|spaced/);
  expect((await project.qgate(['log', '--json'])).stdout).not.toContain('"failures"');
});
