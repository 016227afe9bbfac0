// The least that any Node program must do: it starts the commands of each step side by side, and reads no answer.
// Usage: node git-alone.cjs STEPS, where STEPS is JSON of the form [[[program, ...args], ...], ...].
const { spawn } = require('node:child_process');

const run = ([program, ...args]) =>
  new Promise((resolve) => spawn(program, args, { stdio: 'ignore' }).on('exit', resolve));

(async () => {
  for (const step of JSON.parse(process.argv[2])) {
    const statuses = await Promise.all(step.map(run));
    if (statuses.some((status) => status !== 0)) process.exitCode = 1;
  }
})();
