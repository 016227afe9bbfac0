import { onTestFinished } from 'vitest';
import { createReviewer } from '../../src/index.ts';
import { type ModelScript, startModelServer } from './model-server.ts';

export const TASK = {
  prompt: 'Compare the two queue designs and recommend one.',
  class: 'COMPLEX',
  taskType: 'GENERAL',
};

/** A reviewer in memory whose critics follow a script. Unless told otherwise, each answer is a new one. */
export async function scriptedReviewer(script: ModelScript, { model: settings, ...options } = {}) {
  const { model, requests } = await startModelServer(script);
  const reviewer = createReviewer({ store: 'memory', model: { ...model, ...settings }, ...options });
  onTestFinished(() => reviewer.close());
  let answers = 0;
  const ask = (request = {}) =>
    reviewer.review({ ...TASK, answer: `Take design ${++answers}.`, session: 's', ...request });
  const outcomes = async (...each) => {
    const found = [];
    for (const request of each) found.push((await ask(request)).outcome);
    return found;
  };
  return { ...reviewer, ask, outcomes, requests };
}

export const finding = (severity: string, message = 'Retries are not bounded.') => ({ severity, message });
