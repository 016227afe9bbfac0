import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';

const print = (...events: object[]) => events.map((event) => `echo '${JSON.stringify(event)}'`).join('\n');

/** How each program reports an answer and an API error, cut down from what the real ones print. */
export const REPLIES = {
  claude: {
    answer: (result: string) => print({ type: 'result', is_error: false, result, session_id: 'c-1' }),
    error: print({ type: 'result', subtype: 'success', is_error: true, result: 'Overloaded' }),
  },
  codex: {
    answer: (text: string) =>
      print(
        { type: 'thread.started', thread_id: 'c-1' },
        { type: 'item.completed', item: { type: 'error', message: 'Only a warning' } },
        { type: 'item.completed', item: { type: 'agent_message', text: 'Let me look.' } },
        { type: 'item.completed', item: { type: 'agent_message', text } },
        { type: 'turn.completed' },
      ),
    error: print({ type: 'turn.failed', error: { message: 'Overloaded' } }),
  },
  gemini: {
    answer: (text: string) =>
      print(
        { type: 'init', session_id: 'c-1' },
        { type: 'message', role: 'assistant', content: 'Let me look.' },
        { type: 'tool_use', tool_name: 'read_file' },
        ...[text.slice(0, 2), text.slice(2)].map((content) => ({
          type: 'message',
          role: 'assistant',
          content,
        })),
        { type: 'result', status: 'success' },
      ),
    error: print({ type: 'result', status: 'error', error: { message: 'Overloaded' } }),
  },
  copilot: {
    answer: (content: string) =>
      print(
        { type: 'session.error', data: { message: 'Only a warning' } },
        { type: 'assistant.message', data: { content } },
        { type: 'assistant.message', agentId: 'a', data: { content: 'The report of a subagent.' } },
        { type: 'result', sessionId: 'c-1', exitCode: 0 },
      ),
    error: print({ type: 'session.error', data: { message: 'Overloaded' } }, { type: 'result', exitCode: 1 }),
  },
  qwen: {
    answer: (result: string) => print({ type: 'result', is_error: false, result, session_id: 'c-1' }),
    error: print({
      type: 'result',
      subtype: 'error_during_execution',
      is_error: true,
      error: { message: 'Overloaded' },
    }),
  },
  opencode: {
    answer: (text: string) =>
      print(
        { type: 'text', sessionID: 'c-1', part: { text: 'Let me look.' } },
        { type: 'step_finish', sessionID: 'c-1', part: { reason: 'tool-calls' } },
        { type: 'text', sessionID: 'c-1', part: { text } },
        { type: 'step_finish', sessionID: 'c-1', part: { reason: 'stop' } },
      ),
    error: print({ type: 'error', error: { name: 'APIError', data: { message: 'Overloaded' } } }),
  },
  hermes: {
    answer: (content: string) =>
      `if [ "$1" = sessions ]; then ${print({ messages: [{ role: 'assistant', content }] })}
      else echo 'review diff'; echo '${content}'; echo 'session_id: c-1' >&2; fi`,
    error: "echo 'review diff'; echo Overloaded; echo 'session_id: c-1' >&2; exit 1",
  },
};

/** Puts a shell script on the PATH in a program's place. It knows which call this is from `$CALL`. */
export function standIn(name: string, script: string) {
  const folder = temporaryFolder({
    [name]: `#!/bin/sh
CALL=1; while [ -e "$0.$CALL" ]; do CALL=$((CALL + 1)); done
[ "$1" = sessions ] || printf '%s\\0' "$PWD" "$QGATE_AGENT" "$(cat)" "$@" > "$0.$CALL"
${script}`,
  });
  chmodSync(`${folder}/${name}`, 0o755);
  usePath(`${folder}:${process.env.PATH}`);
  return (call = 1) => {
    const record = `${folder}/${name}.${call}`;
    if (!existsSync(record)) return null;
    const [cwd, marker, stdin, ...args] = readFileSync(record, 'utf8').split('\0').slice(0, -1);
    return { cwd, marker, stdin, args };
  };
}

export function usePath(path: string) {
  vi.stubEnv('PATH', path);
  onTestFinished(() => void vi.unstubAllEnvs());
}
