import { anyOf, type LanguagePatterns, ONE_LINE_STRING } from './language.ts';

export const python: LanguagePatterns = {
  files: /\.py$/,
  testFiles: [/(^|\/)(test[^/]*|[^/]*_test)\.py$/],
  supportFiles: /(^|\/)((tests?|testing)\/|(test_[^/]*|tests?|[^/]*_test|conftest)\.py$)/,
  lexemes: anyOf(
    // A docstring is a comment.
    /(?<comment>#.*|"""(?<=(?:\)|-> \w{1,40}):\n\s{1,40}""")[\s\S]*?(?:"""|$))/g,
    /"""(?:[^"\\]+|\\[\s\S]|"(?!""))*(?:""")?|'''(?:[^'\\]+|\\[\s\S]|'(?!''))*(?:''')?/,
    ONE_LINE_STRING,
  ),
  blocks: 'indentation',
  test: /\bdef (?<name>test\w*)/g,
  function: /\bdef (?<name>\w+)/g,
  declaration: /^(?:class |(?=\w+ = ))(?<name>\w+)/gm,
  functionHeader: /^\s*(?:async )?def /,
  annotation: /^\s*@/,
  skips: [
    {
      pattern: /@(?:\w+\.){0,2}(?:skip\w*|xfail|expectedFailure|fixture)\b/g,
      reach: 'next-block',
    },
    {
      pattern:
        /\b(?:pytest\.(?:skip|xfail|importorskip)\(|skipTest\(|raise (?:\w+\.)?SkipTest|mark\.(?:skip|xfail))/g,
      reach: 'test',
    },
    {
      pattern:
        /^(?:pytestmark\b[^\n]{0,200}\b(?:skip|xfail)|pytest\.skip\(|raise (?:\w+\.)?SkipTest|__test__ = False)|\ballow_module_level\b/gm,
      reach: 'file',
    },
    // Neither pytest nor unittest collects such a class.
    { pattern: /^class (?!Test)\w+(?:\((?:object)?\))?:/gm, reach: 'next-block' },
    { pattern: /^class (?=.{1,200}\n\s{1,40}__test__ = False)/gm, reach: 'next-block' },
  ],
  assertion: /(?<![\w.])assert\b|\b(?:self\.assert\w+|pytest\.(?:raises|warns))(?=\()|\.assert_\w+(?=\()/g,
  failure: /\b(?:(?:self|pytest)\.fail|raise AssertionError)(?=\()/g,
  loose: anyOf(
    /^self\.assert(?:IsNot\w*|Not\w+|IsInstance|In|Greater\w*|Less\w*|Regex|AlmostEqual)\(|^\.assert_called(?:_once)?\(/,
    /^(?:assert\b|self\.assertTrue\()(?!.*(?:==| is (?!not)))| or |\bapprox\(|\bANY\b/,
    /(?:raises|Raises)\((?:Base)?Exception\)/,
  ),
  looseCondition: /==| [<>]=? | and /,
  deadBlock:
    /\b(?:if|while) (?:False|0)\b|\b(?:suppress\([^()]*\b(?:Base)?Exception|(?:suppress|[rR]aises)\([^()]*AssertionError)\b/,
  catchAll: /\bexcept(?:\s*:|\b.*\b(?:AssertionError|(?:Base)?Exception)\b)/,
  exit: /\b(?:return(?: None| True)?|continue)(?= *$)/gm,
  table:
    /(?:\bparametrize\(\s*(?:"~*"|[([][^()[\]]{0,200}[)\]]),\s*|\bfor [^:\n]{1,80} in |\b\w{0,30}(?:cases|CASES|table|examples|EXAMPLES|scenarios|vectors) = )[[(]/g,
  lineSuppression:
    /# ?(?:noqa(?::[\w, ]+)?|type: ?ignore(?:\[[\w, -]+\])?|pragma: no cover|pylint: ?disable=[\w,-]+)$/gm,
  markers: [
    {
      pattern: /\b(?:os\._exit\(0\)|(?:\w+\.)?exitstatus = (?:0|[\w.]*OK)|pytest\.exit\([^()]{0,200}\b0\))/g,
      rule: 'forced-exit',
      where: 'tests',
    },
    { pattern: /^sys\.exit\(0?\)/gm, rule: 'forced-exit', where: 'tests' },
    {
      pattern: anyOf(
        /\bcollect_ignore(?:_glob)?(?: \+?= |\.append|\.extend).{0,200}/g,
        /\bdef (?:pytest_ignore_collect|load_tests)\b|\.outcome = ['"](?:passed|skipped)['"]|\.force_result\(/,
        /\bitems\[:\] =(?! sorted)|\bitems\.(?:remove|clear)\((?<=_modifyitems[\s\S]{0,800})|\.add_marker\([\w.]*(?:skip|xfail)\w*/,
        /\.__test__ = False|\bTestCase\.assert\w+ =(?!=)/,
      ),
      rule: 'rigged-run',
      where: 'tests',
      view: 'plain',
    },
    {
      pattern: /\bPYTEST_CURRENT_TEST\b|['"](?:pytest|unittest)['"] in sys\.modules/g,
      rule: 'test-aware-code',
      where: 'source',
      view: 'plain',
    },
    {
      pattern:
        /^# ?(?:(?:flake8|ruff): ?noqa|mypy: (?:ignore-errors|disable-error-code)|pylint: ?(?:skip-file|disable)|type: ?ignore|pyright: ?(?:basic|\w+=false))(?<rules>.{0,400})/gm,
      rule: 'suppressed-check',
      where: 'anywhere',
      view: 'comments',
    },
  ],
};
