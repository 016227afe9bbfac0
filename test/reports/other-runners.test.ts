import { describe, expect, test } from 'vitest';
import { printed, read } from './read.ts';

describe('mypy', () => {
  test('errors are findings, and notes are not', () => {
    expect(read(printed('mypy.txt'))).toMatchObject({
      format: 'mypy',
      findings: [
        { rule: 'import-not-found', file: 'a.py', line: 1 },
        { rule: 'assignment', line: 2 },
        { id: 'a.py > return-value > Incompatible return value type (got "int", expected "str")' },
      ],
    });
    expect(read('Success: no issues found in 1 source file\n')).toMatchObject({ findings: [] });
  });

  test('a run that did not check everything is never sound', () => {
    expect(read(printed('mypy-syntax.txt')).fault).toBe('An error kept mypy from checking the rest.');
    expect(read(printed('mypy.txt').replace(/^.*\n/, '')).fault).toBe('mypy counts 3 errors, and lists 2.');
    expect(() => read(printed('mypy.txt').replace(/Found.*/, ''))).toThrow('Cannot read the report');
  });
});

describe('RSpec', () => {
  test('lists examples by their descriptions', () => {
    expect(read(printed('rspec.txt'))).toMatchObject({
      tests: [
        { id: 'spec/a_spec.rb > Cart > adds', status: 'passed' },
        { status: 'failed', line: 3, message: expect.stringMatching(/^expected: 2\n +got: 1/) },
        { name: 'Cart > is expected to eq 4' },
        { status: 'skipped' },
        { message: expect.stringMatching(/^NoMethodError: undefined method `nope'/) },
      ],
    });
  });

  test('a file that does not load, or an example that exits, is a fault', () => {
    expect(read(printed('rspec-unloaded.txt'))).toMatchObject({
      fault: 'An error occurred outside of the examples.',
      tests: [{ message: expect.stringContaining('spec/b_spec.rb:1: syntax error') }],
    });
    expect(read(printed('rspec-exit.txt')).fault).toBe('Tests could not be run to their end: X > b');
  });
});

describe('TRX', () => {
  test('lists tests with their classes', () => {
    const report = read(printed('dotnet.trx'));
    expect(report).not.toHaveProperty('fault');
    expect(report).toMatchObject({
      summary: { tests: 4, passed: 2, failed: 1, skipped: 1 },
      tests: expect.arrayContaining([
        expect.objectContaining({
          id: 'Shop.CartTests > Old',
          message: 'Expected 2, got 1',
          file: 'CartTests.cs',
          line: 5,
        }),
      ]),
    });
  });

  test("a crash is a fault, and xUnit's echo of a failure is not", () => {
    const crash = printed('dotnet-crash.trx');
    expect(read(crash)).toMatchObject({
      fault: 'The run failed outside its tests.',
      tests: [{ message: expect.stringContaining('Test host process crashed') }],
    });
    expect(
      read(crash.replace(/The active.*crashed/, '[xUnit.net 00:00:00.1] A.B [FAIL]')).fault,
    ).toBeUndefined();
  });
});
