import { type Folder, findProgram, firstMissing } from './folder.ts';

/** How a project's Python tools are started. */
export interface PythonEnvironment {
  command(program: string): string;
  has(program: string): boolean;
  /** The command that runs a module with the project's folder importable. */
  module(name: string): string;
  notes: string[];
}

const MANAGERS = [
  // `--frozen`, so that a check never rewrites the lock file.
  { program: 'uv', lock: 'uv.lock', run: 'uv run --frozen', install: 'uv sync' },
  { program: 'poetry', lock: 'poetry.lock', run: 'poetry run', install: 'poetry install' },
];

export function pythonEnvironment(folder: Folder): PythonEnvironment {
  const venv = ['.venv', 'venv'].find((name) => folder.has(`${name}/bin/python`));
  const isInVenv = (program: string) => folder.has(`${venv}/bin/${program}`);
  const manager = MANAGERS.find(({ lock }) => folder.has(lock));

  if (manager && findProgram(manager.program)) {
    const lock = folder.read(manager.lock);
    return {
      command: (program) => `${manager.run} ${program}`,
      module: (name) => `${manager.run} python -m ${name}`,
      has: (program) =>
        program === 'python3' || (venv ? isInVenv(program) : lock.includes(`\nname = "${program}"\n`)),
      notes: venv ? [] : [`If the Python dependencies are not installed yet, run ${manager.install}.`],
    };
  }
  if (venv) {
    return {
      command: (program) => (isInVenv(program) ? `${venv}/bin/${program}` : program),
      module: (name) => `${venv}/bin/python -m ${name}`,
      // Of the tools on the PATH, only ruff can do without the project's packages.
      has: (program) => isInVenv(program) || (program === 'ruff' && !firstMissing(program)),
      notes: [],
    };
  }
  return {
    command: (program) => program,
    // A tool that pipx installed is not a module of the interpreter on the PATH.
    module: (name) =>
      findProgram(name) && findProgram(name) !== findProgram('python3') ? name : `python3 -m ${name}`,
    has: (program) => !firstMissing(program),
    notes: manager
      ? [
          `There is a ${manager.lock}, but ${manager.program} is not installed: the gates use the tools on the PATH.`,
        ]
      : [],
  };
}
