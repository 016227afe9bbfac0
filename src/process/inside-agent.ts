import { ConfigError } from '../errors.ts';

/** Whether this process descends from an agent that qgate started. */
export function isInsideAgent(): boolean {
  return Boolean(process.env.QGATE_AGENT);
}

/** An agent does not set its own bar. */
export function refuseInsideAgent(command: string): void {
  if (isInsideAgent()) {
    throw new ConfigError(
      `\`qgate ${command}\` is for a person, and this is an agent that qgate started. Ask them to run it.`,
    );
  }
}
