import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { qgate } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createParser } from '../support/parser.ts';

const parse = (program: Command, line: string) =>
  program.parse(
    line
      .match(/"[^"]*"|\S+/g)
      .slice(1)
      .map((word) => word.replaceAll('"', '')),
    { from: 'user' },
  );

test('the help of every command ends in examples, which the parser accepts', async () => {
  const { commands, printed } = await createParser();
  for (const command of commands) {
    command.outputHelp();
    const [, examples] = /\nExamples?:\n(.+)\n$/s.exec(printed.splice(0).join('')) ?? [];
    expect(examples, command.name()).toMatch(/^ {2}qgate /);
    for (const line of examples.split('\n')) parse((await createParser()).program, line.replace(/#.*/, ''));
  }
});

test.each([
  ['qgate check test', 'qgate check --only test'],
  ['qgate attempts 7k2m', 'qgate attempts show 7k2m'],
  ['qgate approve', 'qgate approvals'],
  // As a shell passes an unset variable. Every id starts so.
  ['qgate attempts prune ""', 'It must not be empty'],
  ['qgate attempts restore ""', 'It must not be empty'],
  ['qgate log ""', 'It must not be empty'],
])('the mistake `%s` is refused, and shown "%s"', async (line, cure) => {
  const { program, printed } = await createParser();
  expect(() => parse(program, line)).toThrow('error: ');
  expect(printed.join('')).toContain(cure);
});

test.each(['--all', '--older-than=1d'])('prune does not choose between an id and %s', async (flag) => {
  const { status, stderr } = await qgate(['attempts', 'prune', '7k2m', flag], { cwd: temporaryFolder() });
  expect([status, stderr]).toEqual([2, expect.stringContaining('but not both')]);
});
