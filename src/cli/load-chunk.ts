import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const loaded = new Map<string, { exports: unknown }>();

/**
 * `require` for the files of the executable, which starts twice in every turn of an agent. Where the build has left
 * bytecode for this very Node, it saves the compiling. Node has a cache of its own for that only from version 22.
 */
export function loadChunk(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  const known = loaded.get(name);
  if (known) return known.exports;

  const chunk = { exports: {} };
  loaded.set(name, chunk);
  const file = __dirname + name.slice(1);
  compileChunk(file).runInThisContext()(chunk.exports, loadChunk, chunk, file, __dirname);
  return chunk.exports;
}

/** `filename` is what a stack trace shows. Bytecode keeps the one that it was compiled with. */
export function compileChunk(file: string, filename = file): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const cachedData = existsSync(bytecodeOf(file)) ? readFileSync(bytecodeOf(file)) : undefined;
  return new Script(source, { filename, cachedData });
}

export function bytecodeOf(file: string): string {
  return `${file}.${process.version}-${process.arch}.bytecode`;
}
