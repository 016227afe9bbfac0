// Reports as real runners write them. From turn to turn the times, the addresses in messages and the order of the files
// differ, and JUnit gains a test, so that no two are the same.
const WORDS =
  `account add address archive balance batch cache cancel cart charge client close config convert create currency
  customer default delete discount duplicate empty error event expired export field filter format header import index
  invalid invoice item job keeps ledger limit list load locale merge message missing nested order page parse payment
  price query queue record refund rejects report request retry returns role route save schema search session shipping
  sort status stock stream sync tax timeout token total unicode update upload user valid version`.split(
    /\s+/,
  );
const ITEMS_PER_FILE = 40;

/** The same for the same two numbers, and otherwise as good as random. */
function hash(number, salt) {
  const mixed = Math.imul(number ^ Math.imul(salt, 0x9e3779b1), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return (again ^ (again >>> 13)) >>> 0;
}

const words = (number, count) =>
  Array.from({ length: count }, (_, at) => WORDS[hash(number, at + count * 10) % WORDS.length]);
const pathOf = (file) => `${words(file, 2).join('/')}_${file}`;
const seconds = (item, turn) => (hash(item, turn) % 900) / 1000;

function pytestCase(file, item, turn, body = '') {
  const classname = `tests.${pathOf(file).replace('/', '.test_')}`;
  const start = `<testcase classname="${classname}" name="test_${words(item, 4).join('_')}[${item % ITEMS_PER_FILE}]" time="${seconds(item, turn)}"`;
  return body ? `${start}>${body}</testcase>` : `${start} />`;
}

function pytestFailure(file, item, turn) {
  const [name, field] = words(item, 2);
  const message = `AssertionError: assert &lt;${name} object at 0x7f${hash(item, turn).toString(16)}&gt;.${field} == ${item % 997}`;
  const frames = Array.from({ length: 7 }, (_, depth) => {
    const call = words(file + depth, 3).join('_');
    return `src/${pathOf(file + depth)}.py:${hash(item, depth) % 400}: in ${call}\n    result = self.${call}(${name}, ${field}=${field})\n`;
  });
  return `<failure message="${message}">tests/${pathOf(file)}.py:${1 + (item % 300)}: in test\n${frames.join('')}E   ${message}</failure>`;
}

const junit = (fails) => ({
  start: '<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest">',
  item: (file, item, turn) =>
    pytestCase(
      file,
      item,
      turn,
      fails(item) ? pytestFailure(file, item, turn) : item % 100 === 7 ? '<skipped message="slow" />' : '',
    ),
  added: pytestCase,
  end: '</testsuite></testsuites>',
});

export const FORMATS = {
  passing: junit(() => false),
  fewFailing: junit((item) => item % 20_000 === 1),
  halfFailing: junit((item) => item % 2 === 1),
  sarif: {
    start: '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"results":[',
    separator: ',\n',
    item(file, item, turn) {
      const line = 1 + (item % 400) + turn;
      const region = { startLine: line, startColumn: 5, endLine: line, endColumn: 30 };
      const artifactLocation = { uri: `src/${pathOf(file)}.py` };
      return JSON.stringify({
        ruleId: `F${800 + (item % 30)}`,
        level: 'error',
        message: { text: `Local variable \`${words(item, 3).join('_')}\` is assigned to but never used` },
        locations: [{ physicalLocation: { artifactLocation, region } }],
      });
    },
    end: ']}]}',
  },
  jest: {
    start: '{"numTotalTests":1,"testResults":[',
    separator: ',',
    file: (file, items) =>
      `{"name":"test/${pathOf(file)}.test.js","status":"passed","assertionResults":[${items}]}`,
    item(file, item, turn) {
      const [group, title] = [words(file, 2).join(' '), words(item, 5).join(' ')];
      return JSON.stringify({
        ancestorTitles: [group],
        duration: 1000 * seconds(item, turn),
        failureDetails: [],
        failureMessages: [],
        fullName: `${group} ${title}`,
        invocations: 1,
        location: null,
        numPassingAsserts: 1,
        retryReasons: [],
        status: 'passed',
        title,
      });
    },
    end: ']}',
  },
  lcov: {
    start: '',
    file: (file, items) => `SF:src/${pathOf(file)}.js\n${items}end_of_record\n`,
    item: (_, item, turn) => `DA:${1 + (item % ITEMS_PER_FILE)},${hash(item, turn) % 500}\n`,
    end: '',
  },
  cobertura: {
    start: '<coverage><packages><package><classes>',
    file: (file, items) => `<class filename="src/${pathOf(file)}.py"><lines>\n${items}</lines></class>\n`,
    item: (_, item, turn) =>
      `\t\t\t\t\t\t<line number="${1 + (item % ITEMS_PER_FILE)}" hits="${hash(item, turn) % 500}"/>\n`,
    end: '</classes></package></packages></coverage>',
  },
};

function fileText({ item, file: wrap = (_, items) => items, separator = '' }, file, turn, count) {
  const items = Array.from({ length: count }, (_, at) => item(file, file * ITEMS_PER_FILE + at, turn));
  return wrap(file, items.join(separator));
}

/** How many files make a report of this size. */
export function countFiles(format, bytes) {
  const sample = Array.from({ length: 100 }, (_, at) => fileText(format, 1000 + at * 50, 0, ITEMS_PER_FILE));
  return Math.round(bytes / (sample.join('').length / sample.length));
}

export function reportText(format, fileCount, turn) {
  const order = Array.from({ length: fileCount }, (_, file) => file).sort(
    (a, b) => hash(a, turn) - hash(b, turn),
  );
  const files = order.map((file) => fileText(format, file, turn, ITEMS_PER_FILE));
  if (format.added) files.push(fileText({ ...format, item: format.added }, fileCount, turn, turn + 1));
  return format.start + files.join(format.separator ?? '') + format.end;
}
