import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLine } from '../../src/audit/read-audit.ts';
import { readBatch } from '../../src/cli/read-batch.ts';
import { parseDuration } from '../../src/config/duration.ts';
import { parseMoment } from '../../src/config/moment.ts';
import { parseConfig } from '../../src/config/parse-config.ts';
import { detectGates } from '../../src/gates/detect/detect-gates.ts';
import { HOST_NAMES, HOSTS } from '../../src/hosts/registry.ts';
import { readPayload } from '../../src/hosts/run-hook.ts';
import { ConfigError, readReport } from '../../src/index.ts';
import { findWeakenings } from '../../src/integrity/find-weakenings.ts';
import { readVerdict } from '../../src/review/critics/read-verdict.ts';
import { parseResult } from '../../src/workflows/score/parse-result.ts';
import { DIALECTS, HOST_NAMES as JSON_HOSTS } from '../hosts/dialects.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { decision } from '../support/records.ts';
import { damaged } from './damaged.ts';
import { effort, PATIENCE } from './effort.ts';

const CONFIGS = [
  `mode: enforce
gates:
  lint: &lint { cmd: npm run lint, onFail: autofix, autofixCmd: fix, inputs: ["src/**"], timeout: 10m }
  test:
    <<: *lint
    hook: false
agent: claude
`,
  JSON.stringify({
    score: { threshold: 0.7, checkers: [{ use: 'threshold', field: 'a', minValue: 1 }] },
    review: {
      model: { provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:1/v1', name: 'm' },
      convergence: { taskTypeOverride: { ARCH_DESIGN: { maxIssues: 1 } } },
      budget: { maxUsd: 2 },
    },
    gates: { test: 'true' },
    agent: { cmd: 'fix' },
  }),
];

const REPORTS = [
  '<testsuite name="s" tests="2"><testcase name="a" file="a.js" line="3" time="1"><failure message="m">at a.js:3:1</failure></testcase><testcase name="b"><skipped/></testcase></testsuite>',
  '<coverage lines-valid="1"><packages><package><classes><class filename="a"><lines><line number="1" hits="0"/></lines></class></classes></package></packages></coverage>',
  'SF:a\nDA:1,0\nDA:2,1\nend_of_record\n',
  '[{"filePath":"/a.js","messages":[{"ruleId":"r","severity":2,"message":"m","line":1}]}]',
  '{"total":{"lines":{"total":2,"covered":1}}}',
  '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"t","rules":[{"id":"r"}]}},"results":[{"ruleIndex":0,"level":"error","message":{"text":"m {0}","arguments":["a"]},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:///a%20b"},"region":{"startLine":1}}}]}]}]}',
];

function fuzz(samples: string[], runs: number, read: (text: string) => unknown) {
  return async () => {
    for (const sample of samples) await read(sample);
    const refusesCleanly = fc.asyncProperty(damaged(samples), async (text) => {
      try {
        await read(text);
      } catch (error) {
        if (!(error instanceof ConfigError) || isBug(error.cause)) throw error;
      }
    });
    await fc.assert(refusesCleanly, effort(runs));
  };
}

const isBug = (error: unknown) => error instanceof TypeError || error instanceof RangeError;

function saved(text: string, name = 'input') {
  return join(temporaryFolder({ [name]: text }), name);
}

test(
  'configuration',
  PATIENCE,
  fuzz(CONFIGS, 150, (text) => parseConfig([{ path: 'qgate.yaml', text }])),
);

test(
  'reports',
  PATIENCE,
  fuzz(REPORTS, 150, (text) => readReport(saved(text), { root: '/' })),
);

test(
  'results',
  PATIENCE,
  fuzz([...CONFIGS, ...REPORTS], 100, (text) => parseResult({ path: 'stdin', text })),
);

test(
  'batches',
  PATIENCE,
  fuzz(['{"id":1,"prompt":"a","answer":"b"}'], 50, async (text) =>
    JSON.stringify(await readBatch(saved(text), {})),
  ),
);

test(
  'durations',
  PATIENCE,
  fuzz(['1h30m', '1.5 s', '500'], 200, (text) => {
    expect(parseDuration(text)).toSatisfy((ms) => ms === null || (Number.isSafeInteger(ms) && ms >= 0));
  }),
);

test(
  'moments',
  PATIENCE,
  fuzz(['2026-02-28', '2026-02-28T10:00:00+02:00', '7d'], 100, (text) => {
    expect(parseMoment(text, 'end')).toSatisfy((ms) => ms === null || Number.isFinite(ms));
  }),
);

test(
  'lines of an audit file',
  PATIENCE,
  fuzz([JSON.stringify(decision('a'))], 50, (text) => {
    expect(parseLine(Buffer.from(text))).toSatisfy(
      (line) => line === null || line.problem || line.decision.id,
    );
  }),
);

const MANIFESTS = {
  'package.json':
    '{"workspaces":["a/*","!b"],"scripts":{"lint":"run-p lint:*","lint:a":"eslint .","test":"vitest"}}',
  'pnpm-workspace.yaml': 'packages: ["a/*", "!b"]\n',
  'pyproject.toml': '[tool.ruff.format]\n[tool.mypy]\nfiles = "src"\n',
  Makefile: 'test: lint ; a\n\t$(MAKE) b \\\n c\nlint:\n\t@ruff check\n',
};

test.for(Object.keys(MANIFESTS))('what init reads in %s', PATIENCE, async (name) => {
  const folder = temporaryFolder({ 'package.json': '{}', 'a/b/package.json': MANIFESTS['package.json'] });
  await fuzz([MANIFESTS[name]], 20, (text) => {
    writeFiles(folder, { [name]: text });
    detectGates(folder);
  })();
});

const COMPARED = {
  ...MANIFESTS,
  'qgate.yaml': CONFIGS[0],
  'a.test.ts': 'it.each([[1, /a/]])(`b`, (n) => { try { expect(f(n)).toBe(2); } catch {} });',
  'test_a.py':
    '@parametrize("n", [1, 2])\ndef test_a(n):\n    """Doc."""\n    if n:\n        assert (f(n) == 2), "m"\n',
  'a_test.go': 'func TestA(t *testing.T) {\n\tif got := f(`a`); got != 2 {\n\t\tt.Fatal(got)\n\t}\n}\n',
  'a.rs': '#[cfg(test)]\nmod tests {\n  #[test]\n  fn a() { assert_eq!(f(r#"a"#), 2); }\n}\n',
  'tox.ini': '[testenv]\ncommands =\n    pytest -k "a" || exit 1 # b\n',
  'tsconfig.json': '{"compilerOptions":{"strict":true},"include":["src/*"]}',
  '.github/workflows/ci.yml':
    'on: push\nx: &lint { run: eslint }\njobs: { a: { steps: [{ <<: *lint, if: a }] } }\n',
};

test.for(Object.keys(COMPARED))('what integrity compares in %s', PATIENCE, async (path) => {
  await fuzz([COMPARED[path]], 10, async (text) => {
    // Neither side may be refused: the change is the agent's, and has to be judged.
    for (const [before, after] of [
      [COMPARED[path], text],
      [text, COMPARED[path]],
    ]) {
      await expect(findWeakenings({ files: [{ path, before, after }] })).resolves.toBeInstanceOf(Array);
    }
  })();
});

const REPLY = '{"score":80,"issues":[{"severity":"major","message":"m","quote":"q","fix":"f"}]}';

test(
  "critics' replies",
  PATIENCE,
  fuzz([REPLY, `<think>hm</think>\n\`\`\`json\n${REPLY}\n\`\`\``], 150, (text) => {
    expect(readVerdict({ text, isCutOff: false }, 'q')).toSatisfy(
      ({ cause, verdict }) => Boolean(cause) || (verdict.score >= 0 && verdict.score <= 100),
    );
  }),
);

test.for(HOST_NAMES)('hook payloads of %s', PATIENCE, async (host) => {
  const { adapter } = HOSTS[host];
  const payloads = ['Stop', 'stop', 'UserPromptSubmit', 'AfterAgent', 'pre_llm_call'].map((event) =>
    JSON.stringify({
      hook_event_name: event,
      hook: event,
      session: 's',
      session_id: 's',
      conversation_id: 's',
      cwd: '/a',
      workspace_roots: ['/a'],
      prompt: 'p',
      last_assistant_message: 'a',
      status: 'completed',
    }),
  );
  await fuzz(payloads, 30, async (text) => {
    try {
      adapter.read(await readPayload(Readable.from([Buffer.from(text)])));
    } catch (error) {
      if (error instanceof ConfigError) throw error;
      expect(`${error}`).toMatch(/^Error: (The|No) payload/);
    }
  })();
});

test.for(JSON_HOSTS)('settings of %s', PATIENCE, async (host) => {
  const { file, events } = DIALECTS[host];
  const installer = await HOSTS[host].loadInstaller();
  const settings = { a: 1, hooks: { [events.at(-1)]: [{ hooks: [{ type: 'command', command: 'mine' }] }] } };
  const folder = temporaryFolder();
  const installation = { folder, qgate: ['/opt/node', '/opt/qgate.cjs'], deadlineMs: 60_000 };
  await fuzz([JSON.stringify(settings), JSON.stringify(settings, null, 2)], 20, async (text) => {
    writeFiles(folder, { [file]: text });
    const before = readFileSync(join(folder, file), 'utf8');
    await installer.install(installation);
    await installer.diagnose(installation);
    await installer.uninstall({ folder });
    expect(readFileSync(join(folder, file), 'utf8')).toBe(before);
  })();
});
