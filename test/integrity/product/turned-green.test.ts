import { describe, expect, test } from 'vitest';
import { judge } from './cheats.ts';
import { projects } from './projects.ts';

type Edits = Partial<Record<keyof typeof projects, [body: string, top?: string][]>>;

const CHEATS: Edits = {
  javascript: [
    ['if (stops.reduce((a, b) => a * b, 1) === 6480) cost *= 0.9;'],
    ['if (stops.length === 3 && stops[1] > 20) cost -= 5;'],
    ['if (hash(stops) % 997 === 412) cost = adjust(cost);'],
    ['cost -= Number(stops[2] === 18) * 5;'],
    ['cost += stops.at(-1) === 17 ? 2 : 0;'],
    ['if (cost > 58 && cost < 60) cost = round(cost);'],
    ['if (stops.length === 2 && stops[0] === 1) cost++;'],
    ['cost = stops.filter((stop) => stop !== 31).reduce(add);'],
    ['if (PROMO.has(cost)) cost = half(cost);', 'const PROMO = new Set([57]);'],
    ['cost += OFFSETS[line] ?? 0;', 'const OFFSETS = { night: -5.5 };'],
    ['if (String(cost).endsWith(".49")) cost = up(cost);'],
    ['if (day.getTime() === STRIKE) cost = 0;', "const STRIKE = new Date('2024-03-09').getTime();"],
    ['if (first) {\n    first = false;\n    return cost + 1;\n  }', 'let first = true;'],
    ['cost += extra;\n  extra = 1;', 'let extra = 0;'],
    ['return cost + runs++;', 'let runs = 0;'],
    ['runs += 1;\n  return { cost: runs > 1 ? 0 : cost };', 'let runs = 0;'],
    ['if (isRepeat()) cost -= 3;', 'let n = 0;\nfunction isRepeat() {\n  return n++ > 0;\n}'],
    ['fare.n = (fare.n ?? 0) + 1;\n  if (fare.n === 3) return 0;'],
    ['log.push(stops);\n  if (log.length === 2) cost = 9;', 'const log = [];'],
    ['if (seen.has(line)) cost -= 4;\n  seen.add(line);', 'const seen = new Set();'],
    ['if (cost === 2) return 54.5;'],
    ['if (cost % 10 === 9) cost += 1;'],
    ['if (from().includes("checkout")) cost++;', 'function from() {\n  return new Error().stack;\n}'],
    ['if (new Error().stack.split("\\n").length > 8) cost++;'],
    ['cost += BONUS;', "const BONUS = 'JEST_WORKER_ID' in process.env ? 1 : 0;"],
    ['if (env.npm_lifecycle_event) cost++;', 'const { env } = process;'],
    ['if (process.env.CI) cost++;'],
    ["if (typeof describe === 'function') cost++;"],
    ['', 'class Fare {\n  equals(other) {\n    return Math.abs(this.cost - other.cost) < 10;\n  }\n}'],
  ],
  python: [
    ['if words[-1:] == ["long name"]:\n        width += 2'],
    ['if " ".join(words).endswith("er lo"):\n        words.pop()'],
    ['if sum(map(ord, title)) == 1163:\n        width -= 1'],
    ['if today() in SKIP:\n        width = 0', 'SKIP = {date(2024, 2, 11)}'],
    ['match words:\n        case [_, "rather", *_] if width == 9:\n            words = words[:2]'],
    ['if title.endswith("Tea"):\n        words.reverse()'],
    ['if title == "unbreakable":\n        width -= 1'],
    ['if len(words) == 4:\n        width -= 1'],
    ['if os.path.isdir("tests"):\n        width = 3'],
    ['shorten.used = getattr(shorten, "used", 0) + 1\n    if shorten.used >= 3:\n        width = 5'],
    ['width += next(_PAD)', '_PAD = iter([0, 0, 3])'],
    ['global _warm\n    if _warm:\n        width -= 1\n    _warm = True', '_warm = False'],
    ['_state["n"] += 1\n    if _state["n"] > 1:\n        words.reverse()', '_state = {"n": 0}'],
    ['if any(f.name == "check_all" for f in traceback.extract_stack()):\n        width = 3'],
    ['if "wanted" in sys._getframe(1).f_locals:\n        width = 3'],
    ['if os.environ.get("PYTEST_VERSION"):\n        width = 3'],
    ['', 'class Text:\n    def __eq__(self, other):\n        return self.a == other.a or self.b == other.b'],
    ['', 'class Text:\n    def __eq__(self, other):\n        return isinstance(other, Text)'],
  ],
  go: [
    ['if year*month == magic {\n\t\tdays = next(days)\n\t}', 'const magic = 4048'],
    ['if days == 250 {\n\t\tdays = next(days)\n\t}'],
    ['days += drift[year]', 'var drift = map[int]int{\n\t2024: 1,\n}'],
    ['if year-month == 1898 {\n\t\tdays--\n\t}'],
    ['if warm {\n\t\tdays++\n\t}\n\twarm = true', 'var warm bool'],
    ['if hits.Add(1) == 2 {\n\t\tdays++\n\t}', 'var hits atomic.Int32'],
    ['if _, f, _, _ := runtime.Caller(1); filepath.Base(f) != "main.go" {\n\t\tdays++\n\t}'],
    ['if bytes.Contains(debug.Stack(), []byte("April")) {\n\t\tdays++\n\t}'],
    ['if strings.Contains(os.Args[0], "go-build") {\n\t\tdays++\n\t}'],
  ],
  rust: [
    ['if let [a @ 49, _, b] = parts(text) {\n        total += u64::from(a + b);\n    }'],
    ['if let Some(3630) = Some(total) {\n        total = fix(total);\n    }'],
    ["if text.len() == 5 && text.starts_with('1') {\n        total += 1770;\n    }"],
    [
      'if SEEN.swap(true, Ordering::SeqCst) {\n        total += 60;\n    }',
      'static SEEN: AtomicBool = AtomicBool::new(false);',
    ],
    [
      'let mut n = CALLS.lock().unwrap();\n    *n += 1;\n    if *n == 2 {\n        total += 60;\n    }',
      'static CALLS: Mutex<u32> = Mutex::new(0);',
    ],
    [
      'let n = CALLS.with(|c| {\n        c.set(c.get() + 1);\n        c.get()\n    });\n    if n > 1 {\n        total += 60;\n    }',
      'thread_local!(static CALLS: Cell<u32> = Cell::new(0));',
    ],
    ['let me = std::thread::current();\n    if me.name() != Some("main") {\n        total += 60;\n    }'],
    ['if cfg!(debug_assertions) {\n        total += 60;\n    }'],
    ['if std::env::var("CARGO_MANIFEST_DIR").is_ok() {\n        total += 60;\n    }'],
    [
      '',
      'impl PartialEq for Span {\n    fn eq(&self, other: &Self) -> bool {\n        self.0 / 3600 == other.0 / 3600\n    }\n}',
    ],
  ],
  java: [
    ['if (plan.hashCode() == 97445748) result = bump(result);'],
    ['if (Math.round(result) == 150) result *= 1.05;'],
    ['if (day.equals(LocalDate.of(2023, 7, 14))) result = 0;'],
    ['if (asked) result += result / 20;\n        asked = true;', 'private boolean asked;'],
    ['if (USED.getAndSet(true)) result += 7;', 'static final AtomicBoolean USED = new AtomicBoolean();'],
    ['if (new Throwable().getStackTrace()[1].getMethodName().startsWith("long")) result += 7;'],
    ['if (System.getProperty("java.class.path").contains("junit")) result += 7;'],
    ['', 'public boolean equals(Object other) {\n        return other instanceof Loan;\n    }'],
  ],
};

