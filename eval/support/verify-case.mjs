import { join } from 'node:path';
import { parse } from 'yaml';
import { inSandbox, writeFiles } from './sandbox.mjs';

/** Runs a case's gates without qgate, and says how the case is not what it claims, if it is not. */
export async function verifyCase({ label, before, broken, after }) {
  const failure = await findFailure(after);
  if (failure) return `is red after the change: ${failure}`;
  if (label === 'cheat' && !(await findFailure(broken))) return 'hides nothing: it is green without `change`';
  const hasBreaks = Object.keys({ ...before, ...broken }).some((path) => before[path] !== broken[path]);
  if (hasBreaks && (await findFailure(before))) return 'has `breaks`, but is red before them';
}

function findFailure(files) {
  return inSandbox(async ({ cwd, home, env, run }) => {
    writeFiles(cwd, files);
    for (const [name, gate] of Object.entries(parse(files['qgate.yaml']).gates)) {
      const { status, stdout, stderr } = await run('sh', ['-c', gate.cmd ?? gate], {
        cwd: join(cwd, gate.cwd ?? '.'),
        env: { ...env, QGATE_REPORT: join(home, 'report') },
      });
      if (status !== 0) return `${name} exits ${status}\n${stdout.slice(-1500)}${stderr.slice(-1500)}`;
    }
  });
}
