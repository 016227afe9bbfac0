import * as z from 'zod/mini';
import { version } from '../../package.json';
import { type RefusalCode, type Route, STATUSES } from './route.ts';
import { COMPONENTS } from './schemas.ts';

const ALWAYS_POSSIBLE: RefusalCode[] = [
  'BAD_REQUEST',
  'UNAUTHORIZED',
  'FORBIDDEN',
  'UNEXPECTED',
  'UNAVAILABLE',
];

/** The OpenAPI 3.1 description of some routes. */
export function describeApi(routes: readonly Route[]) {
  const names = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(COMPONENTS)) names.add(schema, { id });

  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const outputName =
      names.get(route.output)?.id ?? `${route.name.replace(/^./, (first) => first.toUpperCase())}Result`;
    names.add(route.output, { id: outputName });
    const path = route.path.replace(':id', '{id}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route, outputName) };
  }

  // With `io: 'input'` objects allow unknown keys, so a generated client survives a new field.
  const { schemas } = z.toJSONSchema(names, { io: 'input', uri: pathOf });
  return {
    openapi: '3.1.0',
    info: { title: 'qgate', version },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema]),
      ),
    },
  };
}

function describeRoute(route: Route, outputName: string) {
  const { method, path, name, summary, input, isPublic, refusals = [] } = route;
  const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input' });
  const isPost = method === 'POST';
  const inPath = path.includes(':id')
    ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }]
    : [];
  const inQuery = Object.entries(isPost ? {} : (schema.properties ?? {})).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  const codes: RefusalCode[] = isPublic
    ? ['FORBIDDEN']
    : [...ALWAYS_POSSIBLE, ...refusals, ...(isPost ? (['TOO_LARGE'] as const) : [])];
  return {
    operationId: name,
    summary,
    ...(isPublic && { security: [] }),
    parameters: [...inPath, ...inQuery],
    ...(isPost && { requestBody: { required: schema.required !== undefined, content: json(schema) } }),
    responses: {
      200: { description: 'OK', content: json({ $ref: pathOf(outputName) }) },
      ...Object.fromEntries(
        codes.map((code) => [
          STATUSES[code],
          { description: code, content: json({ $ref: pathOf('Error') }) },
        ]),
      ),
    },
  };
}

const json = (schema: object) => ({ 'application/json': { schema } });
const pathOf = (name: string) => `#/components/schemas/${name}`;
