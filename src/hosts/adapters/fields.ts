type Payload = Record<string, unknown>;

/** Hosts add, drop and null their fields between versions, so anything but text counts as absent. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function eventNameOf(payload: Payload): string {
  const name = textOf(payload.hook_event_name);
  if (!name) throw new Error('The payload has no hook_event_name.');
  return name;
}

export function sessionOf(id: unknown): string {
  return textOf(id) || 'unnamed';
}

/** Who is speaking and from where, as Claude Code, Codex and Gemini all say it. */
export function originOf(host: string, payload: Payload) {
  return { host, session: sessionOf(payload.session_id), cwd: textOf(payload.cwd) || process.cwd() };
}
