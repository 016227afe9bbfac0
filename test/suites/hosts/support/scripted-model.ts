import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** One reply of the model: an answer, a call of one of the host's tools, or a refusal by the API. */
export type Step = { say: string } | ToolCall | { status: number };
export type ToolCall = {
  tool: string;
  input: object;
  namespace?: string /** A call that the same reply makes first. */;
  after?: ToolCall;
};

/** A step may be a function, which holds the reply back until it has done. */
type Script = (Step | (() => Promise<Step>))[];

/** How one API streams a reply. */
export interface Wire {
  route: RegExp;
  /** The data of each server-sent event. `id` is new for each reply. */
  events(step: { say: string } | ToolCall, id: string): object[];
}

/**
 * A model on loopback that takes one step for each request, and is closed with the test.
 * Past the end of its script, it refuses. Of several scripts, a request takes the first whose name it holds.
 */
export async function startScriptedModel(wire: Wire, steps: Script | Record<string, Script>) {
  const scripts = Object.entries(Array.isArray(steps) ? { '': steps } : steps).map(([name, script]) => ({
    name,
    left: [...script],
  }));
  const requests: { text: string; body: Record<string, unknown> }[] = [];
  const server = createServer(async (incoming, response) => {
    const sent = await text(incoming);
    if (incoming.method !== 'POST' || !wire.route.test(incoming.url ?? '')) {
      return void response.writeHead(404).end();
    }
    const next = scripts.find(({ name }) => sent.includes(name))?.left.shift() ?? { status: 400 };
    const id = `reply_${requests.push({ text: sent, body: JSON.parse(sent) })}`;
    const step = typeof next === 'function' ? await next() : next;
    if ('status' in step) {
      const error = { type: 'invalid_request_error', code: step.status, message: 'Scripted refusal' };
      response.writeHead(step.status, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify({ type: 'error', error }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of wire.events(step, id)) {
      response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
