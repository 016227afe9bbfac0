// Fails on an import that goes up a floor, closes a cycle, or brings Node or a package into the pure floor.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

const FLOORS = [
  ['score', 'decision', 'util', 'errors.ts'],
  ['process', 'git', 'store', 'audit', 'models', 'config'],
  ['gates', 'guard', 'review', 'reports', 'integrity', 'agents', 'stats', 'workspace'],
  ['pipeline'],
  ['workflows'],
  ['cli', 'hosts', 'server', 'index.ts'],
];

const partOf = (file) => file.split('/')[0];
const floorOf = (file) => FLOORS.findIndex((parts) => parts.includes(partOf(file))) + 1;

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

function* floorViolations(modules) {
  for (const { file, files, packages } of modules) {
    if (floorOf(file) === 0) yield `${file} is on no floor`;
    if (floorOf(file) === 1) yield* packages.map((name) => `${file} is pure, but imports ${name}`);
    for (const target of files) {
      if (floorOf(target) > floorOf(file)) yield `${file} imports ${target} from a floor above`;
    }
  }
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
const fileEdges = modules.flatMap(({ file, files }) => files.map((target) => [file, target]));
const partEdges = fileEdges.map((edge) => edge.map(partOf)).filter(([from, to]) => from !== to);
const problems = new Set([...floorViolations(modules), ...cycles(fileEdges), ...cycles(partEdges)]);

for (const problem of problems) console.error(problem);
process.exitCode = problems.size > 0 ? 1 : 0;
