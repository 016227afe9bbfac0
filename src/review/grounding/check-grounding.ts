import type { Context, Source } from '../context.ts';
import type { Finding, ParsedAnswer, Wording } from '../heuristics/heuristic.ts';
import { readCitations } from './citations.ts';
import { readDates, unknownDates } from './dates.ts';
import { KnownFigures, unknownFigures } from './figures.ts';
import { unknownQuotations } from './quotations.ts';

/** How many faults of one kind an issue quotes, and how much of each. */
const MAX_QUOTED = 5;
const MAX_QUOTE_LENGTH = 80;

const CODE_OR_ADDRESS = /`[^`\n]*`|\bhttps?:\/\/[^\s)\]]+/g;
const NUMBERING =
  /^[ \t>#*]{0,12}(?:\(?\d{1,3}(?:[.)](?!\d)|、)|\d{1,2}(?:\.\d{1,2})+(?=\.? )(?<=[#*] ?[\d.]+))/gm;

const WORDING = {
  'unsourced-figure': {
    en: {
      message: 'The answer gives a figure that no source holds.',
      fix: 'Use the figures of the sources, show how it follows from them, or leave it out.',
    },
    zh: { message: '回答中有来源里找不到的数字。', fix: '请使用来源中的数字，写明推算过程，或将其删去。' },
  },
  'unsourced-date': {
    en: {
      message: 'The answer gives a date that no source holds.',
      fix: 'Use the dates of the sources, or leave it out.',
    },
    zh: { message: '回答中有来源里找不到的日期。', fix: '请使用来源中的日期，或将其删去。' },
  },
  'unsourced-quotation': {
    en: {
      message: 'The answer quotes words that no source holds.',
      fix: 'Quote exactly, or drop the quotation marks.',
    },
    zh: { message: '回答引用了来源里没有的原话。', fix: '请照原文引用，或去掉引号。' },
  },
  'unknown-source': {
    en: {
      message: 'The answer cites a source that was not given.',
      fix: 'Cite only the sources that were given.',
    },
    zh: { message: '回答引用了不存在的来源。', fix: '请只引用给定的来源。' },
  },
} satisfies Record<string, Wording>;

/** Looks up the answer's figures, dates, quotations and citations in what its writer was given. */
export function checkGrounding(
  answer: ParsedAnswer,
  prompt: string,
  sources: readonly Source[],
  history: Context['history'] = [],
): Finding[] {
  // What the assistant said earlier is no evidence for what it says now.
  const said = history.filter(({ role }) => role !== 'assistant').map(({ content }) => content);
  const names = sources.map(({ id }) => id).filter((id) => !/^\d{1,3}$/.test(id));
  const known = fold([prompt, ...said, ...names, ...sources.map(({ text }) => text)].join('\n'));
  const prose = fold(answer.prose.join('\n')).replace(CODE_OR_ADDRESS, ' ').replace(NUMBERING, '');

  const citations = readCitations(prose, sources, known, MAX_QUOTED);
  const { dates, rest } = readDates(citations.rest);
  const figures = new KnownFigures(known);
  const unknown = {
    'unsourced-figure': unknownFigures(rest, figures, MAX_QUOTED),
    'unsourced-date':
      dates.length === 0 ? [] : unknownDates(dates, readDates(known).dates, (year) => figures.has(year)),
    // In JSON every string has quotation marks.
    'unsourced-quotation': /^\[?\s*\{/.test(answer.text) ? [] : unknownQuotations(prose, known),
    'unknown-source': citations.unknown,
  };
  return (Object.keys(WORDING) as (keyof typeof WORDING)[]).map((name) => {
    const quoted = [...new Set(unknown[name])]
      .slice(0, MAX_QUOTED)
      .map((text) => text.slice(0, MAX_QUOTE_LENGTH));
    return quoted.length === 0 ? { name } : { name, fault: WORDING[name], quote: quoted.join('; ') };
  });
}

/** One spelling for each width and case. A Chinese comma is kept from becoming a separator of thousands. */
function fold(text: string): string {
  return text.replaceAll('，', ', ').normalize('NFKC').toLowerCase();
}
