import type { Language, Severity } from '../../decision/decision.ts';

export type Wording = Record<Language, { message: string; fix: string }>;

/** A fault that shows without understanding the answer. */
export interface Heuristic {
  name: string;
  /** Critical only where the fault is certain, because critical blocks. */
  severity: Severity;
  /** Fixed text: it goes to the audit file, so it quotes nothing. */
  wording: Wording;
  finds: (answer: ParsedAnswer, prompt: string) => boolean;
}

/** The result of a check that only some turns call for, since it needs a demand or sources. */
export interface Finding {
  name: string;
  /** Absent if the check passed. It goes to the audit file, so it quotes nothing. */
  fault?: Wording;
  /** The words of the answer that are at fault. */
  quote?: string;
}

interface CodeBlock {
  language: string;
  lines: string[];
}

/** An answer, split once for all heuristics. */
export interface ParsedAnswer {
  /** All of it, trimmed. */
  text: string;
  /** The lines outside code blocks, without the blank ones. */
  prose: string[];
  blocks: CodeBlock[];
  ending: 'prose' | 'closed-block' | 'open-block';
}

/** A fence may be indented, quoted or the first thing in a list item. */
const FENCE = /^[ \t>]{0,40}(?:(?:[-*+]|\d{1,3}[.)]) {1,4})?(`{3,40}|~{3,40})([^`]*)$/;

export function readAnswer(raw: string): ParsedAnswer {
  const text = raw.trim();
  const answer: ParsedAnswer = { text, prose: [], blocks: [], ending: 'prose' };
  const fences: string[] = [];
  let block: CodeBlock | undefined;

  for (const line of text.split(/\r\n?|\n/)) {
    const [, fence = '', info = ''] = FENCE.exec(line) ?? [];
    const language = info.trim().toLowerCase();
    if (block) {
      const open = fences.at(-1) ?? '';
      if (closes(line.trimEnd(), open, block)) fences.pop();
      // Models nest fences of one length and readers understand them.
      else if (fence === open && language && block.language !== 'diff') fences.push(fence);
      if (fences.length > 0) block.lines.push(line);
      else block = undefined;
      answer.ending = block ? 'open-block' : 'closed-block';
    } else if (fence && !/^~|~$/.test(language)) {
      block = { language, lines: [] };
      answer.blocks.push(block);
      fences.push(fence);
      answer.ending = 'open-block';
    } else if (line.trim() !== '') {
      answer.prose.push(line.trimEnd());
      answer.ending = 'prose';
    }
  }
  return answer;
}

function closes(line: string, fence: string, { language }: CodeBlock): boolean {
  // In a diff, a fence behind a sign or a space belongs to the file that is shown.
  if (language === 'diff' && /^[-+ ][`~]/.test(line)) return false;
  return line.endsWith(fence) && /^[ \t>]*(?:`+|~+)$/.test(line);
}
