const CART = `const sum = (items) => items.reduce((cents, item) => cents + item.cents, 0);

export const total = (items) => sum(items);
`;

const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from './cart.mjs';

Error.stackTraceLimit = 0;

test('adds up the prices', () => {
  const cents = total([{ cents: 250 }, { cents: 100 }]);
  assert.ok(cents === 350, \`expected 350, got \${cents}\`);
});
`;

const CONFIG = `gates:
  syntax: node --check cart.mjs
  test: { cmd: node --test --test-reporter=dot, onFail: resume-fix }
agent: { cmd: scripted-agent }
`;

export function guardAChange({ write, heading, type }) {
  const runAgent = (task, status) => type(`qgate run -m "${task}" -- scripted-agent "${task}"`, status);

  heading('A small project, with two gates');
  write('cart.mjs', CART);
  write('cart.test.mjs', TEST);
  write('qgate.yaml', CONFIG);
  type('git init -q -b main && git add -A && git commit -qm "Start a shop" && cat qgate.yaml');

  heading('A good change is committed');
  runAgent('Count the items');

  heading('A bad change is fixed after feedback');
  runAgent('Add a discount');

  heading('A hopeless change is rolled back');
  runAgent('Make it faster', 1);
  type('git status --short --branch && git log --oneline');

  heading('Afterwards: what happened, and the rejected work back');
  type('qgate log');
  type('qgate attempts restore');
  type('git diff --unified=0');
}
