// Every test gets an empty home and none of the caller's git or qgate settings.
import { beforeEach } from 'vitest';
import { temporaryFolder } from './folder.ts';

beforeEach(() => {
  for (const name of Object.keys(process.env)) {
    if (
      /^(GIT_|GITHUB_|HERMES_|CODEX_|CLAUDE(_|CODE$)|GEMINI_|CURSOR_|COPILOT_|QWEN_|OPENCODE|QGATE_|FLOWCAST_|XDG_|(NO|FORCE)_COLOR$|EMAIL$|NODE_EXTRA_CA_CERTS$)/.test(
        name,
      )
    ) {
      delete process.env[name];
    }
  }
  process.env.HOME = temporaryFolder();
  process.env.QGATE_HOME = `${process.env.HOME}/.qgate`;
  process.env.GIT_CONFIG_NOSYSTEM = '1';
});
