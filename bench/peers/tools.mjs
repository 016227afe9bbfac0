import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { QGATE } from '../support/sandbox.mjs';

const FOLDER = fileURLToPath(new URL('.', import.meta.url));

// Every one of these is a Node script, as ours is.
const bin = (name) => [process.execPath, join(FOLDER, 'node_modules/.bin', name)];

/** How to have each tool run the gates one after another, where it remembers them, and how many it says it replayed. */
export const TOOLS = {
  qgate: {
    command: () => [...QGATE, 'check', '--json'],
    state: ({ env }) => env.QGATE_HOME,
    replayed: (stdout) => JSON.parse(stdout).checks.filter(({ cached }) => cached).length,
  },
  lefthook: { command: () => [...bin('lefthook'), 'run', 'gates', '--no-auto-install'] },
  'lint-staged': { command: () => [...bin('lint-staged'), '--concurrent', 'false'] },
  turbo: {
    command: (names) => [...bin('turbo'), 'run', ...names, '--concurrency=1', '--cache=local:rw'],
    state: ({ repo }) => join(repo, '.turbo'),
    replayed: (stdout) => Number(/Cached:\s+(\d+) cached/.exec(stdout)[1]),
  },
};

export function installPeers() {
  if (existsSync(join(FOLDER, 'node_modules'))) return;
  // Lefthook's install script would put its hooks into this checkout.
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: FOLDER });
}

/** Gives every tool the same gates, and commits that. Returns a function that takes the names of those that have run. */
export function configureTools({ top, repo, env, run }, gates) {
  const ran = join(top, 'ran');
  const names = Object.keys(gates);
  const byName = (entry) => Object.fromEntries(names.map((name) => [name, entry(`sh gates.sh ${name}`)]));
  const branches = names.map((name) => `${name}) ${gates[name]} ;;`);
  const files = {
    'gates.sh': `set -e\ncase $1 in\n${branches.join('\n')}\nesac\necho $1 >> '${ran}'\n`,
    'qgate.yaml': { gates: byName((cmd) => ({ cmd })) },
    'lefthook.yml': { gates: { commands: byName((cmd) => ({ run: cmd })) } },
    'lint-staged.config.mjs': `export default () => ${JSON.stringify(Object.values(byName(String)))};\n`,
    'turbo.json': { noUpdateNotifier: true, tasks: byName(() => ({})) },
    'package.json': {
      name: 'measured',
      type: 'module',
      packageManager: 'npm@10.0.0',
      version: '0.0.0',
      scripts: byName(String),
    },
    'package-lock.json': { name: 'measured', lockfileVersion: 3, packages: {} },
    '.gitignore': 'node_modules\n.turbo\n',
  };
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(repo, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  writeFileSync(join(top, '.npmrc'), 'update-notifier=false\noffline=true\n');
  writeFileSync(ran, '');
  // This version of turbo runs tasks without a daemon.
  Object.assign(env, { TURBO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' });
  run(['sh', '-c', 'git add -A && git commit -qm gates']);

  return () => {
    const lines = readFileSync(ran, 'utf8').split('\n').filter(Boolean);
    writeFileSync(ran, '');
    return lines;
  };
}
