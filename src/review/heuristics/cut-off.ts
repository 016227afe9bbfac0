import type { Heuristic, ParsedAnswer } from './heuristic.ts';

/** Short answers, such as a name or a title, often go without punctuation. No token limit is that low. */
const MIN_ANSWER_LENGTH = 200;
const DANGLING_WORD = / (?:the|an|and|or|but|because|whose|than)$/;
const DANGLING_MARK = /[a-z\u4e00-\u9fff][,，、(（]$/;
const CHINESE_COMMA = /[\u4e00-\u9fff](?:,|.*[，、])$/;
const ENDS_IN_A_WORD = /(?:(?:^| )[A-Za-z][a-z'’-]{0,30}|[\u4e00-\u9fff\ufffd])$/;
/** A heading, a list marker or a lead-in, with nothing after it. */
const PROMISES_MORE =
  /^(?:#{1,3} \S.*|\d{1,2}\.|-|(?:[-*] |\d{1,2}\. )?\*\*[^*]*|.*[a-z\u4e00-\u9fff][:：](?:\*\*)?)$/;
const ENDS_A_SENTENCE = /[.!?。！？]["”’)）*]{0,3}$/;
const LIST_ITEM = /^\s*(?:[-*+•] |\d+[.)、])/;
const NOT_A_SENTENCE = /^(?:\s{4}|\t|\s*[|>$])/;

export const cutOff: Heuristic = {
  name: 'cut-off',
  severity: 'critical',
  wording: {
    en: { message: 'The answer stops in the middle of a sentence.', fix: 'Give the whole answer.' },
    zh: { message: '回答在句子中间中断了。', fix: '请给出完整的回答。' },
  },
  finds: (answer) => dangles(lastSentenceLine(answer)) || endsInChineseComma(answer),
};

export const unfinished: Heuristic = {
  name: 'unfinished',
  severity: 'major',
  wording: {
    en: { message: 'The last sentence has no end: the answer may be cut off.', fix: 'Finish the answer.' },
    zh: { message: '最后一句没有结束，回答可能被截断了。', fix: '请把回答写完。' },
  },
  finds: (answer) => {
    const line = lastSentenceLine(answer);
    if (dangles(line) || endsInChineseComma(answer)) return false;
    if (stopsInTableRow(answer)) return true;
    if (PROMISES_MORE.test(line) || DANGLING_WORD.test(line.slice(-12))) return true;
    return ENDS_IN_A_WORD.test(line.slice(-40)) && shouldBePunctuated(line, answer.prose);
  },
};

/** The last line, or nothing where the answer is short or ends in code, a table or a quotation. */
function lastSentenceLine({ text, prose, ending }: ParsedAnswer): string {
  const line = prose.at(-1) ?? '';
  return ending !== 'prose' || text.length < MIN_ANSWER_LENGTH || NOT_A_SENTENCE.test(line) ? '' : line;
}

/** No Chinese answer ends so, however short: a letter closes without a comma. */
function endsInChineseComma({ prose, ending }: ParsedAnswer): boolean {
  const line = prose.at(-1) ?? '';
  return ending === 'prose' && !NOT_A_SENTENCE.test(line) && CHINESE_COMMA.test(line.slice(-20));
}

function stopsInTableRow({ prose, ending }: ParsedAnswer): boolean {
  const [previous = '', last = ''] = prose.slice(-2);
  return ending === 'prose' && /^\|.*\|$/.test(previous) && last.startsWith('|') && !last.endsWith('|');
}

/** "Best regards," may end a letter. */
function dangles(line: string): boolean {
  return isSentenceLong(line) && [DANGLING_WORD, DANGLING_MARK].some((end) => end.test(line.slice(-12)));
}

/** A missing full stop means something only from a writer who uses them in such a place. */
function shouldBePunctuated(line: string, prose: string[]): boolean {
  if (LIST_ITEM.test(line)) {
    const siblings = prose
      .slice(0, -1)
      .filter((other) => LIST_ITEM.test(other))
      .slice(-3);
    return siblings.length > 1 && siblings.every(endsSentence);
  }
  if (!isSentenceLong(line)) return false;
  return /[a-z][.!?] [A-Z]|[。！？]/.test(line) || prose.slice(-6, -1).some(endsSentence);
}

function endsSentence(line: string): boolean {
  return ENDS_A_SENTENCE.test(line.slice(-4));
}

/** Longer than a signature or a label. */
function isSentenceLong(line: string): boolean {
  return line.split(' ', 7).length === 7 || /[\u4e00-\u9fff]{4}[，。]|[\u4e00-\u9fff]{14}/.test(line);
}
