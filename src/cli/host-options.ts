import { type Command, InvalidArgumentError, Option } from 'commander';
import { findHost, HOST_NAMES, type HostName } from '../hosts/registry.ts';
import type { OutputOptions } from './print.ts';

export interface HostOptions extends OutputOptions {
  host?: HostName[];
  global?: boolean;
}

export function addHostOptions(command: Command, purpose: string): Command {
  return command
    .addOption(
      new Option('--host <name>', `${purpose}; may be repeated`).choices(HOST_NAMES).argParser(toHosts),
    )
    .option('--global', "in your own settings, for every project, and not in this project's");
}

function toHosts(text: string, earlier: HostName[] = []): HostName[] {
  const host = findHost(text);
  if (!host) throw new InvalidArgumentError(`Choose from ${HOST_NAMES.join(', ')}.`);
  return [...earlier, host];
}
