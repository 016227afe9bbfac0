import { temporaryFolder } from './folder.ts';

/** Gives this process an empty home, and none of the caller's git or qgate settings. */
export function useEmptyHome() {
  for (const name of Object.keys(process.env)) {
    if (
      /^(GIT_|GITHUB_|HERMES_|CODEX_|CLAUDE(_|CODE$)|GEMINI_|CURSOR_|COPILOT_|QWEN_|OPENCODE|QGATE_|FLOWCAST_|XDG_|(NO|FORCE)_COLOR$|EMAIL$|NODE_EXTRA_CA_CERTS$)/.test(
        name,
      )
    ) {
      delete process.env[name];
    }
  }
  const HOME = temporaryFolder();
  const home = { HOME, QGATE_HOME: `${HOME}/.qgate`, GIT_CONFIG_NOSYSTEM: '1' };
  Object.assign(process.env, home);
  return home;
}
