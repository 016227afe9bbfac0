import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

export function detectRuby(folder: ProjectFolder): Detection {
  if (!folder.files().some((file) => /^spec\/.*_spec\.rb$/.test(file))) return NOTHING;
  const isBundled = folder.has('Gemfile');
  const rspec = isBundled ? 'bundle exec rspec' : 'rspec';
  const cmd = `${rspec} --no-fail-fast --format progress --format json --out "$QGATE_REPORT"`;
  return {
    gates: [{ name: 'test', cmd, missing: firstMissing(isBundled ? 'bundle' : 'rspec') }],
    notes: [],
  };
}
