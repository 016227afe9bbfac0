// Usage: node time-guard.mjs FILE. Edits the file under a guard, rolls back, and prints how long each end took.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { withSelfModGuard } from '../../dist/lib/index.mjs';

const file = process.argv[2];
const original = readFileSync(file, 'utf8');
const start = performance.now();
const { guarded } = await withSelfModGuard(() => {
  appendFileSync(file, '// edited\n');
  return { verdict: 'rolled-back', guarded: performance.now() };
});
console.log(JSON.stringify({ snapshot: guarded - start, 'roll back': performance.now() - guarded }));
assert.equal(readFileSync(file, 'utf8'), original);
