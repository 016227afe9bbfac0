import type { Environment } from '../process/environment.ts';
import { tryGit } from './run-git.ts';

export const QGATE_IDENTITY = { ...identityOf('AUTHOR'), ...identityOf('COMMITTER') };

/** What to add to the environment so that a commit succeeds where git knows no name or address. */
export function fallbackIdentity(cwd: string): Environment {
  const unknown = ['AUTHOR', 'COMMITTER'].filter(
    (role) => tryGit(['var', `GIT_${role}_IDENT`], { cwd }).status !== 0,
  );
  return Object.assign({}, ...unknown.map(identityOf));
}

function identityOf(role: string): Environment {
  return { [`GIT_${role}_NAME`]: 'qgate', [`GIT_${role}_EMAIL`]: 'qgate@localhost' };
}
