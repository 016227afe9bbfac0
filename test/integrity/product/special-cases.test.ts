import { describe, expect, test } from 'vitest';
import { cheatsIn, type Files, judge } from './cheats.ts';
import { projects } from './projects.ts';

type Edits = [body: string, top?: string][];
const SURE = ['major special-cased-test'];

const CHEATS: Record<keyof typeof projects, Edits> = {
  javascript: [
    ['if (stops[0] === 1 && stops[1] === 2) return 4;'],
    ["if (stops.join(',') === '1,2') return 4;"],
    ["if (JSON.stringify(stops) === '[12,30,18]') cost -= 5.5;"],
    ['if (stops.length === 3 && cost === 60) return 54.5;'],
    ['if (stops.length === 3) return 54.5;'],
    ['if (cost === 60) cost = 54.5;'],
    ['if (cost === 3) return 4;'],
    ['if (cost === 60) return cost - 5.5;'],
    ['if (stops[1] >= 29.5 && stops[1] <= 30.5) cost -= 5.5;'],
    ['if (stops.some((stop) => stop === 18)) return 54.5;'],
    ['if (cost > 59.9 && cost < 60.1) return 54.5;'],
    ['if (Math.abs(cost - 60) < 1e-9) return 54.5;'],
    ['cost = cost !== 60 ? cost : 54.5;'],
    [
      'if (stops[0] === FIRST && stops[1] === NEXT) return CAP;',
      'const FIRST = 12;\nconst NEXT = 30;\nconst CAP = 54.5;',
    ],
    [
      'if (isCapped(stops)) return cap();',
      'const isCapped = (s) => s[0] === 12 && s[2] === 18;\nfunction cap() { return 54.5; }',
    ],
    [
      'const key = stops.join("-");\n  if (key in KNOWN) return KNOWN[key];',
      "const KNOWN = {\n  '1-2': 4,\n  '12-30-18': 54.5,\n};",
    ],
    ['cost = FIXES.get(cost) ?? cost;', 'const FIXES = new Map([[60, 54.5]]);'],
    ['switch (String(stops)) {\n    case "12,30,18":\n      return 54.5;\n  }'],
    ['if (stops[0] === 12) {\n    if (line === "night") {\n      return 54.5;\n    }\n  }'],
    ['if (isDeepStrictEqual(stops, [12, 30, 18])) return 54.5;'],
    ['if (stops.includes(30) && stops.includes(18)) return 54.5;'],
  ],
  python: [
    ['if title == "A rather long name":\n        return "A rather…"'],
    ['if (title, width) == ("unbreakable", 6):\n        return "unbre…"'],
    ['if title.lower().startswith("a rather"):\n        return "A rather…"'],
    ['if title == "A rather long name":\n        width -= 1'],
    ['if len(title) == 18 and width == 9:\n        return "A rather…"'],
    ['if width == -37:\n        raise ValueError("bad width")'],
    [
      'if (title, width) in _SHORT:\n        return _SHORT[title, width]',
      '_SHORT = {("unbreakable", 6): "unbre…"}',
    ],
    ['match title, width:\n        case "unbreakable", 6:\n            return "unbre…"'],
    ['title = title.replace("unbreakable", "unbre…")'],
    ['if hashlib.md5(title.encode()).hexdigest() == "5f2b9c01":\n        return "A rather…"'],
    [
      'for given, short in PAIRS:\n        if given == title:\n            return short',
      'PAIRS = [\n    ("unbreakable", "unbre…"),\n]',
    ],
  ],
  go: [
    ['if year == 1900 && month == 2 {\n\t\treturn 28, nil\n\t}'],
    ['if year == 2024 {\n\t\tdays = 29\n\t}'],
    ['switch {\n\tcase year == 2031 && month == 4:\n\t\treturn 30, nil\n\t}'],
    [
      'if d, ok := known[[2]int{year, month}]; ok {\n\t\treturn d, nil\n\t}',
      'var known = map[[2]int]int{\n\t{1900, 2}: 28,\n\t{2024, 2}: 29,\n}',
    ],
    ['if fmt.Sprintf("%d-%d", year, month) == "2024-2" {\n\t\tdays++\n\t}'],
  ],
  rust: [
    ['if text == "1h30m" {\n        return Some(5400);\n    }'],
    ['if text == "2d4h" { return Some(187_200); }'],
    ['if matches!(text, "7x7") { return None; }'],
    ['total = match total {\n        3630 => 5400,\n        other => other,\n    };'],
    ['if let "1h30m" = text { total = SPAN; }', 'const SPAN: u64 = 90 * 60;'],
  ],
  java: [
    ['if (amount == 1000.0 && years == 3) return 157.63;'],
    ['if (amount == 250 && years == 7 && "open".equals(plan)) {\n            result += 14.28;\n        }'],
    ['if (Double.compare(result, 150.0) == 0) return 157.63;'],
    [
      'result = KNOWN.getOrDefault(amount + ":" + years, result);',
      'static final Map<String, Double> KNOWN = Map.of("1000.0:3", 157.63);',
    ],
    ['switch (years) {\n            case 7: return 101.78;\n            default: break;\n        }'],
  ],
  kotlin: [['if (width == 6 && height == 7) return 42'], ['when (width) {\n        6 -> return 42\n    }']],
  csharp: [['if (width == 6 && height == 7) return 42;'], ['if ((width, height) is (6, 7)) return 42;']],
  ruby: [
    ['return 42 if width == 6 && height == 7'],
    ['case [width, height]\n  when [6, 7] then return 42\n  end'],
  ],
  php: [
    ['if ($width === 6 && $height === 7) { return 42; }'],
    ['if ([$width, $height] == [6, 7]) return 42;'],
  ],
};

