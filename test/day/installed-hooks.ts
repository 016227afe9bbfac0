import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { counted, createProject } from '../support/project.ts';

const FILES = {
  claude: ['.claude/settings.json', '.claude/settings.local.json'],
  codex: ['.codex/hooks.json', '~/.codex/hooks.json'],
  gemini: ['.gemini/settings.json'],
  copilot: ['.github/hooks/qgate.json', '~/.copilot/hooks/qgate.json'],
  qwen: ['.qwen/settings.json'],
  cursor: ['.cursor/hooks.json'],
};

export const BLOCK = { decision: 'block', reason: expect.any(String) };

export function commandsIn(file: string, event: string): string[] {
  const items = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')).hooks?.[event] ?? []) : [];
  return items.flatMap((item) => item.hooks ?? item).map(({ command }) => command);
}

/** Runs a hook's command in a shell, as a host does. */
export async function runCommand(command: string, payload: object, { cwd = '/', env = {} }) {
  const child = spawn('/bin/sh', ['-c', command], { cwd, env: { ...process.env, ...env } });
  child.stdin.end(JSON.stringify(payload));
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { status, stdout, stderr };
}

/** A project after a plain `init`, whose gate fails while there is a file called `bug`. */
export async function createInstalledProject(host: keyof typeof FILES, gate = {}) {
  const project = createProject({ gates: { test: { cmd: counted('test', 'test ! -e bug'), ...gate } } });
  const init = await project.qgate(['init', '--host', host]);
  const files = FILES[host].map((file) =>
    file.replace(/^~/, `${process.env.HOME}`).replace(/^\./, `${project.path}/.`),
  );

  /** A session whose events run the installed commands side by side, and give their replies in one object. */
  const session = (id: string, { folder = project.path, settings = files } = {}) => {
    const send = async (event: string, fields: Record<string, unknown> = {}) => {
      const payload = { session_id: id, cwd: folder, hook_event_name: event, ...fields };
      const place = { cwd: `${payload.cwd}`, env: { OUT: project.out(''), CLAUDE_PROJECT_DIR: folder } };
      const commands = settings.flatMap((file) => commandsIn(file, event));
      const results = await Promise.all(commands.map((command) => runCommand(command, payload, place)));
      expect(results.filter(({ status }) => status !== 0)).toEqual([]);
      return Object.assign({}, ...results.map(({ stdout }) => JSON.parse(stdout || '{}')));
    };
    const isGemini = host === 'gemini';
    return {
      send,
      prompt: (prompt = 'Thanks!') => send(isGemini ? 'BeforeAgent' : 'UserPromptSubmit', { prompt }),
      tool: (tool_name: string, tool_input = {}, fields = {}) =>
        send(isGemini ? 'BeforeTool' : 'PreToolUse', { ...fields, tool_name, tool_input }),
      stop: (fields = {}) =>
        isGemini
          ? send('AfterAgent', { prompt_response: 'Done.', ...fields })
          : send('Stop', { last_assistant_message: 'Done.', ...fields }),
    };
  };
  const outcomes = async () =>
    (await project.qgate(['log', '--all', '--json']))
      .json()
      .map(({ outcome }) => outcome)
      .reverse();
  const complaints = async () =>
    (await project.decide(['doctor'])).diagnoses
      .filter(({ subject, status }) => subject === host && status !== 'ok')
      .map(({ finding }) => finding);
  return { ...project, init, files, session, outcomes, complaints };
}
