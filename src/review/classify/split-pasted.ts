/** A prompt, apart from the text that was retrieved or pasted into it. */
export interface OwnWords {
  /** All that comes before the first pasted text. */
  before: string;
  /** What follows the pasted text, where a closing mark or a label such as "Question:" shows its end. */
  after: string;
  /** The last paragraph, where nothing shows the end. It may be the request, or the end of what was pasted. */
  doubtful: string;
}

const MATERIAL =
  'context|documents?|docs?|passages?|sources?|excerpts?|snippets?|articles?|text|e-?mail|transcript|(?:search )?results|references?|content|input';
const CHINESE_MATERIAL =
  '上下文|[资資]料|材料|文[档檔]|文章|文本|原文|[邮郵]件|已知信息|[搜检檢]索[结結]果|[来來]源';
const OPENS_PASTED = new RegExp(
  [
    String.raw`(?:\b(?:${MATERIAL})(?: below| information| ?\d{1,3})?|(?:${CHINESE_MATERIAL})(?:如下|\d{1,3})?)\*{0,2}[:：]`,
    String.raw`^(?:#{1,4} (?:${MATERIAL}|${CHINESE_MATERIAL})$|> |\[\d{1,3}\] )`,
    `<(?:retrieved[_-]?)?(?:${MATERIAL})\\b|"""`,
  ].join('|'),
  'im',
);
const ENDS_PASTED =
  /<\/\w{1,30}>|"""|^[#* ]{0,6}(?:question|query|task|instructions?|request|user|(?:用[户戶])?[问問][题題]|任[务務]|要求)\*{0,2}[:：]/gim;

export function splitPasted(prompt: string): OwnWords {
  const opening = OPENS_PASTED.exec(prompt);
  if (!opening) return { before: prompt, after: '', doubtful: '' };
  const before = prompt.slice(0, opening.index + opening[0].length);
  const rest = prompt.slice(before.length).trim();
  // The pasted text may hold such marks too, so only the last one is believed.
  let end = -1;
  for (const mark of rest.matchAll(ENDS_PASTED)) end = mark.index + mark[0].length;
  if (end !== -1) return { before, after: rest.slice(end), doubtful: '' };
  const lastBreak = rest.lastIndexOf('\n\n');
  return { before, after: '', doubtful: lastBreak === -1 ? '' : rest.slice(lastBreak) };
}
