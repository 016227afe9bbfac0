import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

export function detectCargo(folder: ProjectFolder): Detection {
  if (!folder.has('Cargo.toml')) return NOTHING;
  const workspace = /^\[workspace[\].]/m.test(folder.read('Cargo.toml')) ? ' --workspace' : '';
  const keepsLock = folder.wouldTrack('Cargo.lock');
  // Without it, cargo brings a stale lock file up to date in the middle of a check.
  const locked = keepsLock && folder.has('Cargo.lock') ? ' --locked' : '';
  // A report without a test is never green, which a crate that has no tests yet must be able to be.
  const hasTests = folder.files().some((file) => file.endsWith('.rs') && holdsTest(folder.read(file)));
  // Cargo names each test program on stderr, and the program lists its tests on stdout.
  const report = hasTests ? ' --no-fail-fast > "$QGATE_REPORT" 2>&1' : '';

  const notes = [];
  if (keepsLock && !locked)
    notes.push('Cargo will write Cargo.lock: run cargo generate-lockfile and commit it.');
  if (folder.wouldTrack('target/debug')) notes.push('Cargo will write to target/: add it to .gitignore.');
  return {
    gates: [
      {
        name: 'format',
        cmd: 'cargo fmt --all --check',
        autofixCmd: 'cargo fmt --all',
        missing: firstMissing('cargo', 'cargo-fmt'),
      },
      {
        name: 'lint',
        // Each warning counts in the report. As an error, it would keep the crates that follow from being checked.
        cmd: `cargo clippy${workspace}${locked} --message-format=json -- --cap-lints warn > "$QGATE_REPORT"`,
        missing: firstMissing('cargo', 'cargo-clippy'),
      },
      { name: 'test', cmd: `cargo test${workspace}${locked}${report}`, missing: firstMissing('cargo') },
    ],
    notes,
  };
}

function holdsTest(source: string): boolean {
  const fences = Array.from(source.matchAll(/^[ \t]*\/\/[/!] *```(.*)/gm), ([, language]) => language);
  const hasDoctest = fences.some(
    (language, index) => index % 2 === 0 && (language === '' || language === 'rust'),
  );
  return hasDoctest || /#\[(?:\w+::)*(?:test|rstest|test_case)\b/.test(source);
}
