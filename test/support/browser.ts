import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The Chromium on the PATH, or the browser that `$CHROMIUM` names. */
export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  return chromium.launch({ executablePath, args: ['--disable-quic', '--disable-gpu'] });
}
