import type { Heuristic } from './heuristic.ts';

/** Anything but space, control characters and those that take no room, such as U+200B. */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

export const empty: Heuristic = {
  name: 'empty',
  severity: 'critical',
  wording: {
    en: { message: 'The answer is empty.', fix: 'Answer the request, or say why you cannot.' },
    zh: { message: '回答是空的。', fix: '请回答问题，或说明无法回答的原因。' },
  },
  finds: ({ text }) => !VISIBLE.test(text),
};
