import type { HistoryMessage } from '../context.ts';
import { foldText, WORD } from './read-request.ts';

const MAX_AGREEMENT_LENGTH = 80;
/** An offer closes its message. */
const OFFER_LENGTH = 400;

const AGREES =
  /\b(?:yes|yeah|yep|yup|sure|ok(?:ay)?|alright|absolutely|of course|please do|do (?:it|that|this|so|both)|go (?:ahead|on|for it)|proceed|continue|carry on|keep going|sounds (?:good|great)|try again)\b|好的?|是的?|可以|没问题|需要|继续|开始|[就照按]+(?:这么|这样|你说的)[做办来]?|[行对嗯要]/g;
const COURTESY =
  /\b(?:please|thanks|thank you|let's|just|now|then|and|great|perfect|with (?:it|that))\b|谢谢|麻烦你?|[请那吧啊呀了做]/g;
const OFFER =
  /(?:(?:like|want|need) me to|\b(?:shall|should|can|may) (?:i|we)|\bi (?:can|could)|(?:需要|要不要|要|是否需要|希望)我|我可以)(?: also|再|[帮为给][你您])* ?([^.?!。\n]+)/g;
/** "Shall I go ahead?" offers nothing but what was asked before. */
const NAMES_NO_WORK =
  /^(?:go ahead|proceed|continue|start|begin|(?:do|write|make) (?:it|that|this|so)\b|继续|开始|这[么样]做)/;

/** The request that a prompt such as "yes, do that" agrees to: the assistant's last offer, or else the user's last request. */
export function agreedRequest(
  prompt: string,
  history: readonly HistoryMessage[],
): { request: string; isOffer: boolean } | undefined {
  if (!isAgreement(prompt)) return undefined;
  for (const { role, content } of [...history].reverse()) {
    if (role === 'user' && !isAgreement(content)) return { request: content, isOffer: false };
    if (role !== 'assistant') continue;
    const offer = [...foldText(content.slice(-OFFER_LENGTH)).matchAll(OFFER)].at(-1)?.[1];
    if (offer && !NAMES_NO_WORK.test(offer)) return { request: offer.replace(/[吗呢]$/, ''), isOffer: true };
  }
  return undefined;
}

function isAgreement(prompt: string): boolean {
  if (prompt.length > MAX_AGREEMENT_LENGTH) return false;
  const text = foldText(prompt);
  const rest = text.replace(AGREES, '');
  return rest !== text && !WORD.test(rest.replace(COURTESY, ''));
}
