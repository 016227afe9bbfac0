import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gateChecker } from '../../src/index.ts';
import { startModelServer } from '../support/model-server.ts';
import { createProject } from '../support/project.ts';

const KEY = 'w7Qz-41xLp';
const described = (cmd: string | string[]) => gateChecker({ name: 'gate', cmd }).description;

test.each<[string | string[], string]>([
  [['env', 'API_KEY=two words', 'CI=1', 'agent'], "env 'API_KEY=***' CI=1 agent"],
  [['agent', '--api-key', 'swordfish', '--token=x', 'go'], "agent --api-key '***' '--token=***' go"],
  [
    ['sh', '-c', 'DB_PASS="a b" agent; PGPASSWORD=c next'],
    `sh -c 'DB_PASS="***" agent; PGPASSWORD=*** next'`,
  ],
  [['ssh', 'box', `cd app && GH_TOKEN=${KEY} agent`], "ssh box 'cd app && GH_TOKEN=*** agent'"],
  ['sh -c "export KEY=\\"a b\\"; agent" && lint', 'sh -c "export KEY=\\"***\\"; agent" && lint'],
  [
    'docker run --env=OPENAI_API_KEY_2=abc -e "MY_SECRET=a b" x',
    'docker run --env=OPENAI_API_KEY_2=*** -e "MY_SECRET=***" x',
  ],
  ['DB=postgres://me:p@ss@db/app test', 'DB=postgres://me:***@db/app test'],
  [
    'get https://0123456789abcdef@host/a "http://h/?a=1&apiKey=b&c=2"',
    'get https://***@host/a "http://h/?a=1&apiKey=***&c=2"',
  ],
  [
    'curl -u me:pw -H "Authorization: Basic bWU6" -H "X-Api-Key: k"',
    'curl -u me:*** -H "Authorization: Basic ***" -H "X-Api-Key: ***"',
  ],
  [`agent --settings '{"apiKey": "abc", "n": "1"}'`, `agent --settings '{"apiKey": "***", "n": "1"}'`],
  [`VENDOR=${'a1'.repeat(16)} agent -k sk-${'A1'.repeat(10)}`, 'VENDOR=*** agent -k ***'],
  [`TOKEN=${KEY} agent -t ${KEY}`, 'TOKEN=*** agent -t ***'],
])('the secret in %j is hidden', (command, text) => {
  expect(described(command)).toBe(text);
});

test.each([
  'NODE_ENV=test CI=1 MAX_TOKENS=40000 TOKEN_LIMIT=90000 USE_AUTH=true CACHE_KEY=v2 npm test',
  `API_KEY=$API_KEY TOKEN="$(cat token)" agent --password "$PW" --key-file ~/.key --no-auth src`,
  'playwright test --pass-with-no-tests e2e | sort --key 2 && docker run -u 1000:1000 x',
  `BASE=${'a1'.repeat(20)} git fetch ssh://git@host:22/a.git http://localhost:3000/@scope/a`,
  `claude -p "Add a --password option, and don't parse key=value pairs. Fix auth: src/a.ts"`,
  'pytest tests/test_token.py -k "secret and not key" --author=me sk-learn-compatible-models',
])('%s reads as it was written', (command) => {
  expect(described(command)).toBe(command);
});

test("the value of a secret in qgate's environment is hidden, unless it is an ordinary word", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('VENDOR_TOKEN', KEY).stubEnv('PGPASSWORD', 'postgres');
  expect(described(['agent', `-t${KEY}`, 'postgres', process.cwd()])).toBe(
    `agent '-t***' postgres ${process.cwd()}`,
  );
});

test('a key on the command line reaches the agent, and no record, commit, critic or fixer', async () => {
  const { model, requests } = await startModelServer(() => ({ score: 95 }));
  const project = createProject({
    gates: { test: { cmd: 'TOKEN=in-the-settings test -f fixed', onFail: 'resume-fix' } },
    agent: { cmd: 'SECRET=in-the-settings cat > "$OUT/request"; touch fixed' },
    review: { diff: true, model },
    audit: { includeText: true },
  });
  const agent =
    'echo "$API_KEY" > "$OUT/ran"; cat $(find .git/qgate -name "*.json") > "$OUT/journal"; touch new';
  const runs = [
    await project.qgate(['run', '--', 'env', `API_KEY=${KEY}`, 'sh', '-c', agent]),
    await project.qgate(['run', '--', 'sh', '-c', `touch other; : --token ${KEY}; exit 1`]),
    // Without `env`, the shell repeats the assignment as the name of a missing program.
    await project.qgate(['run', '--', `API_KEY=${KEY}`, 'agent']),
  ];
  expect([runs.map(({ status }) => status), project.ran()]).toEqual([[0, 1, 1], [KEY]]);

  const home = process.env.QGATE_HOME as string;
  const files = readdirSync(home).filter((name) => /^(store|audit)/.test(name));
  const places = {
    printed: runs.map(({ stdout }) => stdout).join(),
    progress: runs[0].stderr,
    commits: project.git('log', '--all', '--format=%B'),
    records: files.map((name) => readFileSync(join(home, name), 'latin1')).join(),
    critics: requests.map(({ prompt }) => prompt).join(),
    fixer: readFileSync(project.out('request'), 'utf8'),
    journal: readFileSync(project.out('journal'), 'utf8'),
  };
  const holding = (text: string) => Object.keys(places).filter((place) => places[place].includes(text));
  expect(holding(KEY)).toEqual([]);
  expect(places.progress + places.fixer).not.toContain('in-the-settings');
  expect(holding('API_KEY=***')).toEqual(Object.keys(places));
});
