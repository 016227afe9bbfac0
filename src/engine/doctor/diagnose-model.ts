import { messageOf } from '../../errors.ts';
import { completionFor, type Model } from '../review/completion-for.ts';
import type { Finding } from './diagnosis.ts';

const PATIENCE_MS = 60_000;

/** Asks the critics' model for one word. A key goes only where a trusted configuration sends it. */
export async function diagnoseModel(model: Model, isTrusted: boolean): Promise<Finding> {
  const name = model.name ?? model.provider;
  if (!isTrusted) {
    const finding = `${name} was not asked, since the configuration is not trusted.`;
    return { status: 'warning', finding, cure: 'Run `qgate trust` first.' };
  }
  const signal = AbortSignal.timeout(Math.min(model.timeout ?? PATIENCE_MS, PATIENCE_MS));
  try {
    const request = { system: 'Reply with one word.', prompt: 'Are you there?', maxOutputTokens: 16, signal };
    // A deadline of now forbids retries: the first failure is the finding.
    await completionFor(model)({ ...request, deadline: Date.now() });
    return { status: 'ok', finding: `${name} answers.` };
  } catch (error) {
    const cause = signal.aborted ? 'it took too long' : messageOf(error).replace(/\.$/, '');
    const cure = 'Check `review.model`, its key or sign-in, and that its server is running.';
    return { status: 'problem', finding: `${name} does not answer: ${cause}.`, cure };
  }
}
