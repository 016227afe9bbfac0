import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ModelSettings, Usage } from '../../src/models/completion.ts';
import { cleanUp } from './clean-up.ts';

export interface ModelRequest {
  critic: string;
  round: 1 | 2;
  system: string;
  prompt: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

export type ModelReply =
  | { score: number; issues?: { severity: string; message: string; quote?: string; fix?: string }[] }
  /** With `usage: null`, none is reported. */
  | { text: string; isCutOff?: boolean; usage?: Usage | null }
  | { status: number; headers?: Record<string, string>; body?: unknown }
  | 'hang'
  | 'disconnect';

export type ModelScript = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

/** What a reply is said to have used, unless the script says otherwise. */
export const USAGE: Usage = { inputTokens: 1000, outputTokens: 100 };

/**
 * A scripted model on loopback that speaks both wire formats, and is closed with the test.
 *
 * @example
 * const { model, requests } = await startModelServer(({ critic }) => ({ score: critic === 'reasoning' ? 40 : 90 }));
 */
export async function startModelServer(script: ModelScript) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const path = incoming.url ?? '';
    const body = (await json(incoming)) as WireRequest;
    const request = { ...readMessages(body), path, headers: incoming.headers, body };
    requests.push(request);
    const reply = await script(request);
    if (reply === 'hang') return;
    if (reply === 'disconnect') return void response.destroy();
    const sent = 'status' in reply ? reply : { status: 200, headers: {}, body: toWire(reply, path) };
    const content = sent.body ?? { type: 'error', error: { type: 'api_error', message: 'Scripted failure' } };
    response.writeHead(sent.status, { 'content-type': 'application/json', ...sent.headers });
    response.end(typeof content === 'string' ? content : JSON.stringify(content));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  cleanUp(close);
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = { provider: 'openai-compatible', baseUrl, name: 'scripted' } satisfies ModelSettings;
  return { baseUrl, model, requests, close };
}

type Content = string | { text: string }[];
type WireRequest = { system?: Content; messages: { role: string; content: Content }[] };

function readMessages(body: WireRequest) {
  const textOf = (content: Content = '') =>
    typeof content === 'string' ? content : content.map(({ text }) => text).join('');
  const from = (role: string) => body.messages.find((message) => message.role === role)?.content;
  const system = textOf(body.system ?? from('system'));
  return {
    critic: /^You are the "(.*?)" critic/.exec(system)?.[1] ?? '',
    round: system.includes('This is the second round.') ? (2 as const) : (1 as const),
    system,
    prompt: textOf(from('user')),
  };
}

function toWire(reply: Extract<ModelReply, { score: number } | { text: string }>, path: string) {
  const {
    text,
    isCutOff = false,
    usage = USAGE,
  } = 'score' in reply ? { text: JSON.stringify({ score: reply.score, issues: reply.issues ?? [] }) } : reply;
  if (path.includes('/messages')) {
    return {
      type: 'message',
      role: 'assistant',
      content: [{ type: 'text', text }],
      stop_reason: isCutOff ? 'max_tokens' : 'end_turn',
      usage: { input_tokens: usage?.inputTokens ?? 0, output_tokens: usage?.outputTokens ?? 0 },
    };
  }
  return {
    object: 'chat.completion',
    choices: [
      {
        index: 0,
        message: { role: 'assistant', content: text },
        finish_reason: isCutOff ? 'length' : 'stop',
      },
    ],
    usage: usage && { prompt_tokens: usage.inputTokens, completion_tokens: usage.outputTokens },
  };
}
