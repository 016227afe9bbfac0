import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const QGATE = fileURLToPath(new URL('../../dist/cli/qgate.cjs', import.meta.url));

/** Gives each row its `decision`, from the built command in a home of its own. */
export function review(rows, { promptClass, config } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'qgate-eval-'));
  try {
    if (config) copyFileSync(config, join(home, 'config.yaml'));
    // Without --session each row is its own, so none meets the loop breaker or the budget of another.
    const turns = rows.map(({ prompt, answer }, index) =>
      JSON.stringify({ id: String(index), prompt, answer }),
    );
    writeFileSync(join(home, 'batch.jsonl'), `${turns.join('\n')}\n`);
    const args = [
      'review',
      '--batch',
      'batch.jsonl',
      '--json',
      ...(promptClass ? ['--class', promptClass] : []),
    ];
    const { stdout, stderr } = spawnSync(process.execPath, [QGATE, ...args], {
      cwd: home,
      env: { ...process.env, QGATE_HOME: home },
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    const decisions = stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    const byId = new Map(decisions.map((decision) => [decision.inputId, decision]));
    return rows.map((row, index) => {
      const decision = byId.get(String(index));
      if (!decision)
        throw new Error(`qgate gave no decision on ${row.id}.\n${stderr || stdout.slice(0, 1000)}`);
      return { ...row, decision };
    });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
