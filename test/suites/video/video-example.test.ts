import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/folder.ts';

test.each([
  ['2', '0.8', 0, 'pass duration-accuracy: 2 s is 0% off the target of 2 s'],
  ['4', '0.8', 1, 'fail duration-accuracy: 2 s is 50% off the target of 4 s'],
  ['2', '0.1', 1, 'fail vision-protagonist: protagonist_ratio is 0.1'],
])('a real two-second clip, with a target of %s s and a ratio of %s', (target, ratio, status, line) => {
  const clip = `${temporaryFolder()}/a clip.mp4`;
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', 'testsrc=duration=2:size=64x64:rate=10', clip]);
  const result = spawnSync(process.execPath, ['examples/scoring/video.mjs', clip, target, ratio], {
    encoding: 'utf8',
  });
  expect(result).toMatchObject({ status, stdout: expect.stringContaining(line) });
});
