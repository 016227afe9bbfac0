import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { expect } from 'vitest';

// Read before a test replaces the home: npm needs the caller's registry, certificates and cache.
const { NODE_EXTRA_CA_CERTS, npm_config_userconfig, npm_config_cache } = process.env;
const NPM_SETTINGS = {
  NODE_EXTRA_CA_CERTS,
  npm_config_userconfig: npm_config_userconfig ?? `${homedir()}/.npmrc`,
  npm_config_cache: npm_config_cache ?? `${homedir()}/.npm`,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

export const INSTALL_TIMEOUT_MS = 600_000;

/** A shell, as GitHub starts one, in which npm's global folder is `prefix`. */
export function createShell(prefix: string) {
  const attempt = (script: string, cwd: string, env = {}) =>
    spawnSync('bash', ['-ec', script], {
      cwd,
      encoding: 'utf8',
      env: {
        ...process.env,
        ...NPM_SETTINGS,
        npm_config_prefix: prefix,
        npm_config_global_prefix: prefix,
        PATH: `${prefix}/bin:${process.env.PATH}`,
        ...env,
      },
    });
  const run = (script: string, cwd: string, env = {}) => {
    const { status, stdout, stderr } = attempt(script, cwd, env);
    expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout.trim();
  };
  return { attempt, run };
}
