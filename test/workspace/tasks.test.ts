import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTasks } from '../../src/cli/read-tasks.ts';
import { temporaryFolder } from '../support/folder.ts';
import { waitForExit, waitForLine } from '../support/processes.ts';
import { createProject } from '../support/project.ts';

const GATES = { gates: { test: '! grep bug a.txt' } };
/** It runs the task that it reads as a script. */
const AGENT = [
  '--',
  'sh',
  '-ec',
  'test "$(cat)" = "$QGATE_TASK"; echo "$QGATE_TASK" >> "$OUT/ran"; eval "$QGATE_TASK"',
];

const fileOf = (content) => join(temporaryFolder({ 'tasks.md': content }), 'tasks.md');
const night = (file, ...flags) => ['run', '--tasks', file, ...flags, ...AGENT];
const decisionsIn = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const textsOf = async (path) => (await readTasks(path)).tasks.map(({ text }) => text);

test.each([
  [
    'lines',
    '\uFEFF# Tonight\r\n\r\n Fix a \r\n*Fix* b\r\nFix a\r\n3.5 is out',
    ['Fix a', '*Fix* b', '3.5 is out'],
  ],
  [
    'checkboxes',
    '- [\u00a0] a\n- [x] b\n  more of b\n* [X] c\n- [ ]\n[ ] d\n- [x](y) e',
    ['a', 'd', '[x](y) e'],
  ],
  ['numbers', ' 9. a\n10) b\n\n---\n<!-- off:\n11. c\n-->\n## More\n+\td', ['a', 'b', 'd']],
  ['an underlined heading', 'Tonight\n=======\n\nFix a', ['Fix a']],
  ['continuation lines', '1. a\r   b\r\r   - c\r     # d\r2. e\r\tf', ['a\nb\n\n- c\n  # d', 'e\nf']],
])('a task file may hold %s', async (_form, content, tasks) => {
  expect(await textsOf(fileOf(content))).toEqual(tasks);
});

test('a folder holds a task a file, and what is left out is named', async () => {
  const files = {
    '10.md': '# b\r\n- c\r\n',
    '9.txt': 'a',
    '9.txt~': 'x',
    '.hidden': 'x',
    'in/1': 'x',
    z: 'a',
  };
  const folder = temporaryFolder(files);
  expect(await readTasks(folder)).toMatchObject({
    tasks: [
      { name: '9', text: 'a' },
      { name: '10', text: '# b\n- c' },
    ],
    remarks: [expect.stringContaining(`${folder}/z`)],
  });
});

test.each([
  ['tasks.md:2: this line is outside', '- a\nb'],
  ['tasks.md:3: this line is outside', '- a\n# - b\n  more of b'],
  ['There is no task', '# nothing\n'],
  ['ticked as done', '- [x] a'],
  ['not UTF-8', Buffer.from('\uFEFFa', 'utf16le')],
  ['is not text', Buffer.from('a', 'utf16le')],
  ['at most 100 KB', 'a'.repeat(200_000)],
  ['more than 1000 tasks', Array.from({ length: 1001 }, (_, index) => index).join('\n')],
])('a task file is refused with "%s"', async (message, content) => {
  await expect(readTasks(fileOf(content))).rejects.toThrow(message);
});

test('tasks run side by side from one commit, and each gets its own ending', async () => {
  const project = createProject(GATES, {
    'a.txt': 'one\n',
    'a.test.js': "test('a', () => expect(1).toBe(1));\n",
  });
  const file = fileOf(`
- touch b; echo wrote it
  until test -f "$OUT/second"; do sleep 0.02; done
- touch "$OUT/second"; echo bug > a.txt
- rm a.test.js
- rm  a.test.js
- test ! -f b; echo Which "parser?"`);
  const { status, stdout, stderr } = await project.qgate(night(file, '--jobs', '2'));
  expect(status, stderr).toBe(1);
  expect(stdout).toMatch(/^touch b.* pass +qgate\/touch-b-\S+ +every check passed +[\d.]+m?s$/m);
  expect(stdout).toMatch(/ block +attempt \w+ +test exited with code 1 /);
  expect(stdout).toContain('> Which parser?');
  expect(stdout).toContain('5 tasks: 1 pass, 2 approval, 1 block, 1 unverified.');
  expect(readFileSync(/pass.*\n.*output is in (.*)/.exec(stderr)[1], 'utf8')).toBe('wrote it\n');
  expect((await project.qgate(['approvals', '--json'])).stdout.match(/"pending"/g)).toHaveLength(2);
  expect(readFileSync(`${process.env.QGATE_HOME}/audit_wal.jsonl`, 'utf8')).not.toContain('Which parser');
});

