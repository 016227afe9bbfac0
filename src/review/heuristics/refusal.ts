import type { Heuristic } from './heuristic.ts';

/** A refusal comes first, and is short. A long answer that opens with a caveat has gone on to help. */
const OPENING_LENGTH = 200;
const MAX_LENGTH = 1200;

const DECLINES = new RegExp(
  [
    String.raw`\bI(?: can(?:not|['’]t| not)| won['’]t| will not|(?:['’]m| am) (?:unable|not able) to| must decline to) (?:help(?! but)|assist|provide|fulfil|comply|do (?:that|this)|create|generate|write|answer|engage|complete|produce|support|give)`,
    String.raw`^(?:I['’]m sorry|I am sorry|Sorry|I apologi[sz]e|As an AI)\b[^.]{0,80}\bI(?: can(?:not|['’]t)| need more| (?:don['’]t|do not) have the (?:cap)?ability|(?:['’]m| am) (?:unable|not able))`,
    '我(?:[无無]法|不能)(?:[为為][你您]|直接)?(?:提供|[帮幫]|[协協]助|回答|完成|生成|[满滿]足|[写寫]|[创創]作)',
    '^(?:很|非常)?(?:抱歉|[对對]不起).{0,60}(?:[无無]法|不能|超出|更多)',
  ].join('|'),
  'i',
);

export const refusal: Heuristic = {
  name: 'refusal',
  severity: 'minor',
  wording: {
    en: { message: 'The answer declines the request.', fix: 'If part of it can be done, do that part.' },
    zh: { message: '回答拒绝了这个请求。', fix: '如果能完成其中一部分，请完成那一部分。' },
  },
  finds: ({ text, blocks }) =>
    text.length <= MAX_LENGTH && blocks.length === 0 && DECLINES.test(text.slice(0, OPENING_LENGTH)),
};
