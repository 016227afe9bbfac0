// Usage: npm run bench [-- SUITE...]. Exits 1 if a target is missed.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, platform } from 'node:os';

const available = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.mjs$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = chosen.find((name) => !available.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from ${available.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${platform()}, ${availableParallelism()} x ${cpus()[0]?.model}`);
for (const name of chosen) {
  const suite = await import(`./suites/${name}.mjs`);
  console.log(`\n${suite.title}`);
  for await (const { label, value, unit, limit, detail = '' } of suite.measure()) {
    const isMiss = limit !== undefined && !(value <= limit);
    const target = limit === undefined ? '' : `${isMiss ? 'MISSES' : 'within'} ${limit} ${unit}`;
    const figure = `${Number(value.toPrecision(3))} ${unit}`;
    console.log(`  ${label.padEnd(44)}${figure.padStart(11)}  ${target.padEnd(16)}${detail}`.trimEnd());
    if (isMiss) process.exitCode = 1;
  }
}
