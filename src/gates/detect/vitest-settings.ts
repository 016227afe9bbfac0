export const VITEST_SETTINGS = ['vitest', 'vite'].flatMap((name) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((end) => `${name}.config.${end}`),
);

/** Whether a run of Vitest may enforce coverage. Settings that come from another file cannot be seen, and so may. */
export function mayHaveThresholds(command: string, settings: string): boolean {
  return (
    /\bthresholds\b/.test(`${command} ${settings}`) ||
    /\bvitest\b[^&|;\n]*\s(?:-[cr]|--config|--root)\b/.test(command) ||
    /\bmergeConfig\b|\b(?:from|require) *\(?['"](?:\.|@[\w-]+\/[\w/-]*config)/.test(settings)
  );
}
