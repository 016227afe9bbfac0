/** How much longer than qgate's own deadline a host must wait, for qgate to wind up and say so. */
export const HOST_MARGIN_MS = 10_000;

/** The shortest time that any host waits for a prompt's hook. */
export const PROMPT_TIMEOUT_MS = 30_000;
