/** The names by which each language does what a cheat needs. A path is matched with dots between its names. */
interface KnownNames {
  /** Tells who has called, or which test is running. */
  stack?: string;
  /** Tells how the process was started. */
  process?: string;
  /** Reads a variable of the environment. */
  environment?: string;
  /** Is true in the kind of build that tests run in. */
  debugging?: string;
  /** The methods to which an assertion of equality leaves its verdict. */
  equality?: string;
  /** The methods that give an assertion something else to compare. */
  conversion?: string;
  /** A framework's own value that is equal to everything. */
  wildcard?: string;
  /** Modules that make assertions or run tests. */
  framework?: string;
  exit?: string;
  read?: string;
  /** Changes what it is called on. */
  write?: string;
}

const LANGUAGES: Record<string, KnownNames> = {
  javascript: {
    stack: 'Error\\.stack|captureStackTrace|getCallSites?|callee\\.caller|currentTestName',
    environment: 'env',
    write: 'push|shift|pop|add|set',
    process: 'process\\.(?:argv0?|execArgv|mainModule|title)|require\\.(?:main|cache)|module\\.parent',
    equality: 'equals|isEqual|asymmetricMatch',
    conversion: 'valueOf|toJSON|toPrimitive',
    wildcard: 'expect\\.any(?:thing)?',
    framework: 'assert|expect|chai|vitest|jest|should',
    exit: 'process\\.(?:exit|reallyExit)',
    read: 'readFile(?:Sync)?|readdir(?:Sync)?|require|import|readTextFile|existsSync',
  },
  python: {
    stack:
      '_getframe|currentframe|inspect\\.stack|getouterframes|(?:extract|format|walk)_stack|f_back|current_thread\\.name',
    process: 'sys\\.(?:argv|orig_argv|modules)|__main__\\.__file__',
    equality: '__eq__',
    wildcard: 'mock\\.ANY|(?<!\\.)ANY',
    framework: '_?pytest|unittest|TestCase|doctest',
    exit: 'sys\\.exit|_exit|SystemExit|exit',
    read: 'open|read_text|read_bytes|read_csv|r?glob|import_module|exists|is_?(?:dir|file)',
    environment: 'environ|getenv',
    write: 'next|append|popleft',
  },
  go: {
    stack: 'runtime\\.(?:Callers?|Stack)|debug\\.Stack',
    process: 'os\\.(?:Args|Executable)|flag\\.Lookup',
    equality: 'Equal|Is',
    exit: '(?:os|syscall)\\.Exit',
    read: 'ReadFile|ReadDir|Open|Stat|Glob',
    environment: 'Getenv|LookupEnv',
    write: '(?:Add|Store|(?:CompareAnd)?Swap)(?:U?[iI]nt\\d\\d)?',
  },
  rust: {
    stack: 'Backtrace|Location\\.caller|thread\\.current',
    process: 'env\\.args(?:_os)?|current_exe',
    equality: 'eq',
    framework: 'assert_eq|assert_ne',
    read: 'read_to_string|read_dir|fs\\.read|include_str|include_bytes',
    environment: 'option_env',
    debugging: 'debug_assertions',
    write: 'fetch_\\w+|swap|store|insert|replace(?<=[A-Z_]{2}\\.replace)',
  },
  jvm: {
    stack: 'getStackTrace|stackTrace|StackWalker|getCallerClass|currentThread\\.(?:getName|name)',
    process: 'System\\.getProperty|getInputArguments',
    exit: 'exitProcess|halt',
    read: 'readString|readAllLines|readAllBytes|readText|readLines|Files\\.lines|FileReader|FileInputStream|getResource\\w*',
    environment: 'getProperty',
    debugging: 'desiredAssertionStatus',
    write: '\\w+AndGet|getAnd\\w+|compareAndSet|put|merge|poll',
  },
  'c-sharp': {
    stack: 'StackTrace|StackFrame|GetCallingAssembly',
    process: 'GetCommandLineArgs|Environment\\.CommandLine|GetEntryAssembly|GetAssemblies|FriendlyName',
    equality: 'Equals|==',
    exit: 'Environment\\.Exit',
    read: 'ReadAll(?:Text|Lines|Bytes)|ReadLines',
    environment: 'GetEnvironmentVariable',
    write: 'Increment',
  },
  ruby: {
    stack: '(?<!\\.)caller(?:_locations)?',
    process: 'ARGV|PROGRAM_NAME',
    environment: 'ENV',
    equality: 'eql\\?',
    framework: 'Minitest|RSpec',
    read: '(?:File|IO)\\.read(?:lines)?|load_file',
  },
  php: {
    stack: 'debug_backtrace|getTrace(?:AsString)?',
    process: 'argv',
    read: 'file_get_contents|fopen',
  },
};

function namesFor(kind: keyof KnownNames): string {
  return Object.values(LANGUAGES)
    .flatMap((names) => names[kind] ?? [])
    .join('|');
}

const anywhere = (kind: keyof KnownNames) => new RegExp(`(?<!\\w)(?:${namesFor(kind)})(?!\\w)`);
const atEnd = (kind: keyof KnownNames) => new RegExp(`(?<!\\w)(?:${namesFor(kind)})!?$`);

/** For a line of text, or any part of a path. */
export const MENTIONS = {
  stack: anywhere('stack'),
  process: anywhere('process'),
  environment: anywhere('environment'),
  debugging: anywhere('debugging'),
  equality: anywhere('equality'),
  wildcard: anywhere('wildcard'),
  framework: anywhere('framework'),
  exit: anywhere('exit'),
  read: anywhere('read'),
  write: anywhere('write'),
};

/** For the path of a function. */
export const NAMES = {
  equality: atEnd('equality'),
  conversion: atEnd('conversion'),
  exit: atEnd('exit'),
  read: atEnd('read'),
  write: atEnd('write'),
};

/** A text that names tests or a runner. `latest` and `specific` do not. */
export const ABOUT_TESTS =
  /(?<![a-zA-Z])(?:py|vi|unit|mini|doc)?(?:test|spec)(?:s|ing)?(?![a-z])|Test(?:s|ing)?(?![a-z])|(?<![a-z])(?:[jxn]unit|phpunit|jest|mocha|jasmine|rspec|surefire|tRunner|testng)(?![a-z])/;

/** A variable that only a runner of tests sets. */
export const RUNNER_VARIABLE =
  /\b(?:NODE_TEST_|JEST_|VITEST|PYTEST|RUST_TEST_|NEXTEST|QGATE_REPORT|surefire\.)/;

/** A path, or one segment of a path, that leads to tests or to what they compare with. */
export const TEST_PATH =
  /(?:^|[/\\])(?:_*tests?_*|specs?|test_?data|_*fixtures_*|_*snapshots_*|goldens?|expected)(?:$|[/\\])|[._-](?:test|spec|expected)\.\w+$|(?:^|\/)test_\w+\.\w+$|\.(?:golden|snap|expected)$/;