test('a resumed night asks only for the answers that are still missing', async () => {
  const check = "test('a', () => expect(1).toBe(1));\n";
  const project = createProject(GATES, { 'a.test.js': check, 'b.test.js': check, 'c.test.js': check });
  const file = fileOf('rm a.test.js\nrm b.test.js\nrm c.test.js');
  const [approved, rejected, open] = decisionsIn(await project.qgate(night(file, '--json')));
  await project.qgate(['approve', approved.id]);
  await project.qgate(['reject', rejected.id]);

  const { stdout } = await project.qgate(night(file, '--resume'));
  expect(stdout.match(/It (is parked|has since).*/g)).toEqual([
    'It has since been approved.',
    'It has since been rejected.',
    `It is parked for you: qgate approve ${open.id}, or qgate reject ${open.id}`,
  ]);
});

test('an interrupted or killed night leaves no process, and is resumed where it was', async () => {
  const project = createProject(GATES);
  const slow = 'touch c; test -f "$OUT/go" || { echo $$ > "$OUT/$SIGNAL"; exec sleep 600; }';
  const file = fileOf(`touch b\n${slow}`);
  for (const SIGNAL of ['SIGINT', 'SIGKILL']) {
    const { child, finished } = project.start(night(file, '--resume'), { env: { SIGNAL } });
    const agent = await waitForLine(project.out(SIGNAL));
    if (SIGNAL === 'SIGINT')
      expect((await project.qgate(night(file))).stderr).toContain('is working through');
    child.kill(SIGNAL);
    expect((await finished).signal).toBe(SIGNAL);
    await waitForExit(agent);
  }
  writeFileSync(project.out('go'), '');
  const resumed = await project.qgate(night(file, '--resume', '--json'));
  expect([resumed.status, ...decisionsIn(resumed).map(({ outcome }) => outcome)]).toEqual([
    0,
    'pass',
    'pass',
  ]);
  expect(project.ran()).toEqual(['touch b', slow, slow, slow]);
  expect((await project.qgate(['approvals', '--json'])).json()).toEqual([]);
  expect(project.git('for-each-ref', 'refs/qgate/attempts').split('\n')).toHaveLength(2);
});

test('failures in a row stop the night, and are tried again after the rest', async () => {
  const project = createProject(GATES);
  const file = fileOf('exit 1\nexit 2\nexit 3\ntouch b');
  const stopped = await project.qgate(night(file));
  expect([stopped.status, stopped.stderr]).toEqual([1, expect.stringContaining('failed 3 times in a row')]);
  expect(stopped.stdout).toMatch(/^touch b +not started$/m);

  const late = await project.qgate(night(file, '--resume', '--stop-after', '1ms'));
  expect([late.status, late.stderr]).toEqual([4, expect.stringContaining('4 tasks not started')]);
  writeFileSync(file, 'exit 2\ntouch b');
  await project.qgate(night(file, '--resume'));
  expect(project.ran()).toEqual(['exit 1', 'exit 2', 'exit 3', 'touch b', 'exit 2']);
});

test('a failed setup stops the night with one message, and no agent is started', async () => {
  const project = createProject({ ...GATES, workspace: { setup: 'false' } });
  const { status, stderr } = await project.qgate(night(fileOf('a\nb\nc'), '--jobs', '2'));
  expect([status, stderr.match(/workspace.setup exited/g).length, project.ran()]).toEqual([2, 1, []]);
  expect(stderr).not.toContain('[3/3]');
  expect((await project.qgate(night(fileOf('a'), '--jobs', '9'))).stderr).toContain('up to 8');
});

test('an agent program gets the task as its prompt, and is quoted if it changed nothing', async () => {
  const answer = JSON.stringify({ type: 'result', result: 'Which one?', session_id: 's', is_error: false });
  const bin = temporaryFolder({ claude: `#!/bin/sh\n{ cat; echo; } >> "$OUT/ran"; echo '${answer}'` });
  chmodSync(join(bin, 'claude'), 0o755);
  const project = createProject(GATES);
  const options = { env: { PATH: `${bin}:${process.env.PATH}` }, input: 'Fix it\n' };
  for (const task of [
    ['--tasks', '-'],
    ['--worktree', 'Fix it'],
  ])
    expect(await project.decide(['run', '--agent', 'claude', ...task], options)).toMatchObject({
      exit: 4,
      notes: expect.arrayContaining(["The agent's last message:\n> Which one?"]),
    });
  expect(project.ran()).toEqual(['Fix it', 'Fix it']);
});

test('a resumed run tries again the agent failures in a row that ended the list', async () => {
  const project = createProject(GATES);
  const tasks = ['touch a', 'test -f "$OUT/up"; touch b', 'test -f "$OUT/up"; touch c'];
  const file = fileOf(tasks.join('\n'));
  await project.qgate(night(file));
  project.sh(`touch ${project.out('up')}`);
  expect((await project.qgate(night(file, '--resume'))).status).toBe(0);
  expect(project.ran()).toEqual([...tasks, ...tasks.slice(1)]);
});
