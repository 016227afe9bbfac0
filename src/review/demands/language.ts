import type { Finding, ParsedAnswer } from '../heuristics/heuristic.ts';
import { isWrittenIn } from '../language-of-text.ts';

/** Each language's tag, its English name, and how its Chinese name starts. */
const LANGUAGES =
  `en English 英,zh Chinese 中,zh Mandarin 汉,ja Japanese 日,ko Korean 韩,fr French 法,de German 德,es Spanish 西班牙,
pt Portuguese 葡萄牙,it Italian 意大利,nl Dutch 荷兰,sv Swedish 瑞典,pl Polish 波兰,cs Czech 捷克,ro Romanian 罗马尼亚,hu Hungarian 匈牙利,
tr Turkish 土耳其,ru Russian 俄,uk Ukrainian 乌克兰,bg Bulgarian 保加利亚,el Greek 希腊,ar Arabic 阿拉伯,fa Persian 波斯,fa Farsi 波斯,
ur Urdu 乌尔都,he Hebrew 希伯来,hi Hindi 印地,mr Marathi 马拉地,ne Nepali 尼泊尔,bn Bengali 孟加拉,pa Punjabi 旁遮普,gu Gujarati 古吉拉特,
ta Tamil 泰米尔,te Telugu 泰卢固,kn Kannada 卡纳达,ml Malayalam 马拉雅拉姆,th Thai 泰,vi Vietnamese 越南,id Indonesian 印尼,sw Swahili 斯瓦希里`
    .split(',')
    .map((entry) => {
      const [tag = '', en = '', zh = ''] = entry.trim().split(' ');
      return { tag, en, zh };
    });

const ENGLISH_NAMES = LANGUAGES.map(({ en }) => en.toLowerCase()).join('|');
const CHINESE_NAMES = LANGUAGES.map(({ zh }) => zh).join('|');
/** "In French" is a language, and "in French cooking" is not. */
const ENDS_THE_NAME = String.raw`(?= ?(?:$|[^\w -]|(?:language|only|please|and|about|with|for|that|on|to|using|as|so|no|without|in|throughout|even|regardless)\b))`;
const IN_A_LANGUAGE = new RegExp(
  String.raw`\b(?:in|into|to|using|use)(?: (?:only|the|plain|simple|fluent|formal|simplified|traditional)){0,2} (${ENGLISH_NAMES})${ENDS_THE_NAME}|(?:[用以]|译[成为]|改写?成)(?:简体|繁[体體]|纯|全)?(${CHINESE_NAMES})[语文]`,
  'g',
);
const OF_THE_WHOLE =
  /\b(?:respond|reply|answer|response|output)(?: (?:me|to me|should|must|has to|needs to|always|be|written|entirely|only|completely|strictly|this|the|question|following|it))* $|^(?:please |only )*$/;
const CHINESE_OF_THE_WHOLE = /@.{0,3}(?:回答|回复|作答|输出)|(?:语言|回答|回复|全文|正文|全程)[^,]{0,5}@/;
const ORDERS_TEXT =
  /\b(?:write|written|rewrite|translate|explain|describe|summari[sz]e|compose|draft|create|give|tell|respond|reply|answer|response)\b|[写译]|介绍|解释|总结|描述|回答|回复|输出/;
const FORBIDS = /(?:\b(?:not|never|avoid)|n't)(?: \w+){0,3} $|(?:不[要得能]?|别|禁止)使?$/;
const MIXES = /\b(?:both|bilingual|each|word|phrase|term|title|name)s?\b|双语|对照|分别|中英|标题/;
/** What is asked for may then be too few words to tell their language. */
const GIVES_WORDS = /translat|译|""|\bhow (?:to|do)\b|怎么/;
const MAX_PARTS = 30;

/** Whether the answer is in the language that the prompt names. Undefined if it names none, or several, or that cannot be told. */
export async function checkLanguage(
  sentences: string[],
  { prose }: ParsedAnswer,
): Promise<Finding | undefined> {
  const demands = sentences.flatMap(readDemands);
  const [demand] = demands;
  if (!demand || demands.some(({ tag }) => tag !== demand.tag)) return undefined;
  const text = prose.join('\n');
  const isRight = await isWrittenIn(text, demand.tag);
  if (isRight !== false) return isRight && { name: 'wrong-language' };

  if (!demands.some(({ isOfWhole }) => isOfWhole)) {
    // A translation or a letter may come with remarks in the language of the prompt.
    const parts = text.split(/[\n:："“”「」()（）]/, MAX_PARTS + 1).filter((part) => /\p{L}/u.test(part));
    const mayBeShort = sentences.some((sentence) => GIVES_WORDS.test(sentence));
    for (const part of parts) if ((await isWrittenIn(part, demand.tag)) ?? mayBeShort) return undefined;
  }
  return {
    name: 'wrong-language',
    fault: {
      en: {
        message: `The prompt asks for ${demand.en}, and the answer is in another language.`,
        fix: `Answer in ${demand.en}.`,
      },
      zh: {
        message: '回答没有使用所要求的语言。',
        fix: `请用${demand.zh}${demand.zh === '中' ? '文' : '语'}回答。`,
      },
    },
  };
}

function readDemands(sentence: string) {
  return [...sentence.matchAll(IN_A_LANGUAGE)].flatMap(({ 0: text, 1: english, 2: chinese, index }) => {
    const language = LANGUAGES.find(({ en, zh }) => en.toLowerCase() === english || zh === chinese);
    const before = sentence.slice(0, index);
    const after = sentence.slice(index + text.length);
    const isOfWhole = english
      ? OF_THE_WHOLE.test(before) && !/^,/.test(before || after)
      : CHINESE_OF_THE_WHOLE.test(`${before.slice(-8)}@${after}`);
    const isOrdered = isOfWhole || ORDERS_TEXT.test(sentence);
    return language && isOrdered && !FORBIDS.test(before) && !MIXES.test(sentence)
      ? { ...language, isOfWhole }
      : [];
  });
}
