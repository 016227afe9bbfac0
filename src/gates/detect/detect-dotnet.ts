import { quoteForShell } from '../../process/describe.ts';
import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

const SOLUTION = /^[^/]+\.slnx?$/;
const PROJECT = /\.(?:cs|fs|vb)proj$/;
const TEST_PROJECT = /Microsoft\.NET\.Test\.Sdk|<IsTestProject>true|MSTest|\bxunit\b|\bNUnit\b|\bTUnit\b/i;

export function detectDotnet(folder: ProjectFolder): Detection {
  const projects = folder.files().filter((file) => PROJECT.test(file));
  const solutions = folder.files().filter((file) => SOLUTION.test(file));
  const choices = [...solutions, ...projects.filter((file) => !file.includes('/'))];
  const [first] = choices.toSorted(
    (a, b) => Number(SOLUTION.test(b)) - Number(SOLUTION.test(a)) || a.length - b.length,
  );
  if (first === undefined) return NOTHING;

  // dotnet refuses to choose among several.
  const target = choices.length > 1 ? ` ${quoteForShell(`./${first}`)}` : '';
  const missing = firstMissing('dotnet');
  const notes = ['bin', 'obj']
    .filter((name) => projects.some((file) => folder.wouldTrack(file.replace(/[^/]+$/, `${name}/Debug`))))
    .map((name) => `dotnet will write to ${name}/: add it to .gitignore.`);
  if (choices.length > 1)
    notes.push(`There are several solutions or projects, and the gate covers ${first}.`);
  if (!TEST_PROJECT.test(folder.read(...projects, 'Directory.Build.props')))
    return { gates: [{ name: 'build', cmd: `dotnet build${target}`, missing }], notes };

  if (folder.read('global.json').includes('Microsoft.Testing.Platform')) {
    const cmd = `dotnet test${target && (solutions.length > 0 ? ' --solution' : ' --project')}${target}`;
    const note = 'The .NET tests get no report, because Microsoft.Testing.Platform needs a package for one.';
    return { gates: [{ name: 'test', cmd, missing }], notes: [...notes, note] };
  }
  // Each project writes a file of its own into that folder.
  const cmd = `dotnet test${target} --logger trx --results-directory "$QGATE_REPORT"`;
  return { gates: [{ name: 'test', cmd, missing }], notes };
}
