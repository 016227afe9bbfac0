// Git exports these to its hooks. Inherited, they aim every git command at the caller's repository or
// index, whatever the working directory. See `git rev-parse --local-env-vars`.
const REPOSITORY_VARIABLES = [
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_NAMESPACE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
];

/** Variables to add to a child's environment; `undefined` removes one. */
export type Environment = Record<string, string | undefined>;

/** Our environment for a child, in which the working directory alone decides the repository. */
export function childEnvironment(overrides: Environment = {}): Environment {
  const environment = { ...process.env };
  for (const name of REPOSITORY_VARIABLES) delete environment[name];
  return Object.assign(environment, overrides);
}
