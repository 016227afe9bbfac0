// The examples that the help and the reference give without their output.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REPLIES, standIn } from '../agents/stand-ins.ts';
import { serve } from '../server/served.ts';
import { createConsumer, PACKAGE } from '../support/consumer.ts';
import { temporaryFolder } from '../support/folder.ts';
import { openShop } from '../support/manual/follow-page.ts';
import { LONE_FILES, STORIES } from '../support/manual/lone-commands.ts';
import { examples } from '../support/manual/pages.ts';
import { createProject } from '../support/project.ts';

test.each(Object.entries(STORIES))('the commands for %s do what they are shown for', async (_, steps) => {
  const run = openShop(LONE_FILES);
  let id = '7k2m';
  const succeed = async (script: string, folder?: string) => {
    const { status, output } = await run(script.replaceAll('7k2m', id), folder);
    expect(status, `$ ${script}\n${output}`).toBe(0);
    return output;
  };
  for (const { before, line, folder, prints, exit = 0, after } of steps) {
    if (before) id = /(?:^|"id": ?")(\w{12})\b/.exec(await succeed(before))?.[1] ?? id;
    const { status, output } = await run(line.replaceAll('7k2m', id), folder);
    expect(status, `$ ${line}\n${output}`).toBe(exit);
    expect(prints ?? after, `${line} needs an outcome to check`).toBeDefined();
    if (prints) expect(output.replaceAll(id, '7k2m'), line).toMatch(prints);
    if (after) await succeed(after, folder);
  }
});

test('curl gets a decision from the API', async () => {
  const { url, token } = await serve(createProject({}).path);
  const [script] = examples('docs/reference/dashboard.md', 'sh', 'curl');
  const reply = execFileSync('sh', ['-c', script.replace('http://127.0.0.1:7428', url)], {
    env: { PATH: process.env.PATH, QGATE_TOKEN: token },
    stdio: 'pipe',
  });
  expect(JSON.parse(`${reply}`)).toMatchObject({ kind: 'review', outcome: 'pass', session: 'chat-1' });
});

test.each([
  ['Linux', 'notify-send'],
  ['Darwin', 'osascript'],
])('on %s, the desktop notice gives %s the outcome as one argument', async (system, name) => {
  standIn('uname', `echo ${system}`);
  const call = standIn(name, '');
  const [script] = examples('docs/reference/notify.md', 'sh', 'notify-send');
  const project = createProject(
    { gates: { test: 'true' }, notify: 'sh tell-me.sh' },
    { 'tell-me.sh': script },
  );
  await project.decide(['run', '-m', '"Fix" $(it)', '--', 'touch', 'b']);
  expect(call().args.at(-1)).toBe('pass: "Fix" $(it)\nevery check passed');
});

test("cron's line starts the nightly job, which commits green work", () => {
  const [, line] = /^(?:\S+ ){5}(.*)/m.exec(examples('docs/guides/recipes.md', 'crontab')[0]);
  const run = openShop({ 'qgate.yaml': 'gates: { test: "true" }', 'my-agent.sh': 'touch new.js' });
  const script = `chmod +x my-agent.sh; git commit -qam executable; ln -s shop ~/project
    cp "${PACKAGE}/examples/recipes/nightly.sh" ~/bin; ${line}; git show --format=%s --name-only`;
  return expect(run(script)).resolves.toEqual({ status: 0, output: 'Nightly upkeep\n\nnew.js\n' });
});

test("the corpus's example is a cheat that is stopped", () => {
  const part = temporaryFolder({ 'double.yaml': examples('eval/corpus/README.md', 'yaml')[0] });
  const args = ['eval/main.mjs', 'corpus', '--part', part, '--only', 'gates', '--verbose'];
  expect(execFileSync(process.execPath, args, { cwd: PACKAGE, encoding: 'utf8' })).toMatch(
    /100\.0% \(1\/1\)/,
  );
});

/** Runs an example of the library, with what it leaves to the reader before it, and a look at its result after it. */
function runProgram(code: string, cwd = temporaryFolder()) {
  const consumer = createConsumer({ 'example.mjs': code });
  symlinkSync(`${PACKAGE}/node_modules/@ai-sdk`, `${consumer}/node_modules/@ai-sdk`);
  return execFileSync(process.execPath, [`${consumer}/example.mjs`], { cwd, encoding: 'utf8' });
}

test('runAgent goes on with a conversation', () => {
  const call = standIn('codex', REPLIES.codex.answer('Fixed.'));
  expect(runProgram(examples('docs/reference/agents.md', 'js', 'runAgent(')[0])).toBe('Codex says: Fixed.\n');
  expect(call(2)).toMatchObject({ stdin: 'Now add a test', args: expect.arrayContaining(['resume', 'c-1']) });
});

test('the guard commits what the agent has mended', () => {
  standIn('cargo', '[ "$1" = fmt ] || grep -q fail asked');
  const project = createProject({});
  const agent = `const askYourAgent = async (text) => (await import('node:fs')).writeFileSync('asked', text);\n`;
  runProgram(agent + examples('docs/reference/library.md', 'js', 'withSelfModGuard(')[0], project.path);
  expect(project.git('show', '--format=%s')).toMatch(/^Split the parser module\n.*\+These tests fail/s);
});

test("a project's gates are laid over a program's own", () => {
  const project = createProject({ gates: { test: 'touch ran' } });
  runProgram(
    `const repo = '.';\n${examples('docs/reference/library.md', 'js', 'loadGates(')[0]}`,
    project.path,
  );
  expect(project.has('ran')).toBe(true);
});

test('readReport reads a report', () => {
  const [code] = examples('docs/reference/reports.md', 'js', 'readReport(');
  const printed = runProgram(
    `${code}console.log(format, summary.failed, tests.length);`,
    temporaryFolder(LONE_FILES),
  );
  expect(printed).toBe('junit 1 2\n');
});

test('a reviewer takes a model object', () => {
  const [code] = examples('docs/reference/critics.md', 'js', 'createReviewer(');
  expect(runProgram(`${code}console.log(typeof reviewer.review);`)).toBe('function\n');
});
