import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/parse-config.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createProject } from '../support/project.ts';
import { REPLIES, standIn } from './stand-ins.ts';

const gates = { test: { cmd: 'grep -q 2 a.txt', onFail: 'resume-fix' } };
const EDIT = `echo $CALL > a.txt; ${REPLIES.claude.answer('Done.')}`;
const parse = (...texts: string[]) => parseConfig(texts.map((text) => ({ path: 'qgate.yaml', text })));

test('the agent that got the task fixes it, in the same conversation and folder', async () => {
  const call = standIn('claude', `cd ..; ${EDIT}`);
  const config = { gates, agent: { cli: 'codex', args: ['--oss'] } };
  const project = createProject(config, { 'a.txt': '0\n', 'sub/b.txt': '' });
  const cwd = `${project.path}/sub`;

  const decision = (await project.qgate(['run', '--agent', 'claude', 'Count up', '--json'], { cwd })).json();

  expect([decision.outcome, project.git('log', '-1', '--format=%s')]).toEqual(['pass', 'Count up']);
  expect(call(1)).toMatchObject({ cwd, stdin: 'Count up', marker: decision.id });
  expect(call(2)).toMatchObject({ cwd, args: [...call(1).args, '--resume=c-1'] });
  expect(call(1).args).not.toContain('--oss');
});

test('a missing program, or a task in pieces, is refused before anything starts', async () => {
  const project = createProject({ gates });
  const PATH = temporaryFolder();
  symlinkSync(execFileSync('sh', ['-c', 'command -v git']).toString().trim(), `${PATH}/git`);
  const run = (...task: string[]) => project.qgate(['run', '--agent', 'codex', ...task], { env: { PATH } });

  expect(await Promise.all([run('Go'), run('Go', 'on')])).toMatchObject([
    { status: 2, stderr: expect.stringContaining('The agent codex was not found on the PATH') },
    { status: 2, stderr: expect.stringContaining('Give the task as one argument') },
  ]);
});

test.each([
  ['agent: cluade', 'Did you mean claude?'],
  ['agent: { args: [-x] }', 'agent.cli is missing'],
  ['agent: { cli: claude, cmd: x }', 'agent.cmd must be left out'],
  ['review: { model: { provider: anthropic } }', 'review.model.name is missing'],
  ['review: { model: { provider: codex, apiKeyEnv: KEY } }', 'apiKeyEnv must be left out'],
])('%s is refused', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("one program's settings are not passed on to another", () => {
  const home = 'agent: { cli: claude, args: [-x] }\nreview: { model: { provider: anthropic, name: big } }';
  const { agent, review } = parse(home, 'agent: { cli: codex }\nreview: { model: { provider: codex } }');
  expect([agent, review.model]).toEqual([{ cli: 'codex' }, { provider: 'codex' }]);
  expect(parse('agent: gemini').agent).toEqual({ cli: 'gemini' });
});
