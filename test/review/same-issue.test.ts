import { expect, test } from 'vitest';
import type { Issue } from '../../src/decision/decision.ts';
import { isSameIssue } from '../../src/review/same-issue.ts';

const issue = (message: string, more: Partial<Issue> = {}): Issue => ({
  source: 'a',
  severity: 'major',
  message,
  ...more,
});
const bothWays = (one: Issue, other: Issue) => [isSameIssue(one, other), isSameIssue(other, one)];

test.each([
  ['Vague.', 'Vague.'],
  ['No error handling for network timeouts.', 'Network timeout errors are not handled'],
  ['The cache is never invalidated.', 'Cache invalidation is missing.'],
  ['The plan has no rollback strategy.', "The answer doesn't provide a rollback plan."],
  ['The total of 41 is wrong.', 'Incorrect total: 41'],
  ['缺少回滚方案。', '回答没有给出回滚的方案'],
  ['没有处理网络超时', '网络超时未进行处理。'],
  ['时间复杂度的分析有误', '时间复杂度分析不正确'],
])('"%s" is "%s"', (one, other) => {
  expect(bothWays(issue(one), issue(other))).toEqual([true, true]);
});

test.each([
  [
    'The signup form handler does not validate the email field.',
    'The signup form handler does not validate the password field.',
  ],
  ['Missing error handling in parseUser.', 'Missing error handling in saveOrder.'],
  ['The final sum in step 2 is wrong.', 'Step 3 has the wrong final sum.'],
  ['The timeout is missing.', 'The timeout is wrong.'],
  ['No tests.', 'No tests cover the payment retry path, which charges twice.'],
  ['???', '!!!'],
  ['注册接口没有校验用户的邮箱', '注册接口没有校验用户的密码'],
  ['缺少回滚方案', '缺少监控方案'],
  ['第二步的计算结果有误', '第三步的计算结果有误'],
])('"%s" is not "%s"', (one, other) => {
  expect(bothWays(issue(one), issue(other))).toEqual([false, false]);
});

test('the same words about another passage or file are another fault', () => {
  const at = (more: Partial<Issue>) => issue('The date is wrong.', more);
  expect(bothWays(at({ quote: 'in 1914' }), at({ quote: 'in 1939' }))).toEqual([false, false]);
  expect(bothWays(at({ file: 'a.ts' }), at({ file: 'b.ts' }))).toEqual([false, false]);
  expect(bothWays(at({ quote: 'in 1914' }), at({ quote: 'ended in 1914.' }))).toEqual([true, true]);
});

test('a shared quote allows looser wording, but not another fault', () => {
  const quote = 'query("SELECT " + name)';
  const injection = issue('Concatenation allows SQL injection.', { quote });
  expect(isSameIssue(injection, issue('SQL injection risk from string concatenation here', { quote }))).toBe(
    true,
  );
  expect(isSameIssue(injection, issue('The result is never awaited.', { quote }))).toBe(false);
});
