import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

const GRADLE_SCRIPT = /(?:^|\/)(?:build|settings)\.gradle(?:\.kts)?$/;
const TEST_SOURCES = ['java', 'kotlin', 'groovy', 'scala'].map((language) => `src/test/${language}`);
/** Settings with which Maven stops early, or lets tests fail without a report in the usual place. */
const UNREPORTED_IN_MAVEN =
  /<(?:surefire\.)?skipAfterFailureCount>(?!0<)|<disableXmlReport>true|<reportsDirectory>(?![^<]*surefire-reports<)|scalatest-maven-plugin|frontend-maven-plugin/;

/** A project with both builds has one set of tests, so it gets one gate: Maven's, unless only Gradle can run. */
export function detectJvm(folder: ProjectFolder): Detection {
  const builds = [detectMaven(folder), detectGradle(folder)].filter(({ gates }) => gates.length > 0);
  const chosen = builds.find(({ gates }) => !gates[0]?.missing) ?? builds[0] ?? NOTHING;
  if (builds.length < 2) return chosen;
  const [used, other] = chosen === builds[0] ? ['Maven', 'Gradle'] : ['Gradle', 'Maven'];
  return {
    ...chosen,
    notes: [...chosen.notes, `The tests run with ${used}, so the ${other} build is left out.`],
  };
}

function detectMaven(folder: ProjectFolder): Detection {
  if (!folder.has('pom.xml')) return NOTHING;
  const { program, missing } = launcher(folder, 'mvn', '.mvn/wrapper/maven-wrapper.properties');
  const poms = folder.files().filter((file) => /(?:^|\/)pom\.xml$/.test(file));
  const settings = folder.read(...poms).replace(/<!--.*?-->/gs, '');
  const notes = folder.wouldTrack('target/classes')
    ? ['Maven will write to target/: add it to .gitignore.']
    : [];
  const plain = { name: 'test', cmd: `${program} -B test`, missing };
  if (!hasTests(folder, poms) && !settings.includes('<testSourceDirectory>'))
    return { gates: [plain], notes };

  const obstacle = UNREPORTED_IN_MAVEN.exec(settings)?.[0].replace(/^<|>.*/g, '');
  if (obstacle)
    return {
      gates: [plain],
      notes: [...notes, `Maven's tests get no report, because a pom.xml has ${obstacle}.`],
    };
  // `--fail-at-end` would still skip each module that depends on one with a failing test.
  const cmd = `${plain.cmd} -Dmaven.test.failure.ignore=true`;
  return { gates: [{ ...plain, cmd, report: '**/target/surefire-reports/TEST-*.xml' }], notes };
}

function detectGradle(folder: ProjectFolder): Detection {
  const scripts = folder.files().filter((file) => GRADLE_SCRIPT.test(file));
  if (!scripts.some((file) => !file.includes('/'))) return NOTHING;
  const { program, missing } = launcher(folder, 'gradle', 'gradle/wrapper/gradle-wrapper.jar');
  const settings = folder.read(...scripts);
  const notes = ['.gradle', 'build']
    .filter((name) => folder.wouldTrack(`${name}/reports`))
    .map((name) => `Gradle will write to ${name}/: add it to .gitignore.`);
  // Every project has `check`, where Kotlin Multiplatform has no `test`.
  if (!hasTests(folder, scripts))
    return { gates: [{ name: 'test', cmd: `${program} check`, missing }], notes };

  const stopsEarly = /\bfailFast\b(?! *=? *false)/.test(settings);
  if (stopsEarly && hasWrapperBefore(folder, '8.3')) {
    const note = "Gradle's tests get no report, because only Gradle 8.3 and later can turn failFast off.";
    return { gates: [{ name: 'test', cmd: `${program} test`, missing }], notes: [...notes, note] };
  }
  // After `cleanTest` each module writes its reports again, even one whose tests are up to date.
  const clean = /\bandroid\s*\{/.test(settings) ? '' : ' cleanTest';
  const cmd = `${program}${clean} test${stopsEarly ? ' --no-fail-fast' : ''} --continue`;
  return { gates: [{ name: 'test', cmd, report: '**/build/test-results/*/TEST-*.xml', missing }], notes };
}

/** The project's wrapper if it is whole, since that pins the version, and otherwise the installed program. */
function launcher(folder: ProjectFolder, tool: string, wrapperPart: string) {
  const wrapper = `${tool}w`;
  if (!folder.has(wrapper) || !folder.has(wrapperPart)) return { program: tool, missing: firstMissing(tool) };
  const missing = process.env.JAVA_HOME ? undefined : firstMissing('java');
  // A wrapper that was committed on Windows is not executable.
  const shell = folder.read(wrapper).match(/^#!.*\b(bash)\b/)?.[1] ?? 'sh';
  return { program: folder.isExecutable(wrapper) ? `./${wrapper}` : `${shell} ${wrapper}`, missing };
}

/** A report without a test is never green. The sources lie too deep for `files()`, so each module is asked. */
function hasTests(folder: ProjectFolder, manifests: string[]): boolean {
  const modules = new Set(manifests.map((file) => file.replace(/[^/]+$/, '')));
  // Gradle can define a module in the root's script alone.
  for (const [name] of folder
    .read('settings.gradle', 'settings.gradle.kts')
    .matchAll(/(?<=["'])[\w:./-]+(?=["'])/g))
    modules.add(`${name.replace(/^:/, '').replaceAll(':', '/')}/`);
  return [...modules].some((module) => folder.has(...TEST_SOURCES.map((sources) => module + sources)));
}

function hasWrapperBefore(folder: ProjectFolder, version: string): boolean {
  const pinned = /gradle-(\d+\.\d+)/.exec(folder.read('gradle/wrapper/gradle-wrapper.properties'))?.[1];
  return pinned !== undefined && pinned.localeCompare(version, 'en', { numeric: true }) < 0;
}
