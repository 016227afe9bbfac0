import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach } from 'vitest';
import { useEmptyHome } from './empty-home.ts';

beforeEach(() => void useEmptyHome());

// The audit file is archived when a month ends, and many tests read it whole, so none starts in a month's last minute.
beforeEach(async () => {
  const now = new Date();
  const leftMs = Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1) - now.getTime();
  if (leftMs < 60_000) await sleep(leftMs);
});
