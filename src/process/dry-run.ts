const OFF = new Set(['', '0', 'false']);

/**
 * Whether `QGATE_DRY_RUN` or `FLOWCAST_DRY_RUN` asks that no command be run.
 *
 * @example
 * if (isDryRun()) console.log('checking the shape of the flow only');
 */
export function isDryRun(env: Record<string, string | undefined> = process.env): boolean {
  return [env.QGATE_DRY_RUN, env.FLOWCAST_DRY_RUN].some((value = '') => !OFF.has(value.trim().toLowerCase()));
}
