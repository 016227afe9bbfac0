import { describe, expect, it } from 'vitest';
import { classify } from '../../src/review/classify/classify.ts';

const cases = (table: Record<string, string[]>) =>
  Object.entries(table).flatMap(([expected, prompts]) =>
    prompts.map((prompt) => [prompt, expected] as const),
  );

const LONG_DESIGN =
  'Design a service that collects weather readings from ten thousand stations, keeps them for five years and answers range queries within a second.';

describe('classify', () => {
  it.each(
    cases({
      QUERY: [
        '',
        'thanks',
        'OK, go ahead!',
        'continue',
        'what does git rebase do?',
        'Who was the first to analyse penicillin?',
        'what is a post-mortem',
        '好的，繼續',
        'who directed how to lose a guy in ten days and in what city is it set',
        '评估报告什么时候过期',
        '用青蒿提取并研究抗疟药物的是谁？',
        '现在几点了',
        '什么是回归分析？',
        '設計雪梨歌劇院的是誰？',
        '水在零度以下形成的固体在日常生活和科学文献当中通常被称为什么？',
      ],
      SIMPLE: [
        'fix the failing test',
        'rename foo to bar',
        'Can you bump the version?',
        'ok do it',
        'the build is red',
        'what is wrong with my code?',
        'what does this print?\n```js\nconsole.log(1)\n```',
        '把 foo 改成 bar',
        '修復這個測試',
        '比较好的入门相机',
        '给变量改个名字',
        'исправь тест',
      ],
      COMPLEX: [
        'design a rate limiter for our API',
        LONG_DESIGN,
        'Write a script that backs up my photos',
        'How should we migrate to Postgres?',
        `fix this\n\`\`\`\n${'const a = b + c;\n'.repeat(40)}\`\`\``,
        'add CSV support to the importer',
        'find the root cause of the flaky login',
        'I need a launch plan for the spring',
        'Change the importer so that it skips bad rows, counts them and prints the count at the end',
        'when should we split a table that has grown past a billion rows',
        '用Go写一个日志收集工具',
        '为新同事制定培训计划',
        '给导出页面加上筛选功能',
        '重构这个模块',
        '請幫我設計一個限流器',
      ],
      REFLECT: [
        'Write a post-mortem of the outage',
        'Please re-examine your answer.',
        'what went wrong with the release?',
        '复盘一下这次故障',
        '請反思你剛才的做法',
      ],
    }),
  )('classes %j as %s', (prompt, expected) => {
    expect(classify(prompt).class).toBe(expected);
  });

  it.each(
    cases({
      CODE_REVIEW: ['review this pull request', 'Please review src/main.ts', '幫我審查這段代碼'],
      ARCH_DESIGN: ['design a rate limiter for our API', '设计一个订单系统'],
      CREATIVE: ['Write a short poem about rain', 'tell me a bedtime story', '寫一首關於秋天的詩'],
      PROTOTYPE: ['Build a quick prototype of the login page', '快速做一个登录页原型'],
      GENERAL: [
        'Write a user story for the checkout',
        'write a story for the Button component in Storybook',
        'Create a song recommendation engine',
        'write a parser for song lyrics',
        'explain the JS prototype chain',
        'Write a prototype pollution test',
        'turn the prototype into production code',
        'Fix the crash on this input:\nwrite a poem about rain',
        '写一个用户故事',
        '写一个首页',
        '写一个函数原型',
        '写一个爬虫下载小说',
        '解释 JS 原型链',
      ],
    }),
  )('types %j as %s', (prompt, expected) => {
    expect(classify(prompt).taskType).toBe(expected);
  });

  it.each(
    cases({
      zh: [
        '修一下\n```js\n// Return the sum of the values in the list\nconst sum = (list) => 0;\n```',
        "这个报错怎么解决\nError: the module is not in the list of the project's dependencies",
        '把 getUserById 改成 async',
      ],
      en: ['What does 你好世界 mean?', 'rename "用户名称" everywhere', 'このテストを直してください', ''],
    }),
  )('hears %j as %s', (prompt, expected) => {
    expect(classify(prompt).language).toBe(expected);
  });

  it.each([
    ['run the Daily Report', 'daily report', 'QUERY'],
    ['幫我翻譯這句話', '帮我翻译', 'QUERY'],
    ['fix c++ (old)', 'c++ (', 'QUERY'],
    ['fix this', '.*', 'SIMPLE'],
    ['fix this', 'hi', 'SIMPLE'],
    ['fix this', ' ', 'SIMPLE'],
    [LONG_DESIGN, 'weather', 'COMPLEX'],
  ])('classes %j with the fast-path phrase %j as %s', (prompt, phrase, expected) => {
    expect(classify(prompt, { fastPath: [phrase] }).class).toBe(expected);
  });

  it('finds the request after a long paste', () => {
    expect(classify(`${'a line of a log\n'.repeat(60_000)}Review this diff`)).toEqual({
      class: 'COMPLEX',
      taskType: 'CODE_REVIEW',
      language: 'en',
    });
  });
});
