/** Gradle's word that a task had nothing to do, Surefire's that tests failed or that it lost their process, and any runner's on coverage. */
const NOTICE =
  /^> Task \S*test\S* UP-TO-DATE|for the individual test results|The forked VM terminated|There was an? (?:timeout|error) .{0,20}in the fork|cover.{0,200}threshold|Required test coverage|Stopped processing SimpleCov|reportOnFailure|Coverage (?:data for|enabled with|report from)/i;
const UP_TO_DATE = /^> Task ((?::[^\s:]+)*):([^\s:]+) UP-TO-DATE/gm;
const TASK_RESULTS = /^(?:(.*)\/)?build\/test-results\/([^/]+)$/;
const LONGEST_LINE = 2000;
const MOST_NOTICES = 10_000;

/** Keeps the lines of a build's output that bear on its reports. Otherwise only the end of a long output is kept. */
export class BuildNotices {
  readonly #lines = new Set<string>();
  #unfinished = Buffer.alloc(0);

  add(chunk: Buffer): void {
    const bytes = Buffer.concat([this.#unfinished, chunk]);
    const end = bytes.lastIndexOf('\n') + 1;
    this.#unfinished = bytes.subarray(end).subarray(-LONGEST_LINE);
    for (const line of bytes.toString('utf8', 0, end).split('\n')) {
      if (this.#lines.size < MOST_NOTICES && NOTICE.test(line)) this.#lines.add(line.slice(0, LONGEST_LINE));
    }
  }

  text(): string {
    return [...this.#lines].join('\n');
  }

  /** Gives a test of whether a folder holds the results of a Gradle task that is up to date, and so still true. */
  confirmer(): (folder: string) => boolean {
    // A module's folder may lie anywhere, but by default has the module's name.
    const keyOf = (module = '', task = '') => `${module.split(/[:/]/).at(-1)}:${task}`;
    const tasks = new Set(
      Array.from(this.text().matchAll(UP_TO_DATE), ([, module, task]) => keyOf(module, task)),
    );
    return (folder) => {
      const [, module, task] = TASK_RESULTS.exec(folder) ?? [];
      return tasks.has(keyOf(module, task));
    };
  }
}
