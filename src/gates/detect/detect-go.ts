import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

export function detectGo(folder: ProjectFolder): Detection {
  if (!folder.has('go.mod', 'go.work')) return NOTHING;
  // `./...` stops at the edge of a module, so a workspace lists its own.
  const packages = folder.has('go.work') ? "$(go list -m -f '{{.Dir}}/...')" : './...';
  const gofmt = gofmtFor(folder);
  const missing = firstMissing('go');
  // A report without a test is never green, which a module that has no tests yet must be able to be.
  const hasTests = folder.files().some((file) => file.endsWith('_test.go'));
  const test = hasTests ? `go test -json ${packages} > "$QGATE_REPORT"` : `go test ${packages}`;
  return {
    gates: [
      // gofmt exits 0 after listing the files that are wrong, so any output has to count as failure.
      {
        name: 'format',
        cmd: `! ${gofmt('-l')} 2>&1 | grep .`,
        autofixCmd: gofmt('-w'),
        missing: firstMissing('gofmt'),
      },
      { name: 'lint', cmd: `go vet ${packages}`, missing },
      { name: 'test', cmd: test, missing },
    ],
    notes: [],
  };
}

/** Unlike the `go` command, gofmt descends into vendored code and test data. */
function gofmtFor(folder: ProjectFolder): (flag: string) => string {
  const hasForeignCode = folder.has('vendor') || folder.files().some((file) => /(^|\/)testdata\//.test(file));
  const ownFiles = "find . -name '*.go' ! -path '*/vendor/*' ! -path '*/testdata/*'";
  return (flag) => (hasForeignCode ? `${ownFiles} -exec gofmt ${flag} {} +` : `gofmt ${flag} .`);
}
