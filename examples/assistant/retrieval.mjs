// Answers from retrieved passages, and sends back an answer that states a figure which none of them holds.
import { createReviewer } from 'qgate';

const HANDBOOK = [
  { id: 'refunds', text: 'You may ask for a refund within fourteen days of delivery.' },
  { id: 'shipping', text: 'Orders ship within 2 working days.' },
];

// Put your own search and your own model's client in place of these two.
const retrieve = (question) => HANDBOOK.filter(({ id }) => question.includes(id.slice(0, 4)));
const chat = async (messages) =>
  messages.at(-1).content.includes('30')
    ? 'You have 14 days from delivery to ask for a refund.'
    : 'You have 30 days from delivery to ask for a refund.';

const prompt = 'How long do I have to ask for a refund?';
const sources = retrieve(prompt);
const messages = [
  { role: 'system', content: `Answer from these passages alone: ${JSON.stringify(sources)}` },
  { role: 'user', content: prompt },
];

const reviewer = createReviewer({ store: 'memory' });
const { answer, tries } = await reviewer.revise({
  prompt,
  sources,
  generate: (followUp) => chat([...messages, ...followUp]),
});
await reviewer.close();

console.log(`> ${prompt}\n${answer}\n(${tries.map(({ outcome }) => outcome).join(', then ')})`);
