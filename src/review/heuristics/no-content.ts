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

const ASKS_FOR_A_TEMPLATE =
  /template|skeleton|scaffold|boilerplate|\bstub|placeholder|outline|lorem|模[板版]|范本|範本|骨架|[占佔]位|大[纲綱]/i;

/** A comment that stands where the work should be. */
const STUB =
  /^\s*(?:\/\/|#|\/\*|<!--|--) ?(?:todo:? ?(?:implement|add (?:your|the) (?:code|logic)|实现|實現)|implement .{0,80}\bhere\b|(?:add|insert|put|write|your) .{0,60}\b(?:code|logic|implementation) here|.{0,60}\b(?:implementation|code|logic) goes here|在此(?:处)?(?:添加|实现|编写))/i;
/** Not `[Your Name]`, which only the reader can fill in. */
const FILLER =
  /lorem ipsum dolor|\[(?:insert|add) [^\]\n]{0,40}here\](?!\()|^(?:todo|tbd|\[(?:todo|tbd|placeholder)\]|待补充|待補充)[.。]?$|此[处處]省略|[（([【]待[补補]充[）)\]】]|\bX{3,4}\b.{0,80}\bX{3,4}\b/i;
/** Filler only where it is the whole answer: after real work, it is an honest note. */
const NOTE_TO_SELF = /^(?:TODO|TBD|FIXME)\s?[:：]/;

export const placeholder: Heuristic = {
  name: 'placeholder',
  severity: 'major',
  wording: {
    en: { message: 'A placeholder stands where content should be.', fix: 'Replace it with the real thing.' },
    zh: { message: '回答中留有占位内容。', fix: '请换成实际的内容。' },
  },
  finds: ({ prose, blocks }, prompt) => {
    // What the prompt holds is being quoted, not left undone.
    const found =
      (prose.length === 1 && blocks.length === 0
        ? prose.find((line) => NOTE_TO_SELF.test(line))
        : undefined) ??
      prose.find((line) => FILLER.test(line) && FILLER.test(line.replace(/`[^`]*`|"[^"]*"/g, ''))) ??
      blocks
        .flatMap(({ language, lines }) => (language === 'diff' ? [] : lines))
        .find((line) => STUB.test(line));
    return (
      found !== undefined && !ASKS_FOR_A_TEMPLATE.test(prompt) && !prompt.includes(found.trim().slice(0, 80))
    );
  },
};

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
