import { parses } from '../heuristics/broken-format.ts';
import type { Finding, ParsedAnswer } from '../heuristics/heuristic.ts';

const JSON_NOUN = String.raw`(?:(?:an?|one|the|single|valid|raw|pure|strict|plain|following) ){0,3}json\b(?! (?:schema|file|lines))`;
const ASKS_FOR_JSON = new RegExp(
  [
    String.raw`\b(?:respond|reply|answer|response|output|return|results?|format|wrap|give|provide|put|write)\w*\b.{0,60}\b(?:in|into|as|with|using|be)(?: only)? ${JSON_NOUN}`,
    String.raw`(?:^|\b(?:please|must|should|always|only|just) |[,:] )(?:output|return|use|give me|print|emit)(?: only| just| nothing but)? ${JSON_NOUN}`,
    String.raw`\bjson(?: format| output)?(?: only|,? (?:and )?nothing else)\b|^(?:only|nothing but) ${JSON_NOUN}`,
    '(?:以|用|按照?) ?(?:纯|合法的)? ?json.{0,12}(?:输出|輸出|返回|回答|回复|给出|呈现)|(?:输出|輸出|返回|回复)(?:格式)?(?:必须)?[为是成]?(?:一个|纯|合法的)? ?json',
  ].join('|'),
);
const FORBIDS_JSON =
  /(?:\b(?:not|never|no|avoid|without|instead of)|n't)(?: \w+){0,3} json|不[要用得能].{0,4}json/;
const NOTHING_BUT_JSON =
  /\b(?:only|entire|whole|nothing but|solely|strictly|raw|pure)\b|[只仅僅纯]|整个|全部/;
const NO_OTHER_TEXT =
  /\bnothing else\b|(?:\b(?:no|not|without)|n't)(?: \w+){0,3} (?:prose|explanations?|commentary|preamble|(?:other|extra|additional) text)\b|[不无][要需得].{0,8}(?:解释|其[他它]|多余|额外)/;

/** Whether the answer is JSON, or holds some, as the prompt demands. Whether it parses is another heuristic's job. */
export function checkJson(sentences: string[], { text, prose, blocks }: ParsedAnswer): Finding | undefined {
  const demand = sentences.find(
    (sentence) => sentence.includes('json') && ASKS_FOR_JSON.test(sentence) && !FORBIDS_JSON.test(sentence),
  );
  if (demand === undefined) return undefined;
  const isStrict =
    NOTHING_BUT_JSON.test(demand) || sentences.some((sentence) => NO_OTHER_TEXT.test(sentence));
  // Models put JSON in a fence even when told not to add anything, and callers expect it.
  const body = prose.length === 0 && blocks.length === 1 ? (blocks[0]?.lines.join('\n').trim() ?? '') : text;
  const isAlone = (/^[{[]/.test(body) && /[}\]]/.test(body.slice(-1))) || parses(body);
  if (isAlone || (!isStrict && /[{[]\s{0,80}["\d{[\]}]/.test(text))) return { name: 'not-json' };
  return {
    name: 'not-json',
    fault: {
      en: {
        message: 'The prompt asks for JSON, and the answer is not JSON alone.',
        fix: 'Give the JSON and no other text.',
      },
      zh: { message: '要求的是 JSON，但回答不是纯 JSON。', fix: '请只给出 JSON，不要附带其他文字。' },
    },
  };
}
