import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ApprovalGate } from '../../src/score/index.ts';

test.each([
  ['strict', ['medium', 'high']],
  ['trusted', ['high']],
  ['autopilot', []],
])('%s asks about %j, and denies those with no one to ask', async (policy, risks) => {
  const asked = [];
  const confirm = ({ risk }) => asked.push(risk) > 0;
  for (const risk of ['low', 'medium', 'high']) {
    expect((await new ApprovalGate({ policy, confirm }).decide({ tool: 'x', risk })).decision).toBe('allow');
    expect((await new ApprovalGate({ policy }).decide({ tool: 'x', risk })).decision).toBe(
      risks.includes(risk) ? 'deny' : 'allow',
    );
  }
  expect(asked).toEqual(risks);
});

test.each([() => false, () => 'no', () => Promise.reject(new Error('gone'))])(
  'only true is consent (%#)',
  async (confirm) => {
    expect((await new ApprovalGate({ confirm }).decide({ tool: 'x', risk: 'high' })).decision).toBe('deny');
  },
);

test.each(['extreme', undefined])('the risk %s is denied even on autopilot', async (risk) => {
  expect((await new ApprovalGate({ policy: 'autopilot' }).decide({ tool: 'x', risk })).decision).toBe('deny');
});

test('an unknown policy is refused', () => {
  expect(() => new ApprovalGate({ policy: 'constructor' })).toThrow('one of strict, trusted, autopilot');
});

test.each([
  ['y\n', 'allow: a person agreed\npass: rowsKept is 2; at least 2 is needed\n'],
  ['', 'deny: a person did not agree\n'],
])('the example chains it with a QualityGate, given %j', (input, ending) => {
  const output = execFileSync(process.execPath, ['examples/scoring/approve-then-score.mjs'], {
    input,
    encoding: 'utf8',
  });
  expect(output).toBe(`Run delete-duplicates (high risk)? [y/N]\n${ending}`);
});
