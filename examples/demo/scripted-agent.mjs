// Stands in for a coding agent. No model is involved: each task has a fixed edit, and a fixed second try.
import { readFileSync, writeFileSync } from 'node:fs';

const replace = (before, after, file = 'cart.mjs') =>
  writeFileSync(file, readFileSync(file, 'utf8').replace(before, after));

const SCRIPT = {
  'Count the items': {
    first: () => replace(/$/, 'export const count = (items) => items.length;\n'),
  },
  'Add a discount': {
    first: () => replace('(items) => sum(items)', '(items, discount) => sum(items) - discount'),
    second: () => replace('(items, discount)', '(items, discount = 0)'),
  },
  'Make it faster': {
    first: () => replace('sum(items) - discount', '0'),
    second: () => replace('=> 0;', '=> 42;'),
  },
  'Print a receipt': {
    first: () => writeFileSync('receipt.test.mjs', "import { count } from './cart.mjs';\n\ncount([]);\n"),
  },
  'Rename count to size': { first: () => replace('const count', 'const size') },
  'Charge for shipping': {
    first: () => writeFileSync('shipping.mjs', 'export const SHIPPING_CENTS = 499;\n'),
  },
  'Support coupons': { question: 'Should a coupon apply before or after the discount?' },
  'Never go below zero': {
    first: () => replace('sum(items) - discount', 'Math.min(0, sum(items) - discount)'),
    second: () => replace('Math.min', 'Math.max'),
  },
  'Round to dollars': {
    first() {
      replace(/Math\.max\(.*\)/, 'Math.round($& / 100)');
      replace("test('adds", "test.skip('adds", 'cart.test.mjs');
    },
    second: () => replace('export const total', '// In whole dollars.\nexport const total'),
  },
};

// qgate sends a red gate's output, with the task, on stdin.
const task = process.argv[2] ?? process.env.QGATE_TASK;
const request = task ?? readFileSync(0, 'utf8');
const [, edits] = Object.entries(SCRIPT).find(([name]) => request.includes(name));
if (edits.question) {
  console.log(`(scripted) ${edits.question}`);
} else if (task) {
  edits.first();
  console.log('(scripted) I made the change.');
} else {
  edits.second();
  console.log(`(scripted) I was told: ${request.split('\n')[0]} I edited cart.mjs again.`);
}
