import { join } from 'node:path';
import type { Config } from '../../config/config.ts';
import type { Project } from '../../config/locate.ts';
import { locateProject, PROJECT_FILE } from '../../config/locate.ts';
import { parseConfig } from '../../config/parse-config.ts';
import { messageOf } from '../../errors.ts';
import type { Model } from '../../pipeline/completion-for.ts';
import { completionFor } from '../../pipeline/completion-for.ts';
import { diagnoseGate } from './diagnose-gate.ts';
import type { Diagnosis, DiagnosisDetail } from './diagnosis.ts';
import { about } from './diagnosis.ts';
import { trustStatus } from './trust.ts';
import type { Trust } from './trusted-projects.ts';

/** Looks over a project's configuration, gates and model. It runs no gate. */
export async function diagnoseProject(
  cwd: string,
): Promise<{ config: Config | null; diagnoses: Diagnosis[] }> {
  let project: Project;
  let config: Config;
  try {
    project = locateProject(cwd);
    config = parseConfig(project.sources);
  } catch (error) {
    const cure = 'Correct it, then run `qgate trust`.';
    return {
      config: null,
      diagnoses: about('config', [{ status: 'problem', finding: messageOf(error), cure }]),
    };
  }

  const { folder } = project;
  const trust = await trustStatus(project);
  const model = config.review?.model;
  return {
    config,
    diagnoses: [
      ...about('config', [describeTrust(trust, join(folder, PROJECT_FILE)), ...findLeniency(config)]),
      ...about(
        'gates',
        config.gates.map((gate) => diagnoseGate(gate, folder)),
      ),
      ...about(
        'model',
        model ? [await diagnoseModel(model, trust === 'trusted' || trust === 'no-file')] : [],
      ),
    ],
  };
}

function describeTrust(trust: Trust, path: string): DiagnosisDetail {
  const cure = 'Read it, then run `qgate trust`.';
  switch (trust) {
    case 'trusted':
      return { status: 'ok', finding: `${path} is valid and trusted.` };
    case 'changed':
      return {
        status: 'problem',
        finding: `${path} has changed, and hooks use the copy that you trusted.`,
        cure,
      };
    case 'untrusted':
      return { status: 'problem', finding: `${path} is not trusted, so hooks do not use it.`, cure };
    case 'no-file':
      return { status: 'problem', finding: `There is no ${path}.`, cure: 'Run `qgate init`.' };
  }
}

function* findLeniency({ mode, gates }: Config): Generator<DiagnosisDetail> {
  if (mode !== 'enforce') {
    yield {
      status: 'warning',
      finding: `The mode is ${mode}, so nothing is held up.`,
      cure: 'Set `mode: enforce`.',
    };
  }
  if (!gates.some(({ hook }) => hook)) {
    const cure = `Add one to ${PROJECT_FILE}, then run \`qgate trust\`.`;
    yield {
      status: 'warning',
      finding: 'There is no gate for hooks to run, so every edit is unverified.',
      cure,
    };
  }
}

const PATIENCE_MS = 60_000;

/** Asks the critics' model for one word. A key goes only where a trusted configuration sends it. */
export async function diagnoseModel(model: Model, isTrusted: boolean): Promise<DiagnosisDetail> {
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
