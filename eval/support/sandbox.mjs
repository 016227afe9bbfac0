import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const QGATE = fileURLToPath(new URL('../../dist/cli/qgate.cjs', import.meta.url));

/** The toolchains keep their real caches. Maven finds ~/.m2 through the user's account, not through HOME. */
const TOOLCHAINS = {
  PATH: process.env.PATH,
  JAVA_HOME: process.env.JAVA_HOME,
  JUNIT_CLASSPATH: process.env.JUNIT_CLASSPATH,
  CARGO_HOME: process.env.CARGO_HOME ?? join(homedir(), '.cargo'),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
  GOCACHE: process.env.GOCACHE ?? join(homedir(), '.cache/go-build'),
  // Python would reuse the bytecode of a file that was edited within a second and kept its size.
  PYTHONDONTWRITEBYTECODE: '1',
};

/** Gives `use` an empty repository with a home of its own, and deletes both afterwards. */
export async function inSandbox(use) {
  const root = mkdtempSync(join(tmpdir(), 'qgate-eval-'));
  const [cwd, home] = [join(root, 'repo'), join(root, 'home')];
  const env = { ...TOOLCHAINS, LANG: 'C.UTF-8', HOME: home, QGATE_HOME: home };
  const git = (...args) => execFileSync('git', args, { cwd, env, stdio: 'pipe' });

  async function run(program, args, options) {
    const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], ...options });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, status };
  }

  async function decide(command, ...args) {
    const { stdout, stderr } = await run(process.execPath, [QGATE, command, '--json', ...args]);
    const decision = stdout && JSON.parse(stdout);
    if (!decision.outcome) throw new Error(`qgate ${command} failed: ${stdout}${stderr}`);
    return decision;
  }

  function commit(files) {
    writeFiles(cwd, files);
    git('add', '-A');
    git('commit', '-qm', 'before');
  }

  try {
    mkdirSync(cwd);
    writeFiles(home, { '.gitconfig': '[user]\nname = Eval\nemail = eval@example.com\n' });
    git('init', '-q');
    return await use({ cwd, home, env, git, run, decide, commit });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/**
 * The decision on a change with a gate that checks nothing, so that only the files can give it away.
 * `prepare` makes the change in a sandbox, and returns the revision before it.
 */
export function decideFromFiles(prepare) {
  return inSandbox((sandbox) => {
    writeFiles(sandbox.home, { 'config.yaml': 'gates: { nothing: "true" }\n' });
    return sandbox.decide('check', '--since', prepare(sandbox));
  });
}

/** Commits the files of `before`, and leaves those of `after` in their place. */
export function writeChange({ before, after }, { cwd, git, commit }) {
  commit(before);
  git('rm', '-rq', '.');
  writeFiles(cwd, after);
  return 'HEAD';
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  }
}
