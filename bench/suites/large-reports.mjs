// QGATE_BENCH_BEFORE names the `dist/cli/qgate.cjs` of an earlier build, to compare with.
// QGATE_BENCH_SHAPES is a pattern that picks shapes by name.
import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { countFiles, FORMATS, reportText } from '../support/large-reports.mjs';
import { median } from '../support/measure.mjs';
import { createSandbox, QGATE } from '../support/sandbox.mjs';

export const title = '`qgate hook`: a stop after an edit, with a report of 42 MB';

const REPORT_BYTES = 42e6;

/** With `exitCode` 1 the gate is red on the base too, unless `base` gives that another report. */
const SHAPES = {
  'JUnit, passing': { format: FORMATS.passing },
  'JUnit, few old failures': { format: FORMATS.fewFailing, exitCode: 1 },
  'JUnit, half old failures': { format: FORMATS.halfFailing, exitCode: 1 },
  'JUnit, half declared': { format: FORMATS.halfFailing, exitCode: 1, isDeclared: true },
  'JUnit, half broken': { format: FORMATS.halfFailing, exitCode: 1, base: FORMATS.passing },
  'SARIF, old findings': { format: FORMATS.sarif, exitCode: 1 },
  'Jest, passing': { format: FORMATS.jest },
  LCOV: { format: FORMATS.lcov, turns: 1 },
  Cobertura: { format: FORMATS.cobertura, turns: 1 },
};

export async function* measure() {
  // Each sandbox cleans up on exit, and there are up to two for each shape.
  process.setMaxListeners(process.getMaxListeners() + 2 * Object.keys(SHAPES).length);
  const { QGATE_BENCH_BEFORE: earlier, QGATE_BENCH_SHAPES: chosen = '' } = process.env;
  for (const [name, shape] of Object.entries(SHAPES)) {
    if (!new RegExp(chosen).test(name)) continue;
    const now = takeTurns(QGATE, shape);
    assert.deepEqual(new Set(now.outcomes), new Set([shape.base ? 'block' : 'pass']));
    const before = earlier && takeTurns([process.execPath, resolve(earlier)], shape);
    const was = (describe) => (before ? `; before: ${describe(before)}` : '');
    const peaks = ({ peaksMb }) => peaksMb.map(Math.round).join(', ');
    const times = ({ stopsMs, cpuMs }) => `${seconds(stopsMs)} s (CPU ${seconds(cpuMs)})`;

    const [peak, growth] = [Math.max(...now.peaksMb), now.growthMb];
    yield { label: `${name}: peak`, value: peak, unit: 'MB', limit: 400, detail: peaks(now) + was(peaks) };
    const stop = {
      label: `${name}: stop`,
      detail: times(now) + was((run) => `${times(run)}, ${[...new Set(run.outcomes)]}`),
    };
    yield before
      ? { ...stop, value: median(now.stopsMs) / median(before.stopsMs), unit: 'x', limit: 0.333 }
      : { ...stop, value: median(now.stopsMs) / 1000, unit: 's' };
    const detail = `a turn${was(({ growthMb }) => `${growthMb.toFixed(1)} MB`)}`;
    yield { label: `${name}: home grows`, value: growth, unit: 'MB', limit: 11, detail };
  }
}

/** Each turn is a prompt, an edit and a stop, through the installed hooks. The first stop may have to measure the base. */
function takeTurns(qgate, { format, base, exitCode = 0, isDeclared, turns = 3 }) {
  const sandbox = createSandbox(50);
  const { top, repo, env, run } = sandbox;
  const [report, baseReport, probe, usage] = ['report', 'base', 'probe.cjs', 'usage'].map((name) =>
    join(top, name),
  );
  const fileCount = countFiles(format, REPORT_BYTES);
  const onBase = base ? `test -f src/edited.js || exec cp ${baseReport} "$QGATE_REPORT"; ` : '';
  const cmd = `${onBase}cp ${report} "$QGATE_REPORT"; exit ${exitCode}`;
  writeFileSync(join(repo, 'qgate.yaml'), `gates:\n  test: { cmd: ${JSON.stringify(cmd)} }\n`);
  run([...qgate, 'init', '--host', 'claude']);
  run(['sh', '-c', 'git add -A && git commit -qm gate']);
  if (base) writeFileSync(baseReport, reportText(base, fileCount, 0));
  if (isDeclared) {
    writeFileSync(report, reportText(format, fileCount, 0));
    run([...qgate, 'baseline']);
  }

  const { hooks } = JSON.parse(readFileSync(join(repo, '.claude/settings.json'), 'utf8'));
  const hook = (event, fields) => {
    const input = JSON.stringify({ session_id: 'bench', cwd: repo, hook_event_name: event, ...fields });
    if (hooks[event]) run(['/bin/sh', '-c', hooks[event][0].hooks[0].command], { input });
  };
  const note = `require('fs').appendFileSync(${JSON.stringify(usage)}, JSON.stringify(process.resourceUsage()) + '\\n')`;
  writeFileSync(probe, `process.on('exit', () => ${note});`);
  env.NODE_OPTIONS = `--require ${probe}`;

  const bytesBefore = sizeOf(env.QGATE_HOME);
  const result = { stopsMs: [], cpuMs: [], peaksMb: [] };
  for (let turn = 1; turn <= turns; turn++) {
    writeFileSync(report, reportText(format, fileCount, turn));
    // A turn that is blocked goes on, so its later stops have no prompt of their own.
    if (!base || turn === 1) hook('UserPromptSubmit', { prompt: 'What time is it?' });
    const file_path = join(repo, 'src/edited.js');
    hook('PreToolUse', { tool_name: 'Write', tool_input: { file_path } });
    appendFileSync(file_path, `export const scale${turn} = (items) => items.map((item) => item.size);\n`);
    writeFileSync(usage, '');
    const start = performance.now();
    hook('Stop', { last_assistant_message: 'It is noon.', stop_hook_active: Boolean(base) && turn > 1 });
    result.stopsMs.push(performance.now() - start);
    const used = readFileSync(usage, 'utf8').trim().split('\n').map(JSON.parse);
    result.peaksMb.push((Math.max(...used.map(({ maxRSS }) => maxRSS)) * 1024) / 1e6);
    result.cpuMs.push(used.reduce((sum, each) => sum + each.userCPUTime + each.systemCPUTime, 0) / 1000);
  }
  const growthMb = (sizeOf(env.QGATE_HOME) - bytesBefore) / turns / 1e6;
  const decisions = JSON.parse(run([...qgate, 'log', '--json']).stdout).filter(({ kind }) => kind === 'hook');
  assert.equal(decisions.length, turns);
  rmSync(top, { recursive: true });
  return { ...result, growthMb, outcomes: decisions.map(({ outcome }) => outcome) };
}

function sizeOf(folder) {
  const stats = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return stats.reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0);
}

function seconds(timesMs) {
  return timesMs.map((ms) => (ms / 1000).toFixed(1)).join(', ');
}
