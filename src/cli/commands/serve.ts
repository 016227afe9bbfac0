import { type Command, InvalidArgumentError } from 'commander';
import { ENDING_SIGNALS } from '../../process/ending-signals.ts';
import { jsonOption, toList, toText } from '../arguments.ts';
import { type OutputOptions, printError, printResult } from '../print.ts';

const DEFAULT_PORT = 7428;

interface ServeFlags extends OutputOptions {
  port: number;
  host: string;
  allowHost?: string[];
  apply?: boolean;
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the dashboard and the JSON API')
    .option('--port <number>', 'the port; 0 takes any that is free', toPort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', toText, '127.0.0.1')
    .option('--allow-host <name>', 'another name by which it is reached; may be repeated', toList)
    .option('--apply', 'let the page apply changes, merge branches and restore attempts; loopback only')
    .addOption(jsonOption())
    .action(serve);
}

async function serve({ port, host, allowHost = [], apply = false, json }: ServeFlags): Promise<void> {
  const { startServer } = await import('../../server/start-server.ts');
  const server = await startServer({
    cwd: process.cwd(),
    port,
    host,
    names: allowHost,
    mayApply: apply,
    onFault: printError,
  });
  const stop = () => {
    // A second signal then ends the process at once.
    for (const signal of ENDING_SIGNALS) process.off(signal, stop);
    for (const command of server.stop()) printError(`Waiting for \`${command}\` to end cleanly.`);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, stop);

  printResult(server.address, { json }, ({ link, token }, paint) => [
    `The dashboard is at ${paint(link, 'cyan')}`,
    token === null ? 'Sign in with QGATE_TOKEN.' : 'Whoever has this link can approve work.',
    ...(apply ? ['The page can apply, merge and restore changes, which runs their gates here.'] : []),
    ...(server.isLoopback ? [] : [paint('Other machines can reach it, over plain HTTP.', 'yellow')]),
    paint('Ctrl-C stops it.', 'dim'),
  ]);
}

function toPort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
