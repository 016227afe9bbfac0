import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { normalize } from '../../src/config/parse-config.ts';
import { parseYaml } from '../../src/config/parse-yaml.ts';

test('respells settings at any depth, and never a name that the user chose', () => {
  const limits = z.object({ maxIssues: z.number() });
  const schema = z.object({ byType: z.record(z.string(), limits), inOrder: z.array(limits) });
  const text = 'by_type: { ARCH_DESIGN: { max_issues: 1 }, max_issues: {} }\nin_order: [{ max_issues: 2 }]';
  const file = parseYaml({ path: 'qgate.yaml', text });
  expect(normalize(schema, file.value, file)).toEqual({
    byType: { ARCH_DESIGN: { maxIssues: 1 }, max_issues: {} },
    inOrder: [{ maxIssues: 2 }],
  });
});
