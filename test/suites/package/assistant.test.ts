import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PACKAGE } from '../../support/consumer.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { installAiSdk } from './installed-work.ts';
import { createShell, INSTALL_TIMEOUT_MS } from './npm.ts';
import { packBuild } from './pack.ts';

const TYPED = `
import { wrapLanguageModel } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { createReviewer } from 'qgate';
import { reviewMiddleware } from 'qgate/ai';

wrapLanguageModel({ model: new MockLanguageModelV3(), middleware: reviewMiddleware({ reviewer: createReviewer() }) });
// @ts-expect-error
reviewMiddleware({ stream: 'never' });
// @ts-expect-error
const text: string = reviewMiddleware();`;

test('an assistant needs the AI SDK only for the middleware, which fits its types', {
  timeout: INSTALL_TIMEOUT_MS,
}, () => {
  const { run } = createShell(temporaryFolder());
  const consumer = temporaryFolder({
    'package.json': '{ "private": true }',
    'use.mts': TYPED,
    'use.cts': TYPED,
  });
  run('npm install "$SOURCE"; cp node_modules/qgate/examples/assistant/retrieval.mjs .', consumer, {
    SOURCE: packBuild(),
  });

  expect(existsSync(`${consumer}/node_modules/ai`)).toBe(false);
  expect(run(`node -p "typeof require('qgate/ai').reviewMiddleware"`, consumer)).toBe('function');
  expect(run('node retrieval.mjs', consumer).split('\n').slice(1)).toEqual([
    'You have 14 days from delivery to ask for a refund.',
    expect.stringMatching(/^\((block|suggest), then pass\)$/),
  ]);

  installAiSdk(run, consumer);
  const options = '--strict --noEmit --module nodenext --target es2022 --skipLibCheck';
  run(`"${PACKAGE}/node_modules/.bin/tsc" ${options} use.mts use.cts`, consumer);
});
