// Fails on an import that goes up a layer, brings Node or a package into the pure layer, or closes a cycle
// among the files and subfolders of any folder. Dynamic imports and imports of types count too.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

const LAYERS = [
  ['score', 'decision', 'util', 'errors.ts'],
  ['process', 'git', 'store', 'audit', 'models', 'config'],
  ['gates', 'guard', 'review', 'reports', 'integrity', 'replay', 'agents', 'stats', 'workspace'],
  ['pipeline'],
  ['workflows'],
  ['cli', 'hosts', 'server', 'ai', 'index.ts'],
];

const layerOf = (file) => LAYERS.findIndex((parts) => parts.includes(file.split('/')[0])) + 1;

function readImports(source) {
  return readdirSync(source, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .sort()
    .map((file) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(join(source, file), 'utf8'), true, true);
      const names = importedFiles.map(({ fileName }) => fileName);
      return {
        file,
        packages: names.filter((name) => !name.startsWith('.')),
        files: names
          .filter((name) => name.startsWith('.') && !name.endsWith('.json'))
          .map((name) => join(dirname(file), name)),
      };
    });
}

function* layerViolations(modules) {
  for (const { file, files, packages } of modules) {
    if (layerOf(file) === 0) yield `${file} is on no layer`;
    if (layerOf(file) === 1) yield* packages.map((name) => `${file} is pure, but imports ${name}`);
    for (const target of files) {
      if (layerOf(target) > layerOf(file)) yield `${file} imports ${target} from a layer above`;
    }
  }
}

/** An import as an edge between two entries, each a file or a subfolder, of the nearest folder that holds both ends. */
function betweenSiblings(file, target) {
  const [from, to] = [file.split('/'), target.split('/')];
  const sharedDepth = from.findIndex((name, depth) => name !== to[depth]);
  return sharedDepth < 0
    ? [file, target]
    : [from, to].map((path) => path.slice(0, sharedDepth + 1).join('/'));
}

function* cycles(edges) {
  const finished = new Set();
  function* visit(node, trail) {
    if (trail.includes(node)) yield `cycle: ${[...trail.slice(trail.indexOf(node)), node].join(' > ')}`;
    else if (!finished.has(node)) {
      for (const [from, to] of edges) if (from === node) yield* visit(to, [...trail, node]);
      finished.add(node);
    }
  }
  for (const [from] of edges) yield* visit(from, []);
}

const modules = readImports(process.argv[2]);
const edges = modules.flatMap(({ file, files }) => files.map((target) => betweenSiblings(file, target)));
const problems = new Set([...layerViolations(modules), ...cycles(edges)]);

for (const problem of problems) console.error(problem);
process.exitCode = problems.size > 0 ? 1 : 0;
