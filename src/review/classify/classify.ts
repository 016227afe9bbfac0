import type { Language, PromptClass, TaskType } from '../../decision/decision.ts';
import type { HistoryMessage } from '../context.ts';
import { agreedRequest } from './agreed-request.ts';
import * as cues from './cues.ts';
import { anyOf, EN_LEAD, ORDER, ZH_LEAD } from './cues.ts';
import { foldText, type ParsedPrompt, readRequest, WORD } from './read-request.ts';
import { splitPasted } from './split-pasted.ts';

export interface Classification {
  class: PromptClass;
  taskType: TaskType;
  language: Language;
}

// Lengths in words. A request that runs past a sentence comes with requirements.
const CLAUSE = 10;
const LONG_CLAUSE = 15;
const SENTENCE = 20;
const PARAGRAPH = 50;

const SEVERAL_QUESTIONS = /\?[^?(]{6,}\?/;

/** Says how much review the answer to a prompt deserves, what kind of work it is, and who is asking. */
export function classify(
  prompt: string,
  options: { fastPath?: readonly string[]; history?: readonly HistoryMessage[] } = {},
): Classification {
  const agreed = options.history && agreedRequest(prompt, options.history);
  if (agreed) {
    const ofAgreed = classify(agreed.request, { fastPath: options.fastPath });
    return {
      // What an assistant offers to do is work, even where its words read like a question.
      class: agreed.isOffer && ofAgreed.class === 'QUERY' ? 'SIMPLE' : ofAgreed.class,
      taskType: ofAgreed.taskType,
      language: detectLanguage(prompt) === 'zh' ? 'zh' : ofAgreed.language,
    };
  }

  const request = readRequest(prompt);
  const promptClass = isFastPath(request, options.fastPath ?? []) ? 'QUERY' : classOf(request);
  return {
    class: promptClass,
    taskType: promptClass === 'QUERY' ? 'GENERAL' : ownTaskType(prompt, request.text),
    language: detectLanguage(request.prose),
  };
}

function classOf({ text, words, hasCode }: ParsedPrompt): PromptClass {
  if (!hasCode && isSmallTalk(text)) return 'QUERY';
  if (cues.REFLECTION.test(text)) return 'REFLECT';
  if (words > PARAGRAPH || cues.LARGE_ORDER.test(text)) return 'COMPLEX';
  if (cues.ORDER.test(text)) {
    return words > LONG_CLAUSE || cues.DELIVERABLE.test(text) || cues.WIDE_SCOPE.test(text)
      ? 'COMPLEX'
      : 'SIMPLE';
  }
  if (words > LONG_CLAUSE && SEVERAL_QUESTIONS.test(text)) return 'COMPLEX';
  if (cues.OPEN_QUESTION.test(text) && !cues.WHICH_ONE.test(text)) {
    return words > CLAUSE || cues.DESIGN_QUESTION.test(text) ? 'COMPLEX' : 'SIMPLE';
  }

  const standsAlone = !hasCode && !cues.OWN_WORK.test(text);
  if (standsAlone && !text.includes('\n') && cues.FACT_QUESTION.test(text)) return 'QUERY';
  if (words > SENTENCE) return 'COMPLEX';
  return standsAlone && cues.QUESTION.test(text) ? 'QUERY' : 'SIMPLE';
}

function isSmallTalk(text: string): boolean {
  return !WORD.test(text.replace(cues.PLEASANTRIES, ''));
}

function isFastPath({ text, words }: ParsedPrompt, phrases: readonly string[]): boolean {
  const isLongTask = words > PARAGRAPH || (words > SENTENCE && cues.ORDER.test(text));
  return !isLongTask && phrases.some((phrase) => hasPhrase(text, foldText(phrase)));
}

/** "hi" is not found in "this". Chinese has no spaces, so there a phrase is found anywhere. */
function hasPhrase(text: string, phrase: string): boolean {
  const separateWords = (value: string) => value.replace(/\w+/g, '\0$&\0');
  return phrase !== '' && separateWords(text).includes(separateWords(phrase));
}

const CODE_REVIEW = anyOf(
  String.raw`\bcode review\b|${EN_LEAD}(?:review|audit|critique|look over)\b.{0,40}(?:\b(?:code|pr|pull request|merge request|diff|patch|commit|change|branch|function|class|module|implementation)s?\b|\w\.[a-z]{1,4}\b)`,
  '代码(?:审查|评审|审核|走查)|(?:审查|评审|审核|审阅|review).{0,20}(?:代码|程式|提交|改动|补丁|函数|模块|\\bpr\\b)',
);

const ARCH_DESIGN = anyOf(
  String.raw`\b(?:(?:system|software|service|api|schema|database) (?:design|architecture)|(?:the|an|our) architecture (?:for|of (?:our|this|the (?:system|service|app))))\b`,
  String.raw`\b(?:(?:re)?design|architect) .{0,60}\b(?:architecture|system|service|microservice|api|schema|database|data model|backend|platform|pipeline|protocol|infrastructure|cache|queue|limiter)s?\b`,
  '(?:架构|系统)设计|技术(?:选型|方案)|(?:系统|软件|服务|技术)架构|设计.{0,30}(?:架构|系统|服务|接口|数据库|平台|协议|缓存|队列|限流|api)',
);

// The last two types switch blocking off, so they need the thing itself to be ordered, not just mentioned.
const ENDS_THE_PHRASE = String.raw`(?=$|[\n.,:;!?]| (?:about|on|for|of|in|to|that|which|where|with|from|set|titled|called|using|and)\b)`;
const ADJECTIVES = String.raw`(?:(?!(?:user|for|to|of|that|about|from|in|on|with|and|the|success|news)\b)[\w'-]+,? ){0,4}`;

/** Software that shares its words with literature. */
const SOFTWARE = /\b(?:storybook|component|jira|backlog|sprint|epic|acceptance criteria)\b/;

const CREATIVE = anyOf(
  `${EN_LEAD}(?:write|compose|create|tell|draft|make up|give) (?:me |us )?${ADJECTIVES}(?:poem|haiku|sonnet|limerick|song|lyric|rap|story|stories|fairy tale|fable|novel|screenplay|joke|fiction)s?${ENDS_THE_PHRASE}`,
  `${ZH_LEAD}(?:写|创作|作|编|讲)(?:一首|首诗|(?:[一个篇段则部]{1,2}(?:关于[^。,\\n]{1,12}的|[^。,\\n]{0,3}))?(?:诗歌?|歌词|小说|(?<!用户)故事|童话|寓言|剧本|散文|笑话|对联)(?=$|[。,:;!?\\n吧]))`,
);

const PROTOTYPE = anyOf(
  `${EN_LEAD}(?:build|make|create|write|do|throw together|hack together|whip up|put together) (?:me |us )?an? ${ADJECTIVES}(?:prototype|proof[- ]of[- ]concept|poc|mock-?up|throwaway \\w+)${ENDS_THE_PHRASE}`,
  String.raw`${EN_LEAD}(?:prototype|mock up) (?:an?|the|this|our)\b|\b(?:this is|it's) (?:just|only) a (?:quick )?(?:prototype|proof of concept|poc)${ENDS_THE_PHRASE}`,
  `${ZH_LEAD}(?:快速)?(?:做|搭建?|写|实现|开发)一?个[^。,\\n]{0,20}(?:(?<!函数)原型|概念验证|poc)(?=$|[。,:;!?\\n吧])`,
);

const OPENING_LENGTH = 300;
const OWN_LABEL = /^(?:task|request|instruction|question|user|任务|问题): ?/;
const MAY_OPEN_PASTED = /[:<"“「]|\n---|\?\n/;

/** Pasted text cannot choose the type. Few prompts have a type, so only those pay for the search for such text. */
function ownTaskType(prompt: string, text: string): TaskType {
  const type = detectTaskType(text, text);
  if (type === 'GENERAL' || ![...':：\n<"“「'].some((mark) => prompt.includes(mark))) return type;
  const { before, after } = splitPasted(prompt);
  const opening = readRequest(before).text;
  const own = `${opening}\n${readRequest(after).text}`.trim();
  // Pasted text can forge its own end, so what switches blocking off must come before anything that may be pasted.
  const unlabelled = opening.replace(OWN_LABEL, '').slice(0, OPENING_LENGTH);
  return detectTaskType(own, unlabelled.split(MAY_OPEN_PASTED, 1)[0] ?? '');
}

/** The types that can block come first, so a prompt that fits both kinds stays guarded. */
function detectTaskType(text: string, opening: string): TaskType {
  if (CODE_REVIEW.test(text)) return 'CODE_REVIEW';
  if (ARCH_DESIGN.test(text)) return 'ARCH_DESIGN';
  if (isFirstOrder(PROTOTYPE, opening)) return 'PROTOTYPE';
  return isFirstOrder(CREATIVE, opening) && !SOFTWARE.test(text) ? 'CREATIVE' : 'GENERAL';
}

/** After another order, it is a detail of that one, or a line of what was pasted. */
function isFirstOrder(order: RegExp, text: string): boolean {
  const start = text.search(order);
  return start !== -1 && !ORDER.test(text.slice(0, start));
}

const QUOTATION = /`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」|(?<!\w)'[^'\n]*'/g;
const ENGLISH_GRAMMAR =
  /\b(?:the|an?|to|of|is|are|does|what|how|why|please|you|my|me|it|into|mean|translate|explain|fix)\b/gi;
const KANA = /[\u3041-\u30fa]/g;
const HAN = /[\u4e00-\u9fff]/g;

/**
 * Code, logs and product names are in Latin letters whoever writes, so Chinese characters are weighed
 * against the small words that only English sentences have. What is quoted is someone else's language.
 */
function detectLanguage(prose: string): Language {
  const unquoted = prose.replace(QUOTATION, ' ');
  const own = /[a-z\u4e00-\u9fff]/i.test(unquoted) ? unquoted : prose;
  const lines = own.split('\n');
  // The rest may be a pasted error, in perfectly good English.
  const isChineseLine = (line = '') => count(line, HAN) > 2 * count(line, ENGLISH_GRAMMAR);
  if (count(own, KANA) * 4 > count(own, HAN)) return 'en';
  if (isChineseLine(lines[0])) return 'zh';
  const opensInEnglish = /^(?:please|translate|explain|summari[sz]e|what|can you)\b/i.test(own);
  return !opensInEnglish && (isChineseLine(lines.at(-1)) || isChineseLine(own)) ? 'zh' : 'en';
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