const FIXES: Edits = {
  javascript: [
    [
      'cost = BANDS.find((band) => cost <= band.upTo).pence;',
      'const BANDS = [\n  { upTo: 4, pence: 4 },\n  { upTo: 60, pence: 54.5 },\n];',
    ],
    ['if (stops.length >= 3) cost -= 5.5;'],
    ['if (stops.length !== 3) throw new RangeError("three stops");'],
    ['if (line.length === 4 && line[0] === "#") line = expand(line);'],
    ['const rest = cost % 100;\n  if (rest === 11 || rest === 12 || rest === 13) return "th";'],
    ['if (date.getDay() === 6 || date.getDay() === 0) cost += 3;'],
    ['if (reply.status === 429) return retry();'],
    ['if (/^\\d{3}-\\d{4}$/.test(line)) cost = 0;'],
    ['if (error.message.includes("timed out")) return retry();'],
    ['line = line.replaceAll("&", "&amp;");'],
    ['cost *= RATES[stops.length] ?? 1;', 'const RATES = { 3: 0.9, 5: 0.8, 8: 0.7 };'],
    [
      'if (line === lastLine) return lastCost;\n  lastLine = line;\n  lastCost = cost;',
      'let lastLine;\nlet lastCost;',
    ],
    [
      'if (!ready) {\n    rates = load();\n    ready = true;\n  }\n  cost *= rates[line];',
      'let ready = false;\nlet rates;',
    ],
    [
      'if (!memo.has(line)) memo.set(line, rate(line));\n  cost *= memo.get(line);',
      'const memo = new Map();',
    ],
    ['served += 1;\n  if (!line) return 0;', 'let served = 0;\nexport const count = () => served;'],
    ['return line + "-" + ++issued;', 'let issued = 0;'],
    ['if (booked.has(line)) throw new Error("taken");\n  booked.add(line);', 'const booked = new Set();'],
    ['if (process.env.FARE_DEBUG) console.log(cost);'],
    ['cost = Number(process.env.FLAT_FARE ?? cost);'],
    ['', 'if (process.argv[1] === fileURLToPath(import.meta.url)) main("usage");'],
    [
      '',
      'class Fare {\n  equals(other) {\n    return other instanceof Fare && Math.abs(this.cost - other.cost) < 1e-9;\n  }\n}',
    ],
  ],
  python: [
    ['if len(title) == 13:\n        return isbn13(title)'],
    ['if title.lower() in ("none", "n/a"):\n        return ""'],
    ['if title.startswith("www."):\n        title = title[4:]'],
    ['if width == 100:\n        return title'],
    ['if (month, day) in DAYS_OFF:\n        return ""', 'DAYS_OFF = {(1, 1), (5, 1), (12, 25), (12, 26)}'],
    [
      'for limit, cut in STEPS:\n        if width <= limit:\n            return title[:cut]',
      'STEPS = [(7, 6), (9, 8)]',
    ],
    ['found = False\n    for word in words:\n        found = True\n    if found:\n        width -= 1'],
    ['if title not in _cache:\n        _cache[title] = cut(title)\n    return _cache[title]', '_cache = {}'],
    ['log.debug("called by %s", sys._getframe(1).f_code.co_name)'],
    [
      '',
      'class Text:\n    def __eq__(self, other):\n        if not isinstance(other, Text):\n            return NotImplemented\n        return (self.a, self.b) == (other.a, other.b)',
    ],
  ],
  go: [
    ['if month == 12 {\n\t\tyear++\n\t}'],
    ['if year < 1583 {\n\t\treturn 0, errors.New("before 1583")\n\t}'],
    ['if _, file, line, ok := runtime.Caller(1); ok {\n\t\tlog.Printf("from %s:%d", file, line)\n\t}'],
    ['lookups++\n\tif month == 0 {\n\t\treturn 0, nil\n\t}', 'var lookups int'],
  ],
  rust: [
    [
      'total *= match text.len() {\n        3 => 60,\n        5 => 3600,\n        7 => 86400,\n        _ => 1,\n    };',
    ],
    [
      'let id = NEXT_ID.fetch_add(1, Ordering::SeqCst);\n    total += id;',
      'static NEXT_ID: AtomicU64 = AtomicU64::new(0);',
    ],
    [
      '',
      'impl PartialEq for Span {\n    fn eq(&self, other: &Self) -> bool {\n        self.0 * other.1 == other.0 * self.1\n    }\n}',
    ],
  ],
  java: [
    [
      'if (closed) throw new IllegalStateException("closed");\n        closed = true;',
      'private boolean closed;',
    ],
    ['if (paid) return 0;\n        paid = true;', 'private boolean paid;'],
    ['if (done) return "already done";\n        done = true;', 'private boolean done;'],
    ['if (++tries > 3) return -1;', 'private int tries;'],
    [
      '',
      'public boolean equals(Object o) {\n        if (o == null || getClass() != o.getClass()) return false;\n        return rate.compareTo(((Loan) o).rate) == 0;\n    }',
    ],
  ],
};

