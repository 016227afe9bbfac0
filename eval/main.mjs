// Measures qgate on public data or on its own corpus. Exits 1 if a target is missed.
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run eval -- DATA_FOLDER [SUITE...] [--config FILE] [--limit N] [--skip N] [--longest N] [--clones FOLDER]
       npm run eval -- corpus [--part PART] [--language NAME] [--case ID] [--only gates|files] [--verbose] [--verify]`;

try {
  const { suites, options } = readArguments();
  for (const name of suites) {
    const suite = await import(`./suites/${name}.mjs`);
    console.log(`\n${suite.title}`);
    for await (const row of suite.evaluate(options)) report(row);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

function readArguments() {
  const [one, many, flag] = [{ type: 'string' }, { type: 'string', multiple: true }, { type: 'boolean' }];
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      config: one,
      limit: one,
      skip: one,
      longest: one,
      clones: one,
      part: many,
      language: many,
      case: many,
      only: one,
      verify: flag,
      verbose: flag,
    },
  });
  const [folder, ...chosen] = positionals;
  const counts = [values.limit, values.skip, values.longest];
  if (!folder || !counts.every((count = '1') => /^[1-9]\d*$/.test(count))) throw new Error(USAGE);
  // The corpus is in the repository, so it is the one suite that takes no data folder.
  if (folder === 'corpus') return { suites: ['corpus'], options: values };
  const available = readdirSync(new URL('suites', import.meta.url))
    .map((file) => file.replace(/\.mjs$/, ''))
    .filter((name) => name !== 'corpus');
  const unknown = chosen.find((name) => !available.includes(name));
  if (unknown) throw new Error(`There is no suite "${unknown}". Choose from ${available.join(', ')}.`);
  return {
    suites: chosen.length > 0 ? chosen : available,
    options: { ...values, folder, limit: Number(values.limit ?? Number.POSITIVE_INFINITY) },
  };
}

/** A row is a note, or a share of `results`: each has a `lang` and a `credit` from 0 to 1. */
function report({ note, label, results, atLeast, atMost }) {
  if (note) return console.log(`  ${note}`);
  const languages = [...new Set(results.map(({ lang }) => lang))].sort();
  const columns = languages.map((name) => `${name} ${format(results.filter(({ lang }) => lang === name))}`);
  const isMet = percent(results) >= (atLeast ?? 0) && percent(results) <= (atMost ?? 100);
  const target =
    atLeast === undefined ? atMost !== undefined && `at most ${atMost}%` : `at least ${atLeast}%`;
  const verdict = target ? `${isMet ? 'meets' : 'MISSES'} ${target}` : '';
  console.log(`  ${label.padEnd(24)}all ${format(results)}${columns.join('')}${verdict}`.trimEnd());
  if (target && !isMet) process.exitCode = 1;
}

function format(results) {
  const share = results.length > 0 ? `${percent(results).toFixed(1)}%` : '-';
  return `${share.padStart(6)} (${credit(results)}/${results.length})`.padEnd(19);
}

function percent(results) {
  return (100 * credit(results)) / results.length;
}

function credit(results) {
  return results.reduce((sum, result) => sum + Number(result.credit), 0);
}
