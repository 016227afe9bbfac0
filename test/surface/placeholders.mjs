// A fixture is written in one folder and opened in another, so it holds a placeholder for all that depends on that.
import { createHash } from 'node:crypto';

const sha256 = (text, encoding = 'base64url') => createHash('sha256').update(text).digest(encoding);

/**
 * Each placeholder, with what it stands for in the folder `top`. The digests are those under which releases have
 * stored things. They are spelled out here, so that a version which looks elsewhere fails its tests.
 */
export function placeholdersFor(top) {
  const night = `${top}/repositories/night`;
  return [
    ['{SETTINGS-DIGEST}', sha256(`${top}/repositories/own-hooks/.claude/settings.json`, 'hex')],
    ['{TASK-LIST-DIGEST}', sha256(JSON.stringify([night, `${night}/tasks.md`]))],
    ['{POOL-DIGEST}', sha256(night).slice(0, 8)],
    ['/TOP', top],
  ];
}
