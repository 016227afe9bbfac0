import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../support/project.ts';
import { cases, SUITE, suiteFiles } from '../support/suite.ts';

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
  project.write(cases('adds fail'));
  const { status, stderr } = await project.qgate(
    ['check', '--since', 'HEAD'],
    inActions(project.out('no/file')),
  );
  expect(status).toBe(1);
  expect(commandsIn(stderr)[1]).toMatch(/^::error title=test,file=test\/cases.txt,line=7::.*adds is wrong$/);
  expect(stderr).toContain('the job summary was not written');
  expect(commandsIn((await project.qgate(['check'])).stderr)).toEqual([]);
});
