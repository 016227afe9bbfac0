import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

export function detectCargo(folder: ProjectFolder): Detection {
  if (!folder.has('Cargo.toml')) return NOTHING;
  const workspace = /^\[workspace[\].]/m.test(folder.read('Cargo.toml')) ? ' --workspace' : '';
  const keepsLock = folder.wouldTrack('Cargo.lock');
  // Without it, cargo brings a stale lock file up to date in the middle of a check.
  const locked = keepsLock && folder.has('Cargo.lock') ? ' --locked' : '';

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
        cmd: `cargo clippy${workspace}${locked} -- -D warnings`,
        missing: firstMissing('cargo', 'cargo-clippy'),
      },
      { name: 'test', cmd: `cargo test${workspace}${locked}`, missing: firstMissing('cargo') },
    ],
    notes,
  };
}
