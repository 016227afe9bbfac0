import type { Heuristic } from './heuristic.ts';

export const brokenFence: Heuristic = {
  name: 'broken-fence',
  severity: 'major',
  wording: {
    en: { message: 'A code block is never closed.', fix: 'Finish the block and close its fence.' },
    zh: { message: '有一个代码块没有闭合。', fix: '请写完代码块，并补上结束标记。' },
  },
  finds: ({ ending }) => ending === 'open-block',
};
