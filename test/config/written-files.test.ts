// Files as people type, paste and save them. Each gives what its author meant, or a message with the cure.
import { describe, expect, test } from 'vitest';
import { readBatch } from '../../src/cli/read-batch.ts';
import { readContextFiles } from '../../src/cli/read-context.ts';
import { readTasks } from '../../src/cli/read-tasks.ts';
import { parseConfig } from '../../src/config/parse-config.ts';
import { parseJson } from '../../src/config/parse-json.ts';
import { createJsonSchemaChecker } from '../../src/index.ts';
import { diagnoseProject } from '../../src/workflows/setup/diagnose-project.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createProject } from '../support/project.ts';

const fileOf = (name: string, content) => `${temporaryFolder({ [name]: content })}/${name}`;
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

describe('the configuration', () => {
  const parse = (text: string) => parseConfig([{ path: 'qgate.yaml', text }]);

  test.each([
    ['gates:\n  a:\n    cmd: x\n    when: [“src/**”]', ':4: This line has curly quotes. Retype'],
    ['gates:\n  a: ‘npm test’', ':2: This line has curly quotes'],
    ['workspace:\n  copy: [“data”]', ':2: This line has curly quotes'],
    ['gates:\n\u3000\u3000a: x', ':2: This line has a wide or a zero-width space'],
    ['gates\u200B:\n  a: x', ':1: This line has a wide or a zero-width space'],
    ['gates:\n  test:npm test', 'Write a plain colon and a space'],
    ['gates:\n  test：npm test', 'Write a plain colon and a space'],
    ['```yaml\ngates:\n  a: x\n```', ':1: This line is the fence of a Markdown code block'],
    ['gates:\n<<<<<<< HEAD\n  a: x\n=======\n  a: y\n>>>>>>> b', ':2: This line marks a merge conflict'],
    ['// mine\ngates:\n  a: x', ':1: A comment starts with "#"'],
    ['gates:\n  a: echo a: b', 'put a value in quotes if it holds ": "'],
  ])('%j is refused', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  test('keeps curly quotes that are meant', () => {
    const { gates, review } = parse(`
gates: { a: grep “x” f, b: "“x”", c: { cmd: [grep, “x”] } }
review:
  critics:
    - name: “tone”
      focus: “Sorry” said twice`);
    expect(gates.map(({ cmd }) => cmd)).toEqual(['grep “x” f', '“x”', ['grep', '“x”']]);
    expect(review.critics).toMatchObject([{ name: '“tone”', focus: '“Sorry” said twice' }]);
  });

  test('doctor sees that it is named qgate.yml', async () => {
    const { diagnoses } = await diagnoseProject(temporaryFolder({ 'qgate.yml': 'gates: { a: x }' }));
    expect(diagnoses[0].cure).toBe('Rename qgate.yml to qgate.yaml.');
  });
});

describe('tasks', () => {
  const read = (content) => readTasks(fileOf('tasks.md', content));
  const textsOf = async (content) => (await read(content)).tasks.map(({ text }) => text);

  test.each([
    '– ',
    '— ',
    '● ',
    '·\t',
    '\uF0B7\t',
    '(1) ',
    'a) ',
    '1、',
    '1．',
    '☐ ',
    '- [] ',
    '- [ ]',
    '-[ ] ',
    '',
  ])('may start with %j', async (marker) => {
    expect(await textsOf(`${marker}Fix a\n   and b\n${marker}Fix c\n`)).toEqual(['Fix a\nand b', 'Fix c']);
  });

  test.each(['☑ a', '☒ a', '✅ a', '- [✓] a', '- [ x] a', '- [x]a', '-[x] a', '- [-] a', '- ~~a~~'])(
    '%j is done',
    async (line) => {
      expect(await read(`${line}\n- b`)).toMatchObject({
        tasks: [{ text: 'b' }],
        remarks: [expect.stringMatching(/ticked as done: .*tasks.md:1\.$/)],
      });
    },
  );

  test('in a list, equals signs make a heading only of a line that is no item', async () => {
    const list = 'Now\n===\n- a\n===\n- b\n  and c\n===\nLater\n===\n- d';
    expect(await textsOf(list)).toEqual(['a', 'b\nand c', 'd']);
  });

  test('keep the number of an issue, a version, and code that is indented', async () => {
    expect(await textsOf('#12 is back\n#later\n1．5 is out')).toEqual(['#12 is back', '1．5 is out']);
    expect(await textsOf('- Run\n  ```\n  [\n  ```')).toEqual(['Run\n```\n[\n```']);
  });

  test.each([
    ['```\nFix a\n```', ':1: this line is the fence'],
    ['Fix a\n<<<<<<< HEAD\nFix b\n=======\nFix c\n>>>>>>> x', ':2: this line marks a merge conflict'],
    ['{\\rtf1\\ansi\nFix a}', ':1: this line starts a rich text document'],
    ['[\n "Fix a"\n]', ':1: this line has no words'],
    ['| Task |\n|---|\n| Fix a |', ':2: this line has no words'],
    ['Fix a\nFix b\n=====\nFix c', ':2: this line stands right above dashes or equals signs'],
    ['- Fix a\n<!-- later ->\n- Fix b', ':2: this line opens a comment that never ends'],
    ['Tonight\n-------\n\nFix a', ':1: this line stands right above dashes'],
    ['---\ntitle: Tonight\n---\nFix a', ':2: this line stands right above dashes'],
  ])('%j is refused', async (content, message) => {
    await expect(read(content)).rejects.toThrow(`tasks.md${message}`);
  });

  test('in a folder, what tools leave is no task, and an empty file is named', async () => {
    const left = [
      'a.md.bak',
      'a.md.orig',
      'a.tmp',
      '~$a.docx',
      'Icon\r',
      'Desktop.ini',
      'a.md:Zone.Identifier',
    ];
    const folder = temporaryFolder({
      ...Object.fromEntries(left.map((name) => [name, `Text of ${name}`])),
      'b.md': '',
      'readme-links.md': 'Fix the links',
    });
    expect(await readTasks(folder)).toMatchObject({
      tasks: [{ text: 'Fix the links' }],
      remarks: [`Left out, as empty: ${folder}/b.md.`],
    });
  });

  test.each(['README.md', 'readme.md'])(
    'in a folder, %s is named, since it may be meant as a task',
    async (name) => {
      const folder = temporaryFolder({ [name]: 'Rewrite the README', 'parser.md': 'Fix the parser' });
      expect(await readTasks(folder)).toMatchObject({
        tasks: [{ text: 'Fix the parser' }],
        remarks: [`Left out, as the folder's README: ${folder}/${name}. If it is a task, rename it.`],
      });
    },
  );
});

describe('JSON', () => {
  test.each([
    ['{\n"a": "http://b", // mine\n"c": 1}', 'line 2 has a comment'],
    ['{"a": "it\'s “so”",\n“b”: 1}', 'line 2 has curly or single quotes'],
    ['{\n"a":\u00A01}', 'line 2 has a no-break space'],
    ['{\n"a": [1],\n}', 'line 2 has a comma after the last entry'],
    ["[INFO] It's at http://a", 'it is truncated, or not valid JSON'],
    ['```json\n{}\n```', 'line 1 is the fence'],
    ['{"a": "it\'s // cut', 'it is truncated'],
  ])('%j is refused', (text, message) => {
    expect(() => parseJson(text)).toThrow(message);
  });

  const ROW = '{"prompt": "a", "answer": "b"}\n';

  test('two batches with byte-order marks may be joined', async () => {
    const { rows } = await readBatch(fileOf('b.jsonl', `\uFEFF${ROW}\uFEFF${ROW}`), {});
    expect(rows.map(({ line, answer }) => `${line} ${answer}`)).toEqual(['1 b', '2 b']);
  });

  test.each([
    ['{\n "prompt": "a"\n}', 'b.jsonl:2: This object spans several lines: `jq -c .`'],
    ["{'prompt': 'a'}", 'b.jsonl:2: This line has curly or single quotes'],
  ])('a batch with %j is refused', async (text, message) => {
    await expect(readBatch(fileOf('b.jsonl', ROW + text), {})).rejects.toThrow(message);
  });

  test('a fault in the sources is named with its line', async () => {
    await expect(readContextFiles({ sources: [fileOf('s.json', '[\n"a",\n]')] })).rejects.toThrow(
      's.json:2: This line has a comma after the last entry',
    );
  });
});

describe('a schema', () => {
  const check = (schema: object, answer: string) =>
    createJsonSchemaChecker({ schema }).fn({ answer }, {}, { signal: new AbortController().signal });

  test.each([
    [{ type: 'object', requried: ['a'] }, 'unknown keyword "requried". Write "required"'],
    [{ properties: { a: { maxlength: 1 } } }, 'unknown keyword "maxlength". Write "maxLength"'],
    [{ name: 'reply', schema: { required: ['a'] } }, 'demands nothing'],
    [{ city: 'Bern' }, 'demands nothing'],
  ])('%j passes no answer', async (schema, message) => {
    await expect(check(schema, '{}')).rejects.toThrow(message);
  });

  test('may have annotations and formats of its own', async () => {
    const a = { type: 'string', format: 'shoe-size', example: '9', markdownDescription: '', 'x-type': 1 };
    const schema = { properties: { a }, comment: '', propertyOrdering: ['a'], discriminator: {} };
    expect(await check(schema, '{"a": "9"}')).toMatchObject({ pass: true });
    expect(await check(schema, '{"a": 9}')).toMatchObject({ pass: false });
  });

  test('in another encoding blocks no answer', async () => {
    const project = createProject(
      { review: { checkers: [{ use: 'json-schema', schema: 'city.json' }] } },
      { 'city.json': Buffer.from('{"const": "Zürich"}', 'latin1') },
    );
    expect(await project.decide(['review', '--prompt', 'Where?', '--answer', '"Zürich"'])).toMatchObject({
      outcome: 'unverified',
      reason: expect.stringContaining('city.json is not UTF-8. Save it as UTF-8'),
    });
  });
});

describe('.worktreeinclude', () => {
  const projectWith = (content) =>
    createProject(
      { gates: { test: 'true' } },
      { '.gitignore': '*.db', 'data/a.db': '', '.worktreeinclude': content },
    );
  const findings = async ({ path }) =>
    (await diagnoseProject(path)).diagnoses
      .map(({ finding }) => finding)
      .filter((each) => each.includes('.worktreeinclude'));

  test('doctor names each pattern that copies nothing', async () => {
    const project = projectWith(
      '\uFEFFdata/a.db \r\n# mine\r\n\r\n./data/a.db\r\ndata\\a.db\r\n  *.db\r\n*.db # all\r\n!b.db',
    );
    expect((await findings(project)).map((each) => each.split(': ')[0])).toEqual(
      [4, 5, 6, 7].map((line) => `.worktreeinclude:${line}`),
    );
  });

  test("in PowerShell's encoding, it stops a run before the agent starts", async () => {
    const project = projectWith(utf16('*.db\r\n'));
    const { status, stderr } = await project.qgate([
      'run',
      '--worktree',
      '--',
      'sh',
      '-c',
      'echo agent >> "$OUT/ran"',
    ]);
    const message = expect.stringContaining('.worktreeinclude is not UTF-8. Save it as UTF-8.');
    expect([status, stderr, project.ran(), await findings(project)]).toEqual([2, message, [], [message]]);
  });
});
