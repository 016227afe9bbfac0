import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { json, text } from 'node:stream/consumers';
import { cleanUp } from '../support/clean-up.ts';
import { startQgate } from '../support/cli.ts';

/** The built `qgate serve` on a free port, until the test ends. */
export async function serve(cwd: string, { args = [], env = {} } = {}) {
  const { child, finished } = startQgate(['serve', '--port', '0', '--json', ...args], { cwd, env });
  cleanUp(async () => {
    child.kill('SIGKILL');
    await finished;
  });
  const [line] = await once(createInterface(child.stdout), 'line');
  const address = JSON.parse(line);
  if (address.error) throw new Error(address.error.message);

  /** With node:http, as fetch will not set Host. A body makes it a POST. */
  async function call(path: string, body?: object | string, headers = {}) {
    const authorization = `Bearer ${address.token ?? env.QGATE_TOKEN}`;
    const options = {
      method: body === undefined ? 'GET' : 'POST',
      path,
      headers: { authorization, ...headers },
      agent: false,
    };
    const sent = request(address.url, options).end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(sent, 'response');
    // A body that is refused for its size may still be on its way when the connection ends.
    for (const stream of [sent, response.socket]) stream.on('error', () => {});
    const isJson = response.headers['content-type']?.startsWith('application/json');
    return {
      status: response.statusCode,
      headers: response.headers,
      body: await (isJson ? json : text)(response),
    };
  }
  return { ...address, child, finished, call };
}

/** Heuristics find a major issue in this, and in this phase any issue goes to a person. */
export const NEEDS_APPROVAL = {
  prompt: 'Design the cache',
  answer:
    'Put a cache in front of the database, and expire each entry after a minute.\n\n```js\nconst cache = new Map();\n',
  class: 'SIMPLE',
  phase: 'phase_1_arch',
};
export const GOOD = { prompt: 'Name a colour', answer: 'Blue is a colour.', class: 'SIMPLE' };
export const EMPTY = { ...GOOD, answer: '' };
