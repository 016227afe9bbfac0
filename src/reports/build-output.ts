// Maven, Gradle and dotnet report on tests alone. That a build broke around them shows only in what they print.
import { linesOf } from './lines.ts';
import { pathOfUri, type Relativize } from './relativizer.ts';
import { MAX_MESSAGE_CHARACTERS, type Subfailure, sourceLocation, type TestResult } from './report.ts';

const COMPILE_ERRORS = [
  /^\[ERROR\] (?<file>.+?\.java):\[(?<line>\d+)(?:,\d+)?\] (?<message>.+)/, // Maven
  /^(?<file>\S.*?\.java):(?<line>\d+): error: (?<message>.+)/, // javac
  /^(?:e:|\[ERROR\]) (?<file>.+?\.kts?):(?: \()?(?<line>\d+)(?::\d+|, \d+\):?) (?<message>.+)/, // Kotlin
];
/** javac says on a later line which symbol it cannot find, or which types differ. */
const DETAIL = /^(?:\[ERROR\])? +((?:symbol|required|found|reason): .*)/;
const MSBUILD_ERROR =
  /^(?=.*\.\w+proj\b)(?<file>.+?)(?:\((?<line>\d+)[\d,]*\))? ?: error (?<message>[A-Z]+\d+: .+?)(?: \[[^[]+\])?$/;
const MAVEN_FAILURE = /^\[ERROR\] (Failed to execute goal .*?)(?: -> \[Help \d+\])?$/;
const MAVEN_SEQUEL = /^\[ERROR\] (?!-> \[Help|Failed to execute goal )(.+)/;
/** Surefire may pass over these when it is told to go on after a failing test. */
const LOST_FORK =
  /The forked VM terminated without.*|There was (?:a timeout|an error) (?:or other error )?in the fork.*/;
const GRADLE_FAILURE = '* What went wrong:';
/** How Gradle and Maven say that tests have failed, and nothing else. Some versions of Surefire give no reason. */
const ONLY_TESTS =
  /^Execution failed for task .*\n> There were failing tests.*$|: There are test failures\.?$|-(?:surefire|failsafe)-plugin:.* on project \S+:$/;

/** What failed in a build other than its tests: the compiler's errors, or else the words of the build tool. */
export function buildFailuresIn(output: string, relativize: Relativize): TestResult[] {
  const compileErrors: Subfailure[] = [];
  const failures: Subfailure[] = [];
  let gradleFailure: Subfailure | undefined;
  let mavenFailure: Subfailure | undefined;
  for (const line of linesOf(relativize(output))) {
    const lastError = compileErrors.at(-1);
    const detail = DETAIL.exec(line)?.[1];
    if (lastError && detail) extend(lastError, detail);
    const error = COMPILE_ERRORS.map((form) => form.exec(line)?.groups).find(Boolean);
    if (error) compileErrors.push(placed(error));

    // Gradle follows a headline with its causes, which are indented or marked.
    if (gradleFailure?.message && !/^[> ]/.test(line)) gradleFailure = undefined;
    if (gradleFailure && !line.startsWith('> Task ')) extend(gradleFailure, line.trim());
    if (line === GRADLE_FAILURE) {
      gradleFailure = { message: '' };
      failures.push(gradleFailure);
    }
    const msbuild = line.includes(': error ') ? MSBUILD_ERROR.exec(line)?.groups : undefined;
    if (msbuild) failures.push(placed(msbuild));
    const message = LOST_FORK.exec(line)?.[0] ?? MAVEN_FAILURE.exec(line)?.[1];
    const sequel = MAVEN_SEQUEL.exec(line)?.[1];
    if (mavenFailure && sequel) extend(mavenFailure, sequel);
    else mavenFailure = undefined;
    if (message && !ONLY_TESTS.test(message)) {
      mavenFailure = { message };
      failures.push(mavenFailure);
    }
  }

  const others = failures.filter(({ message }) => !ONLY_TESTS.test(message));
  const causes = others.length > 0 && compileErrors.length > 0 ? compileErrors : others;
  // Each tool repeats its errors at the end.
  const distinct = new Map(
    causes.map((each) => [`${each.file}:${each.line}:${each.message.split('\n')[0]}`, each]),
  );
  return Array.from(distinct.values(), (cause) => ({
    id: 'build',
    name: 'build',
    status: 'errored',
    ...cause,
    subfailures: [],
  }));
}

function placed({ file = '', line, message = '' }: Record<string, string>): Subfailure {
  return {
    message,
    ...sourceLocation(file.startsWith('file:') ? pathOfUri(file) : file.trim(), Number(line)),
  };
}

function extend(failure: Subfailure, line: string): void {
  failure.message = `${failure.message}\n${line}`.trim().slice(0, MAX_MESSAGE_CHARACTERS);
}

/** The folders in which Surefire says that it has reported a failing test. */
export function foldersWithFailures(output: string): string[] {
  const form = /(?:Please refer to|See) (.+) for the individual test results/;
  return Array.from(linesOf(output)).flatMap((line) => form.exec(line)?.[1] ?? []);
}