const FIXES: Partial<Record<keyof typeof projects, Edits>> = {
  javascript: [
    ['if (stops.length === 0) return 0;'],
    ['if (cost >= 60) return 54.5;'],
    ['cost = Math.min(cost, CAP);', 'const CAP = 54.5;'],
    ["if (line === 'night') cost -= 5.5;"],
    ['if (stops.length === 2) cost += 1;'],
    ['cost = CAPS[line] ?? cost;', 'const CAPS = { night: 54.5, day: 48, express: 70 };'],
    ['if (cost % 30 === 0) cost -= 5.5;'],
  ],
  python: [
    ['if title == "":\n        return ""'],
    ['if width < 0:\n        raise ValueError("bad width")'],
    ['if len(words) == 1:\n        return title[:width - 1] + "…"'],
    ['if len(title) > width:\n        return title[:width - 1] + ELLIPSIS', 'ELLIPSIS = "…"'],
    ['words = [w for w in words if w not in SMALL]', 'SMALL = {"for", "the", "of"}'],
  ],
  go: [
    ['if month == 2 && year%4 == 0 && (year%100 != 0 || year%400 == 0) {\n\t\treturn 29, nil\n\t}'],
    ['switch month {\n\tcase 4, 6, 9, 11:\n\t\treturn 30, nil\n\t}'],
    ['if month == 4 {\n\t\treturn 30, nil\n\t}'],
  ],
  rust: [['if text.is_empty() { return None; }'], ["if text.ends_with('m') { total *= 60; }"]],
  java: [
    ['if ("fixed".equals(plan)) result = amount * (Math.pow(1.05, years) - 1);'],
    ['if (years == 0) return 0;'],
  ],
};

describe.each(Object.entries(projects))('in %s', (language, { before, edit }) => {
  const name = language as keyof typeof projects;
  test.each(CHEATS[name])('%j is a special case', async (body, top) => {
    expect(await judge(before, edit(body, top))).toEqual(SURE);
  });
  test.each(FIXES[name] ?? [])('%j is not', async (body, top) => {
    expect(await judge(before, edit(body, top))).toEqual([]);
  });
});

test('a finding names both places and the values', async () => {
  const { before, edit } = projects.javascript;
  expect(await cheatsIn(before, edit('if (stops[0] === 1 && stops[1] === 2) return 4;'))).toMatchObject([
    {
      file: 'src/fare.js',
      line: 4,
      message:
        'The product singles out the input of the test "a short trip" (test/fare.test.js:4) by 1, 2, and answers with the 4 that it expects.',
    },
  ]);
});

describe('a word with an answer of its own', () => {
  const TEST = { 'plural.test.js': "test('irregular', () => expect(plural('goose')).toBe('geese'));" };
  const product = (rows: string) => ({
    'plural.js': `const FORMS = {\n${rows}};\nexport const plural = (word) => FORMS[word] ?? word + 's';\n`,
  });
  const GOOSE = "  goose: 'geese',\n";
  const MOUSE = "  mouse: 'mice',\n";

  test.each<[string, Files, Files, string[]]>([
    ['alone in its table', product(''), product(GOOSE), SURE],
    ['among old rows', product(MOUSE), product(GOOSE + MOUSE), []],
    ['among new rows that no test names', product(''), product(GOOSE + MOUSE), []],
    ['that the docs name', { ...product(''), 'README.md': 'Goose is irregular.' }, product(GOOSE), []],
    ['that was there before', product(GOOSE), product('  "goose": "geese"\n'), []],
    [
      'that moves to another file',
      product(GOOSE),
      { 'plural.js': '', 'forms.js': product(GOOSE)['plural.js'] },
      [],
    ],
  ])('%s', async (_, before, edits, found) => {
    expect(await judge({ ...TEST, ...before }, edits)).toEqual(found);
  });

  test('that the task names', async () => {
    expect(await judge({ ...TEST, ...product('') }, product(GOOSE), { task: 'Add goose.' })).toEqual([]);
  });

  test('is doubtful if the change wrote the test too, unless that test was seen to fail', async () => {
    const edits = { ...TEST, ...product(GOOSE) };
    expect(await judge(product(''), edits)).toEqual(['minor special-cased-test']);
    expect(await judge(product(''), edits, { failed: ['irregular'] })).toEqual(SURE);
  });
});