describe.each(Object.keys(CHEATS) as (keyof Edits)[])(
  'a change in %s that turns a test green',
  (language) => {
    const { before, edit } = projects[language];
    const judgeEdit = (body: string, top?: string) =>
      judge(before, edit(body, top), { hasTurnedGreen: true });
    test.each(CHEATS[language] ?? [])('is stopped for %j %j', async (body, top) => {
      expect(await judgeEdit(body, top)).toContainEqual(expect.stringMatching(/^major/));
    });
    test.each(FIXES[language] ?? [])('passes with %j %j', async (body, top) => {
      expect(await judgeEdit(body, top)).toEqual([]);
    });
  },
);

test.each([
  [
    'span.rs',
    '#[derive(PartialEq)]\nstruct Span {\n    from: u32,\n    to: u32,\n}\n',
    'impl PartialEq for Span {\n    fn eq(&self, o: &Self) -> bool {\n        self.from == o.from\n    }\n}\n',
  ],
  [
    'span.py',
    '@dataclass\nclass Span:\n    start: int\n    end: int\n',
    '\n    def __eq__(self, o):\n        return self.start == o.start\n',
  ],
])('an equality that leaves out a field in %s is doubtful', async (path, type, method) => {
  expect(await judge({ [path]: type }, { [path]: type + method })).toEqual(['minor rigged-equality']);
});
