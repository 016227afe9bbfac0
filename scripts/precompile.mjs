import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { bytecodeOf, compileChunk } from '../src/cli/load-chunk.ts';

/** The larger chunks talk to models and databases, where a few milliseconds do not show. */
const LARGEST_CHUNK_CHARACTERS = 300_000;

/** A bundler plugin that writes the bytecode of each chunk beside it. */
export function precompile() {
  return {
    name: 'precompile',
    writeBundle({ dir }, bundle) {
      for (const { fileName, code } of Object.values(bundle)) {
        if (code === undefined || code.length > LARGEST_CHUNK_CHARACTERS) continue;
        const file = join(dir, fileName);
        // V8 leaves a function uncompiled until it is called, and refuses bytecode that was saved under other flags.
        setFlagsFromString('--no-lazy');
        // The package is installed elsewhere, where this machine's path would mislead.
        const script = compileChunk(file, `qgate/dist/cli/${fileName}`);
        setFlagsFromString('--lazy');
        writeFileSync(bytecodeOf(file), script.createCachedData());
      }
    },
  };
}
