import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** A temporary project and home, with `qgate` and `scripted-agent` on its PATH. It is removed at exit. */
export function createStage() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'qgate-demo-')));
  process.on('exit', () => rmSync(top, { recursive: true, force: true }));
  const project = join(top, 'shop');
  const { PATH, TERM, NO_COLOR } = process.env;
  const env = {
    PATH: `${top}/bin:${dirname(process.execPath)}:${PATH}`,
    TERM,
    NO_COLOR,
    HOME: top,
    QGATE_HOME: join(top, '.qgate'),
    DEMO_QGATE: here('../../dist/cli/qgate.cjs'),
    DEMO_AGENT: here('scripted-agent.mjs'),
  };

  const write = (path, text, mode) => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text, { mode });
  };
  write('../bin/qgate', '#!/bin/sh\nexec node "$DEMO_QGATE" "$@"\n', 0o755);
  write('../bin/scripted-agent', '#!/bin/sh\nexec node "$DEMO_AGENT" "$@"\n', 0o755);
  write('../.gitconfig', '[user]\nname = Demo\nemail = demo@example.com\n[core]\npager = cat\n');
  mkdirSync(project);

  return {
    write,
    heading: (text) => console.log(`\n━━ ${text}`),
    /** Shows a command and runs it. The demo fails if it does not end as the story says. */
    type(command, expectedStatus = 0) {
      console.log(`\n$ ${command}`);
      const { status } = spawnSync('sh', ['-c', command], { cwd: project, env, stdio: ['ignore', 1, 1] });
      if (status !== expectedStatus)
        throw new Error(`Expected exit code ${expectedStatus}, but got ${status}.`);
    },
    /** Starts qgate, and passes a signal on to it, so that the stage outlasts it and is then removed. */
    leaveRunning(args) {
      console.log(`\n$ qgate ${args.join(' ')}`);
      const child = spawn(process.execPath, [env.DEMO_QGATE, ...args], {
        cwd: project,
        env,
        stdio: ['ignore', 1, 1],
      });
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
      child.on('exit', (status) => {
        process.exitCode = status ?? 0;
      });
    },
  };
}
