const PROMPT = 'Write a function that rounds cents to whole dollars';

const DRAFT = `Here is the function.\n\n${'First I will divide the cents by one hundred. '.repeat(30)}\n`;

const REVISION = `Divide by 100, then round:

\`\`\`js
const toDollars = (cents) => Math.round(cents / 100);
\`\`\`
`;

export function reviewAnAnswer({ write, heading, type }) {
  const review = (file, status) =>
    type(`qgate review --session demo --prompt "${PROMPT}" --answer-file ${file}`, status);
  write('../draft.md', DRAFT);
  write('../revision.md', REVISION);

  heading('An answer is blocked, and keeps its text (no model is set up, so heuristics decide)');
  review('../draft.md', 1);

  heading('The revision passes');
  review('../revision.md');
}
