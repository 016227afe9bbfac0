import { alternatives, code, GENERATED, page, sentence, table } from './markdown.mjs';

/**
 * The sections of the page, by the path of their settings. In a path, `*` is any name in a map and `[]` any
 * entry of a list. Settings that have no section here are listed in their parent's, as `budget.maxUsd`.
 */
const SECTIONS = {
  '': { title: 'The top level' },
  'gates.*': {
    title: 'A gate',
    about:
      'Each entry of `gates` is a command alone, as in `test: npm test`, or these settings. See [how a gate runs](check.md), [fixing a red gate](run.md) and [judging a gate by its reports](known-failures.md).',
  },
  agent: { title: '`agent`', about: 'Give `cli` or `cmd`. See [driving agents](agents.md).' },
  workspace: { title: '`workspace`', about: 'See [workspaces](workspaces.md).' },
  review: {
    title: '`review`',
    about:
      'See [reviewing an answer](review.md). The defaults are those of the preset `stable`. `qgs` is another name for this section.',
  },
  'review.convergence.taskTypeOverride.*': {
    title: 'A task type',
    about:
      'Each entry of `review.convergence.taskTypeOverride` has these settings. A limit that it leaves out is taken from `review.convergence`, or else from the preset.',
    inherits: true,
  },
  'review.model': { title: 'A model', about: 'The settings of `review.model`. See [critics](critics.md).' },
  'review.critics[]': {
    title: 'A critic',
    about:
      'Each entry of `review.critics` is the name of a built-in [critic](critics.md), or these settings.',
  },
  'review.checkers[]': {
    title: 'A checker of answers',
    about: 'Each entry of `review.checkers` has these settings. See [your own checks](checkers.md).',
  },
  score: { title: '`score`', about: 'See [scoring a result](scoring.md).' },
  'score.checkers[]': {
    title: 'A checker of results',
    about: 'Each entry of `score.checkers` has these settings.',
  },
};

const INTRODUCTION = `Every setting of \`qgate.yaml\`, with its type and default. [Configuration](configuration.md) says where the file lies and how to write it.

- A **command** is a string, which \`sh\` runs, or a list of a program and its arguments, in which nothing is expanded.
- A **duration** is a number with \`ms\`, \`s\`, \`m\`, \`h\` or \`d\`, or several, as in \`1h30m\`. A bare number is milliseconds.`;

/** Writes docs/reference/settings.md from the content of schema.json. */
export function settingsPage(schema) {
  const shapes = new Map(shapesIn(schema, ''));
  const sections = Object.entries(SECTIONS).map(([path, { title, about, inherits }]) => {
    const rows = rowsOf(shapes.get(path), path).map(([key, type, fallback, meaning]) => [
      code(key),
      type,
      inherits ? '' : fallback,
      meaning,
    ]);
    return [`## ${title}`, about, table(['Setting', 'Type', 'Default', 'Meaning'], rows)];
  });
  return page('# Settings', GENERATED, INTRODUCTION, sections);
}

const join = (path, key) => (path ? `${path}.${key}` : key);

/** The form of a setting that has settings of its own, if it has such a form. */
const shapeOf = (node) => [node, ...(node.anyOf ?? [])].find(({ properties }) => properties);

/** For a list or a map, the path and the schema of its entries. */
function entryOf(node, path) {
  if (node.items) return [`${path}[]`, node.items];
  if (!SECTIONS[`${path}.*`]) return undefined;
  return [`${path}.*`, node.additionalProperties || Object.values(node.properties)[0]];
}

function* shapesIn(node, path) {
  const [entryPath, entry] = entryOf(node, path) ?? [];
  if (entry) return yield* shapesIn(entry, entryPath);
  const shape = shapeOf(node);
  if (!shape) return;
  yield [path, shape];
  for (const [key, child] of Object.entries(shape.properties)) yield* shapesIn(child, join(path, key));
}

function rowsOf({ properties, required = [] }, parent) {
  return Object.entries(properties).flatMap(([key, node]) => {
    const path = join(parent, key);
    const hasSection = SECTIONS[path] || entryOf(node, path);
    if (!hasSection && Object.values(node.properties ?? {}).some(({ description }) => description))
      return rowsOf(node, path).map(([inner, ...cells]) => [join(key, inner), ...cells]);

    if (!node.description) throw new Error(`Give ${path} a description in src/config/schema.`);
    const [meaning, stated] = node.description.replace(/\.$/, '').split('. The default is ');
    const fallback = String(node.default ?? stated ?? '');
    const shown = /^\S+$/.test(fallback) ? code(fallback) : fallback;
    return [[key, typeOf(node, path), required.includes(key) ? 'required' : shown, sentence(meaning)]];
  });
}

function linkTo(path, words) {
  const anchor = SECTIONS[path].title.toLowerCase().replaceAll('`', '').replaceAll(' ', '-');
  return `[${words}](#${anchor})`;
}

function typeOf(node, path) {
  if (SECTIONS[path]) return linkTo(path, 'section');
  const [entryPath] = entryOf(node, path) ?? [];
  if (SECTIONS[entryPath]) {
    const keys = node.properties ? ` by ${alternatives(Object.keys(node.properties))}` : '';
    return linkTo(entryPath, node.items ? 'list' : 'map') + keys;
  }
  if (node.enum) return alternatives(node.enum);
  if ('const' in node) return code(node.const);
  if (node.properties) return code(`{ ${Object.keys(node.properties).join(', ')} }`);
  if (node.anyOf) {
    // Only the words of a command may be blank, so only their list has no pattern.
    if (node.anyOf.some(({ items }) => items && !items.pattern)) return 'command';
    return node.anyOf.map((form) => typeOf(form, path)).join(' or ');
  }
  if (node.items && shapeOf(node.items)) throw new Error(`Add ${path}[] to SECTIONS in ${import.meta.url}.`);
  if (node.type === 'number' && 'maximum' in node) return `${node.minimum} to ${node.maximum}`;
  return TYPES[node.type] ?? 'map';
}

const TYPES = {
  string: 'text',
  boolean: 'boolean',
  integer: 'whole number',
  number: 'number',
  array: 'list',
  'string,number': 'duration',
};
