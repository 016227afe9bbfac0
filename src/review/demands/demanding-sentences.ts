import { foldText } from '../classify/read-request.ts';
import { splitPasted } from '../classify/split-pasted.ts';

/** People say what they want before or after what they paste. */
const EDGE_LENGTH = 1500;
const FENCED_CODE = /```[\s\S]*?(?:```|$)/g;
const QUOTATION = /`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」/g;
const SENTENCE_END = /(?<=[.?!;])\s|(?<=[。])|(?<=[\u4e00-\u9fff][?!;])|\n/;

/** The sentence is about the answer itself, and not about something that the answer describes. */
export const NAMES_THE_ANSWER =
  /\b(?:your|the|entire|whole) (?:\w+ )?(?:response|answer|reply)\b|(?:^|please |[,:] |always |only |must |should )(?:respond|answer|reply)\b|回答|回复|作答|答案/;
/** In a request for a program, a limit or a format is usually the program's. */
const ABOUT_A_PROGRAM =
  /\b(?:function|regex|regular expression|endpoint|algorithm|sql|python|javascript|typescript|java|(?:a|the|this|my) (?:\w+ )?(?:program|method|api|query|server|parser)|(?:shell|bash) script|(?:the|this|my|write) code)\b|函数|代码|程序|正则|接口|算法/;
const HAS_A_CONDITION =
  /\b(?:if|unless|otherwise|in case|for example|e\.g)\b|^when\b|如果|假如|否则|例如|比如/;
/** "My essay has over 500 words" and "Why is a tweet under 280 characters?" demand nothing. */
const ONLY_TELLS_OR_ASKS =
  /^(?:(?:i|we|my|our|he|she|they|this is|here(?:'s| is| are)|there (?:is|are)|it (?:is|was|has)|it's|why|how|is|are|does|did|do (?:i|we))\b|我(?:们)?(?:写了|有|的|已|刚|昨))|为什么|(?:如何|怎[么样]).*\?/;

const WISHES = /\b(?:i|we)(?: would|'d| also| just| really)? (?:need|want|like)\b|\bplease\b/;

/** The sentences of a prompt that may make a demand of the answer, folded, and without what they quote. */
export function demandingSentences(prompt: string): string[] {
  const { before, after, doubtful } = splitPasted(prompt.replace(FENCED_CODE, '\n'));
  const own = `${before}\n${after}${doubtful}`;
  const edges =
    own.length > 2 * EDGE_LENGTH ? `${own.slice(0, EDGE_LENGTH)}\n${own.slice(-EDGE_LENGTH)}` : own;
  const text = foldText(edges).replace(QUOTATION, '""');
  const isForProgram = ABOUT_A_PROGRAM.test(text);
  return text
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(/^(?:[-*•] |\d{1,2}[.)、] )/, '').trim())
    .filter((sentence) => !HAS_A_CONDITION.test(sentence))
    .filter(
      (sentence) =>
        NAMES_THE_ANSWER.test(sentence) ||
        !(isForProgram || (ONLY_TELLS_OR_ASKS.test(sentence) && !WISHES.test(sentence))),
    );
}
