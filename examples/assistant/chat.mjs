// A chat whose answers are reviewed before they stream. It needs the AI SDK: npm install ai@6
import { simulateReadableStream, streamText, wrapLanguageModel } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { reviewMiddleware } from 'qgate/ai';

const model = wrapLanguageModel({
  // Put your own model here, such as anthropic('claude-sonnet-4-5').
  model: scriptedModel([
    'Your plan renews on the first of each month. Shall I list the steps to cancel it?',
    '',
    'Open Settings, choose Billing, and press Cancel plan.',
  ]),
  middleware: reviewMiddleware({ store: 'memory', fallback: 'Sorry, I have no good answer to that.' }),
});

const messages = [];
for (const content of ['When does my plan renew?', 'Yes, do that.']) {
  console.log(`> ${content}`);
  messages.push({ role: 'user', content });
  const result = streamText({ model, messages, providerOptions: { qgate: { session: 'chat-1' } } });
  for await (const text of result.textStream) process.stdout.write(text);

  const { tries } = (await result.providerMetadata).qgate;
  console.log(`\n(${tries.map(({ outcome }) => outcome).join(', then ')})`);
  messages.push(...(await result.response).messages);
}

/** Stands in for a model, and gives these answers in turn. */
function scriptedModel(answers) {
  const usage = { inputTokens: { total: 20 }, outputTokens: { total: 10 } };
  return new MockLanguageModelV3({
    doStream: async () => ({
      stream: simulateReadableStream({
        chunks: [
          { type: 'text-start', id: 'text' },
          { type: 'text-delta', id: 'text', delta: answers.shift() },
          { type: 'text-end', id: 'text' },
          { type: 'finish', finishReason: { unified: 'stop' }, usage },
        ],
      }),
    }),
  });
}
