import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { vi } from 'vitest';
import * as ai from '../../src/ai/review-middleware.ts';
import { runProgram } from '../../src/cli/program.ts';
import { EXIT_REFUSED, exitCodeOf } from '../../src/cli/report-decision.ts';
import { OUTCOMES } from '../../src/decision/decision.ts';
import * as index from '../../src/index.ts';
import * as score from '../../src/score/index.ts';
import { NEEDS_APPROVAL, serve } from '../server/served.ts';
import { PACKAGE } from '../support/consumer.ts';
import { createProject } from '../support/project.ts';

const read = (path: string) => readFileSync(`${PACKAGE}/${path}`, 'utf8');

/** Everything that a user may rely on, a fact a line. */
export async function readSurface(): Promise<string[]> {
  const parse = vi.spyOn(Command.prototype, 'parseAsync').mockResolvedValue(new Command());
  await runProgram([]);
  const [program] = parse.mock.contexts;
  parse.mockRestore();

  const facts = [
    ...Object.keys(JSON.parse(read('package.json')).exports).map((path) => `entry ${path}`),
    ...exportsOf('index', index),
    ...exportsOf('score', score),
    ...exportsOf('ai', ai),
    ...commandsOf(program, 'command'),
    ...OUTCOMES.map((outcome) => `exit ${exitCodeOf({ outcome, enforced: true })} ${outcome}`),
    `exit ${EXIT_REFUSED} refused`,
    ...propertiesOf(JSON.parse(read('schema.json')), 'config '),
    ...(await Promise.all([readOutputs(), readRoutes()])).flat(),
  ];
  return [...new Set(facts)].sort();
}

function* exportsOf(entry: string, module: object) {
  // The declarations name the types too.
  const [, names] = /^export \{ (.*) \};$/m.exec(read(`dist/lib/${entry}.d.mts`));
  for (const name of names.split(', ')) yield `export ${entry} ${name.split(' ').at(-1)}`;
  for (const [name, value] of Object.entries(module)) {
    const members = [...Object.keys(value), ...Object.getOwnPropertyNames(value.prototype ?? {})];
    for (const member of members) if (member !== 'constructor') yield `export ${entry} ${name}.${member}`;
  }
}

function* commandsOf(command: Command, parent: string) {
  const path = `${parent} ${command.name()}`;
  yield path;
  for (const { short, long, argChoices = [] } of command.options) {
    const spellings = [short, long, ...argChoices.map((choice) => `${long} ${choice}`)];
    yield* spellings.filter(Boolean).map((flag) => `${path} ${flag}`);
  }
  for (const child of command.commands) yield* commandsOf(child, path);
}

/** The paths of the properties in a JSON Schema. A reference is a fact of its own, and is not followed. */
function* propertiesOf(schema, path: string) {
  if (typeof schema !== 'object') return;
  if (schema.$ref) yield `${path} is ${schema.$ref}`;
  for (const value of schema.enum ?? []) yield `${path} = ${value}`;
  for (const [name, child] of Object.entries({
    ...schema.properties,
    ...schema.$defs,
    ...schema.definitions,
  })) {
    yield `${path}.${name}`;
    yield* propertiesOf(child, `${path}.${name}`);
  }
  for (const child of [schema.anyOf, schema.oneOf, schema.allOf].flat()) yield* propertiesOf(child, path);
  yield* propertiesOf(schema.items, `${path}[]`);
  yield* propertiesOf(schema.additionalProperties, `${path}.*`);
}

function* keysOf(value: unknown, path: string) {
  if (Array.isArray(value)) for (const item of value) yield* keysOf(item, `${path}[]`);
  else if (typeof value === 'object' && value !== null) {
    for (const [key, child] of Object.entries(value)) {
      yield `${path}.${key}`;
      yield* keysOf(child, `${path}.${key}`);
    }
  }
}

async function readOutputs(): Promise<string[]> {
  const project = createProject({
    gates: { test: { cmd: 'grep one a.txt' } },
    score: { checkers: [{ use: 'threshold', field: 'confidence', minValue: 0.8 }] },
  });
  const facts: string[] = [];
  const ask = async (command: string, ...args: string[]) => {
    const { json } = await project.qgate([...command.split(' '), '--json', ...args], {
      input: '{"confidence":1}',
    });
    facts.push(...keysOf(json(), `json ${command} `));
    return json();
  };
  const { prompt, answer, phase } = NEEDS_APPROVAL;
  const review = () =>
    ask('review', '--prompt', prompt, '--answer', answer, '--phase', phase, '--class', 'SIMPLE');

  const { id } = await ask('run', '--', 'sh', '-c', 'echo bad > a.txt');
  const [first, second] = await Promise.all([review(), review(), ask('score', '-'), ask('label', id, 'bad')]);
  await Promise.all(
    ['approvals', 'attempts list', 'attempts show', 'check', 'log', 'recover'].map((each) => ask(each)),
  );
  await Promise.all([ask('approve', first.approval), ask('reject', second.approval), ask('baseline')]);
  await Promise.all([ask('stats'), ask('tune'), ask('attempts restore'), ask('init', '--host', 'claude')]);
  await Promise.all([ask('trust'), ask('doctor'), ask('attempts prune'), ask('no-such-command')]);
  await ask('uninstall');
  return facts;
}

async function readRoutes(): Promise<string[]> {
  const { call, child, finished, ...address } = await serve(createProject({}).path);
  const { paths, components } = (await call('/api/openapi.json')).body;
  const facts = [
    ...keysOf(address, 'json serve '),
    ...propertiesOf({ properties: components.schemas }, 'api '),
  ];
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(methods)) {
      const route = `route ${method.toUpperCase()} ${path}`;
      facts.push(route, ...parameters.map(({ name }) => `${route} ?${name}`));
      for (const [part, message] of Object.entries({ body: requestBody, 200: responses[200] })) {
        facts.push(...propertiesOf(message?.content?.['application/json']?.schema, `${route} ${part} `));
      }
    }
  }
  return facts;
}
