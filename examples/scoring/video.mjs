// Usage: node video.mjs CLIP TARGET_SECONDS PROTAGONIST_RATIO
// ffprobe measures the clip. The ratio is yours to supply, as from a vision model.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { createDurationChecker, createProtagonistChecker, QualityGate } from 'qgate/score';

const [clip, target, ratio] = process.argv.slice(2);
if (ratio === undefined) {
  console.error('Usage: node video.mjs CLIP TARGET_SECONDS PROTAGONIST_RATIO');
  process.exit(2);
}

const probe = execFileSync('ffprobe', ['-v', 'error', '-show_format', '-of', 'json', resolve(clip)]);

const gate = new QualityGate({ strict: true })
  .register(createProtagonistChecker({ required: true }))
  .register(createDurationChecker({ tolerance: 0.15, required: true }));

const { pass, checks } = await gate.check({
  protagonist_ratio: Number(ratio),
  target_duration: Number(target),
  total_duration: Number(JSON.parse(probe).format.duration),
});

for (const { status, name, reason } of checks) console.log(`${status} ${name}: ${reason}`);
process.exitCode = pass ? 0 : 1;
