import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { GRAMMARS, RUNTIME, shippedName } from '../src/integrity/languages/grammars.ts';
import { noticesOf } from './licence-notices.mjs';

/** The package that collects the runtime and the grammars carries only its own notice. */
const AUTHORS = `The runtime and the grammars in @vscode/tree-sitter-wasm are built from the repositories at
https://github.com/tree-sitter, by Max Brunsfeld and their other authors, and are under the same MIT licence.`;

/** A bundler plugin that writes tree-sitter and the grammars in use into a folder. They shrink tenfold. */
export function shipGrammars(folder) {
  return {
    name: 'ship-grammars',
    writeBundle() {
      const { resolve } = createRequire(import.meta.url);
      const files = Object.values({ ...RUNTIME, ...GRAMMARS }).map((file) => resolve(file));
      mkdirSync(folder, { recursive: true });
      for (const file of files) {
        const [name, bytes] = [shippedName(file), readFileSync(file)];
        writeFileSync(join(folder, name), name.endsWith('.gz') ? gzipSync(bytes) : bytes);
      }
      writeFileSync(join(folder, 'grammars.licenses.txt'), `${noticesOf(files)}\n${AUTHORS}\n`);
    },
  };
}
