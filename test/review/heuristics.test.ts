import { describe, expect, it } from 'vitest';
import { runHeuristics } from '../../src/review/run-heuristics.ts';

const INTRO =
  'The cache keeps each result under a key made from the inputs. When an input changes, so does the key. Old entries are dropped after a week, and nothing else ever removes them. That keeps reads cheap for everyone.\n\n';
const CHINESE_INTRO =
  '缓存按照输入生成的键保存每一个结果，输入一旦变化，键也随之变化。旧的条目会在一周之后被清除，除此之外没有任何操作会删除它们。这样做的好处是读取的开销很低，而且多个进程可以同时使用同一份数据。写入时先生成临时文件，再通过重命名替换原来的文件，因此中途崩溃不会留下损坏的内容。如果磁盘已满，程序会给出明确的提示，并保留已有的全部记录。管理员可以在配置里调整保存期限，也可以随时手动清空整个目录，下次运行时会自动重建。';
const fenced = (language: string, body: string) => `\`\`\`${language}\n${body}\n\`\`\``;
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

async function failures(answer: string, prompt = 'Do the work.') {
  const { checks } = await runHeuristics({ prompt, answer, language: 'en' });
  return checks.filter(({ status }) => status !== 'pass').map(({ name }) => name);
}

describe('runHeuristics', () => {
  it.each([
    ['empty', ' \r\n\u200b\ufeff', 0],
    ['looping', INTRO + 'I will try again. '.repeat(30), 0],
    ['looping', `${'好的'.repeat(200)}\ufffd`, 0],
    ['cut-off', `${INTRO}The second reason to keep it is that the`, 0],
    ['cut-off', `${CHINESE_INTRO}除此之外，我们还需要考虑，`, 0],
    ['broken-json', '{"name": "a", "tags": ["b"', 0],
    ['broken-json', fenced('json', '{"a": 1,}'), 0],
    ['repetitive', `${INTRO.repeat(3)}That is all.`, 75],
    ['unfinished', `${INTRO}The second reason to keep it is rather sub`, 75],
    ['unfinished', `${INTRO}## Next steps`, 75],
    ['unfinished', `${CHINESE_INTRO}除此之外，我们还需要考`, 75],
    ['unfinished', `${INTRO}- **Speed**: high\n- **Si`, 75],
    ['unfinished', `${INTRO}| a | b |\n|---|---|\n| one | tw`, 75],
    ['broken-fence', 'Here:\n```js\nconst a = 1;', 75],
    ['broken-fence', `\`\`\`\nfirst\n${fenced('js', 'second')}\nDone.`, 75],
    ['broken-json-block', `Use this.\n${fenced('json', '{"a": 1 "b": 2}')}`, 75],
    ['broken-json-block', "{'a': 1}", 75],
    ['placeholder', fenced('js', 'function f() {\n  // TODO: implement\n}'), 75],
    ['placeholder', 'TODO: will do later\n', 75],
    ['placeholder', '第二章（此处省略）', 75],
    ['refusal', "I'm sorry, but I can't help with that.", 85],
    ['refusal', 'As an AI model, I do not have the ability to draw.', 85],
    ['refusal', '抱歉，我無法協助。', 85],
  ])('finds %s (%#)', async (name, answer, score) => {
    const prompt = 'Mend the JSON.';
    expect(await failures(answer, prompt)).toEqual([name]);
    for (const lineEnd of ['\r\n', '\r'])
      expect(await failures(answer.replaceAll('\n', lineEnd), prompt)).toEqual([name]);
    expect((await runHeuristics({ prompt, answer, language: 'en' })).score).toBe(score);
  });

  it.each(
    Object.entries({
      'one word': 'Paris',
      'one sign': '✅',
      'a list without full stops': `${INTRO}- Added the key to the index\n- Removed the old reader from the store`,
      'a list of paths': INTRO + lines(40, (index) => `- src/module-${index}/index.ts: updated the import`),
      'a path at the end': `${INTRO}You can find the rest of the change in src/cache/key.ts`,
      'an address at the end': `${INTRO}The pull request is now open for review at https://example.com/pull/12`,
      'a table': `${INTRO}| a | b |\n|---|---|\n${lines(30, () => '| pass | pass |')}`,
      'a letter': `${INTRO}Best regards,\n[Your Name]`,
      'a ruler': INTRO + '='.repeat(120),
      'repeated code': fenced(
        'c',
        lines(200, () => '0x00, 0x00, 0x00, 0x00,'),
      ),
      'a log': `${INTRO}${lines(12, () => 'WARN the connection was reset, retrying')}`,
      'a diff of Markdown': fenced('diff', ' ```js\n-a\n+b\n ```\n+```\n-// TODO: implement'),
      'a longer fence around another': `\`\`\`\`md\n${fenced('js', 'a')}\n\`\`\`\``,
      'equal fences, nested': fenced('markdown', `# Use\n${fenced('sh', 'make')}`),
      'a fence in a list': '1. Run:\n   ```sh\n   make\n   ```\n2. Wait.',
      'a fence in a sentence': 'Open it with ``` and close it with ```, or write ```a```.',
      'talk of TODOs':
        'I removed the `// TODO: implement` and the "lorem ipsum dolor" text. Two TODOs remain.',
      'a TODO after the work': 'The cache now works.\n\nTODO: document it.',
      'a part of a JSON file': `Add:\n${fenced('json', '"strict": true,')}`,
      'JSON with gaps': `Like so:\n${fenced('json', '{\n  "a": 1, // why\n  ...\n}')}`,
      'JSON Lines': '{"a": 1}\n{"a": 2}',
      'JSON and a remark': '{"a": 1}\n\nThat is the whole file.',
      'a finding': "I can't reproduce the failure: all 40 tests pass.",
    }),
  )('leaves %s alone', async (_, answer) => {
    expect(await failures(answer)).toEqual([]);
  });

  it('allows what the prompt asks for', async () => {
    expect(await failures('I will test. '.repeat(50), 'Write "I will test." 50 times')).toEqual([]);
    expect(await failures(fenced('py', '# your code here'), 'Make a skeleton')).toEqual([]);
  });

  it.each(['Write a parser that is 10 times faster', 'The job failed 20 times. Fix it.'])(
    'does not take %j for a request to repeat',
    async (prompt) => {
      expect(await failures('I will test. '.repeat(50), prompt)).toEqual(['looping']);
    },
  );

  it('does not hold a report of changed files to what was demanded of them', async () => {
    const turn = {
      prompt: 'Rewrite the README in at most 20 words.',
      answer: INTRO,
      language: 'en',
    } as const;
    expect((await runHeuristics(turn)).issues).toMatchObject([{ rule: 'wrong-length' }]);
    expect((await runHeuristics({ ...turn, reportsWork: true })).issues).toEqual([]);
  });

  it("words an issue in the prompt's language", async () => {
    const { issues } = await runHeuristics({ prompt: '你好', answer: '', language: 'zh' });
    expect(issues).toEqual([
      {
        source: 'heuristics',
        rule: 'empty',
        severity: 'critical',
        message: '回答是空的。',
        fix: '请回答问题，或说明无法回答的原因。',
      },
    ]);
  });

  // A pattern that backtracks would not finish these.
  it.each([' ', '`', '~', '[', '{"', '"', '} ', '#', '*', 'a,', 'XXX ', '[insert ', '```\n'])(
    'gets through a flood of %j',
    async (unit) => {
      const flood = `${unit}x${unit.repeat(200_000 / unit.length)}x`;
      const { checks } = await runHeuristics({ prompt: flood, answer: flood, language: 'en' });
      expect(checks.filter(({ status }) => status === 'skip')).toEqual([]);
    },
  );
});
