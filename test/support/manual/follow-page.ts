import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, renameSync } from 'node:fs';
import { expect } from 'vitest';
import { EXECUTABLE } from '../cli.ts';
import { PACKAGE } from '../consumer.ts';
import { type Files, writeFiles } from '../folder.ts';
import { createRepository } from '../repository.ts';
import { read } from './pages.ts';

const SHOP = {
  'package.json': '{ "name": "shop", "scripts": { "test": "node --test" } }\n',
  'cart.js': 'exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0);\n',
  'cart.test.js': `const assert = require('node:assert');
const { test } = require('node:test');
const { total } = require('./cart.js');

test('adds up the prices', () => assert.equal(total([2, 3]), 5));
test('an empty cart costs nothing', () => assert.equal(total([]), 0));
`,
};

/** What a page starts with, unless it tells the reader to set qgate up. */
const CONFIGURED = {
  'qgate.yaml':
    'gates:\n  test: node --test --test-reporter=junit --test-reporter-destination=$QGATE_REPORT\n',
};

const edit = (file: string, script: string) => `edited=$(sed "${script}" ${file}); echo "$edited" > ${file}`;
const PROGRAMS = {
  qgate: `exec node "${EXECUTABLE}" "$@"`,
  claude: `exec node "${PACKAGE}/test/support/manual/scripted-claude.mjs" "$@"`,
  // The other machine is this one.
  ssh: 'shift; cd; exec "$@"',
  'break-total': edit('cart.js', 's/price, 0)/price)/'),
  'skip-test': edit('cart.test.js', "s/^test('an empty/test.skip('an empty/"),
};

const ID = /\b(?=[a-z]*\d)[0-9a-z]{12}\b/g;

/**
 * Runs a page's commands in order, in the manual's shop, and expects what the page shows.
 *
 * - In a `console` block, each `$` line is a command, and the lines below it are its whole output.
 * - `<!-- meanwhile: COMMAND -->` does what the prose leaves to the reader or an agent, and must succeed.
 *   A `text` block straight after it is its output.
 * - `…` stands for any text. Ids, commits, dates and durations may differ, and progress lines are left out.
 */
export async function followPage(page: string, files: Files = CONFIGURED) {
  const run = openShop(files);
  const steps = readSteps(read(page));
  expect(steps).not.toEqual([]);
  const realIds = new Map<string, string>();
  const withRealIds = (text: string) => text.replace(ID, (id) => realIds.get(id) ?? id);
  for (const { command, shown } of steps) {
    const { status, output } = await run(withRealIds(command));
    const context = `$ ${command}\n${output}\n`;
    if (shown !== undefined) {
      const pattern = toPattern(shown, realIds);
      expect(output, context).toMatch(pattern);
      for (const [name, id] of Object.entries(pattern.exec(output).groups ?? {}))
        realIds.set(name.slice(1), id);
    }
    expect(status, context).toBe(exitCodeFor(shown ?? ''));
  }
}

/** Makes the shop in the home folder, and returns a way to run a command there, or in a folder beside it. */
export function openShop(files: Files) {
  const home = process.env.HOME;
  renameSync(createRepository({ ...SHOP, ...files }).path, `${home}/shop`);
  writeFiles(home, {
    'tasks.md': '- Add count()\n- Add cheapest()\n- Make total() faster\n- Simplify total()\n',
  });
  for (const [name, code] of Object.entries(PROGRAMS)) {
    writeFiles(home, { [`bin/${name}`]: `#!/bin/sh\n${code}\n` });
    chmodSync(`${home}/bin/${name}`, 0o755);
  }
  return (command: string, folder = 'shop') => runIn(folder, command, home);
}

function readSteps(text: string): { command: string; shown?: string }[] {
  const parts = /^```console\n(.*?)^```$|^<!-- meanwhile: ([^\n]*) -->(?:\s*```text\n(.*?)^```$)?/gms;
  return Array.from(text.matchAll(parts)).flatMap(([, transcript, command, shown]) =>
    transcript === undefined
      ? { command, shown }
      : transcript
          .split(/^\$ /m)
          .slice(1)
          .map((step) => ({ command: step.split('\n')[0], shown: step.slice(step.indexOf('\n') + 1) })),
  );
}

async function runIn(folder: string, command: string, home: string) {
  // The server gets a free port, and is stopped as a reader would stop it once it has printed its link.
  const isServer = command.startsWith('qgate serve');
  const child = spawn('sh', ['-ec', `exec 2>&1; ${isServer ? `exec ${command} --port 0` : command}`], {
    cwd: `${home}/${folder}`,
    env: { ...process.env, PATH: `${home}/bin:${process.env.PATH}` },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    printed += text;
  });
  if (isServer) child.stdout.once('data', () => child.kill('SIGINT'));
  const [status] = await once(child, 'close');
  const output = printed
    .replace(/^▸ .*\n/gm, '')
    .replaceAll(home, '/home/you')
    .replace(/127\.0\.0\.1:\d+/, '127.0.0.1:7428')
    // Node 24's report places this failure in the test, and Node 20's in the code that threw.
    .replaceAll('cart.test.js:6: an empty cart', 'cart.js:1: an empty cart');
  return { status, output: `${output.trimEnd()}\n` };
}

/** An id that the page has not shown before is captured, in a group named after it. */
function toPattern(shown: string, realIds: Map<string, string>) {
  const captured = new Set<string>();
  const source = `${shown.trimEnd()}\n`
    .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
    .replace(/\d{4}-\d\d-\d\d( \d\d:\d\d)?/g, (date) => date.replace(/\d/g, '\\d'))
    .replace(/\b\d+(\\\.\d+)?m?s\b/g, '\\d[\\d.ms ]*s')
    .replace(/\b[0-9a-f]{10}\b/g, '[0-9a-f]{10}')
    .replace(ID, (id) => {
      if (realIds.has(id)) return realIds.get(id);
      if (captured.has(id)) return `\\k<_${id}>`;
      captured.add(id);
      return `(?<_${id}>\\w{12})`;
    })
    .replace(/ {2,}/g, ' +')
    .replace(/^…\n/gm, '(?:.*\n)*')
    .replaceAll('…', '.*');
  return new RegExp(`^${source}$`);
}

/** The exit code that goes with the outcome which the page shows. */
function exitCodeFor(shown: string) {
  if (/^approval: |^It is parked/m.test(shown)) return 3;
  if (/^block: |^Rolled back|\b\d+ block\b/m.test(shown)) return 1;
  return 0;
}