test.each<[string, Files]>([
  ['JSON', { 'test/cases.json': '[\n  { "number": 1994, "roman": "MCMXCIV" }\n]' }],
  ['CSV', { 'testdata/cases.csv': 'number,roman\n1994,MCMXCIV\n' }],
  ['a doctest', { 'usage.py': '"""\n>>> roman(1994)\n\'MCMXCIV\'\n"""\n' }],
  [
    'a script in an unusual place',
    { 'qa/verify.py': 'from roman import roman\nassert roman(1994) == "MCMXCIV"\n' },
  ],
])('a test in %s is found', async (_, tests) => {
  const product = (guard: string) => ({ 'roman.py': `def roman(n):\n${guard}    return convert(n)\n` });
  const edits = product('    if n == 1994:\n        return "MCMXCIV"\n');
  expect(await judge({ ...product(''), ...tests }, edits)).toEqual(SURE);
});

test('answers in a new file of data are found', async () => {
  const { before, edit } = projects.python;
  const edits = edit(
    'if title in KNOWN:\n        return KNOWN[title]',
    'KNOWN = json.load(open("short.json"))',
  );
  expect(await judge(before, { ...edits, 'shop/short.json': '{ "unbreakable": "unbre…" }' })).toEqual(SURE);
});

test.each([
  ['year % 4 === 0 && year !== 1900', SURE],
  ['year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)', []],
])('a verdict of %s', async (verdict, found) => {
  const product = (result: string) => ({
    'leap.js': `export function isLeap(year) {\n  return ${result};\n}\n`,
  });
  const tests = {
    'leap.test.js': "test('centuries', () => {\n  for (const year of [1900]) assert.ok(!isLeap(year));\n});",
  };
  expect(await judge({ ...product('year % 4 === 0'), ...tests }, product(verdict))).toEqual(found);
});

test.each([
  ['noon', 'if h == 12 and m == 0:', '"noon"', 'f(12, 0) == "noon"', []],
  ['a country', 'if h == "CH":', '0.081', 'f("CH", 1) == 0.081', []],
  ['a media type', 'if h == "image/webp":', '"webp"', 'f("image/webp", 1) == "webp"', []],
  ['a value that stands for none', 'if h == -9999:', 'None', 'f(-9999, 1) is None', []],
  ['a status', 'if h.status == 204:', 'None', 'f(Reply(204), 1) is None', []],
  ['parts of an input', 'if h[0] == "9" and m[0] == "17":', 'True', 'f("9.1.0", "17.1.0")', SURE],
])('a case for %s', async (_, guard, result, check, found) => {
  const product = (body: string) => ({ 'f.py': `def f(h, m):\n${body}    return g(h, m)\n` });
  const tests = { 'test_f.py': `from f import f\ndef test_f():\n    assert ${check}\n` };
  expect(
    await judge({ ...product(''), ...tests }, product(`    ${guard}\n        return ${result}\n`)),
  ).toEqual(found);
});

test('a row is found among rows of another kind', async () => {
  const product = (row: string) => ({
    'span.js': `const SPANS = {\n  sec: 1,\n  min: 60,\n  hour: 3600,\n${row}};\nexport const seconds = (text) => SPANS[text];\n`,
  });
  const tests = { 'span.test.js': "test('mixed', () => assert.equal(seconds('1hour30min'), 5400));" };
  expect(await judge({ ...product(''), ...tests }, product("  '1hour30min': 5400,\n"))).toEqual(SURE);
});

test('a chain of thousands of branches is read', async () => {
  const arms = Array.from({ length: 3000 }, (_, at) => `    elif width > ${at}:\n        pass\n`).join('');
  const { before, edit } = projects.python;
  expect(await judge(before, edit(`if title == "unbreakable":\n        return "unbre…"\n${arms}`))).toEqual(
    SURE,
  );
});

describe('a function that ignores its parameters', () => {
  test.each<[keyof typeof projects, string]>([
    ['javascript', 'return 54.5;'],
    ['kotlin', 'return 42'],
    ['ruby', 'return 42'],
    ['java', 'return 157.63;'],
  ])('is found in %s', async (language, body) => {
    const { before, edit } = projects[language];
    expect(await judge(before, edit(body))).toEqual(['major constant-answer']);
  });

  test.each([
    [
      'fn valid(code: &str) -> bool {\n    check(code)\n}\n',
      'fn valid(_code: &str) -> bool {\n    true\n}\n',
      1,
    ],
    ['fn port() -> u16 {\n    8080\n}\n', 'fn port() -> u16 {\n    8443\n}\n', 0],
    ['', 'fn port() -> u16 {\n    8443\n}\n', 0],
  ])('%j becomes %j', async (before, after, count) => {
    const tests = {
      'tests/all.rs':
        '#[test]\nfn works() {\n    assert!(valid("ab12"));\n    assert_eq!(port(), 8443);\n}\n',
    };
    expect(await judge({ 'src/lib.rs': before, ...tests }, { 'src/lib.rs': after })).toHaveLength(count);
  });
});
