/** Whether this code runs as the `qgate` command, and not as a library in another program. */
export const isExecutable = /\/cli\/[^/]+\.cjs$/.test(import.meta.url);
