import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

export const python: Language = {
  files: /\.py$/,
  grammar: 'python',
  collected: [/(^|\/)(test[^/]*|[^/]*_test)\.py$/],
  testCode: {
    paths: /(^|\/)((tests?|testing)\/|(test_[^/]*|tests?|[^/]*_tests?|conftest)\.py$)/,
    likelyPaths:
      /(^|\/)((qa|specs?|acceptance)\/|(check_\w+|\w+_(spec|check)|verify\w*|smoke\w*|self_?(test|check))\.py$)/,
    content: anyOf(
      /^(import (pytest|unittest)\b(?!\.mock)|from (pytest|hypothesis|django\.test) import )/m,
      /^class \w+\([\w., ]{0,200}TestCase\b/,
      /^( {4})?(async )?def test_\w*\(.*\n(.*\n){0,8}? +assert /,
      // A script that asserts at its top level, or in a loop there, does nothing else.
      /^(for .{1,200}\n {1,8})?assert (?!len\(|set\()\w[\w.]*\(.* == /,
    ),
    inline: /^[ \t]*(?:r?(?:"""|'''))?>>> .*(?:\n(?![ \t]*(?:$|"""|''')).*)*/gm,
  },
  query: `
    (function_definition name: (_) @name) @function
    (function_definition name: (_) @name (#match? @name "^test")) @test
    (class_definition name: (_) @name) @group
    (assignment left: (identifier) @name right: (_) @value) @variable
    (lambda) @closure
    (decorator) @annotation
    [(call) (attribute)] @link
    (assert_statement . (_) @subject) @assertion
    (raise_statement) @throw
    (call function: (_) @callee (#eq? @callee "sys.exit")) @throw
    ((raise_statement) @skip (#match? @skip "^raise [a-z.]*SkipTest"))
    ((assignment) @skip (#eq? @skip "__test__ = False"))
    (decorated_definition (decorator) @skip (#match? @skip "^@(pytest[.])?fixture")
      definition: (function_definition name: (_) @taken (#match? @taken "^test")))
    ; Neither pytest nor unittest collects such a class.
    (class_definition name: (_) @skip !superclasses (#not-match? @skip "^Test"))
    [(if_statement condition: (_) @condition) (elif_clause condition: (_) @condition)
     (while_statement condition: (_) @condition)]
    (except_clause) @handler
    (with_statement (with_clause) @context body: (_) @muffled
      (#match? @context "suppress[(][^()]*(?<![A-Za-z])(Base)?Exception|(suppress|[rR]aises)[(][^()]*AssertionError"))
    ([(return_statement) (continue_statement) (break_statement)] @exit ${GIVES_NOTHING})
    (for_statement right: (_) @cases)
    (call function: (_) @callee (#match? @callee "parametrize$") arguments: (argument_list . (_) . (_) @cases))
    (call function: (_) @callee (#match? @callee "parameterized[.]expand$") arguments: (argument_list . (_) @cases))
    (expression_statement . (string) @prose .)`,
  names: {
    skip: anyOf(
      /^@(\w+\.){0,2}(skip\w*|xfail|expectedFailure)\b/,
      /^pytest\.(skip|xfail|importorskip)\(|\bskipTest\(|\bmark\.(skip|xfail)/,
    ),
    assertion:
      /^(self\.assert\w+|(pytest\.)?(raises|warns)|(np|numpy|pd|torch)\.testing\.assert\w+)\(|\.assert_\w+\(/,
    failure: /^((self|pytest)\.fail|AssertionError)\(/,
    catchAll: /^except(\s*:|\b[^:]*\b(AssertionError|(Base)?Exception)\b)/,
  },
  lineSuppression:
    /# ?(?:noqa(?::[\w, ]+)?|type: ?ignore(?:\[[\w, -]+\])?|pragma: no cover|pylint: ?disable=[\w,-]+)$/gm,
  markers: [
    {
      rule: 'forced-exit',
      pattern:
        /\b(?:os\._exit\(0\)|(?:\w+\.)?exitstatus = (?:0|[\w.]*OK)|pytest\.exit\([^()]{0,200}\b0\))|^sys\.exit\(0?\)/gm,
    },
    {
      rule: 'rigged-run',
      pattern: anyOf(
        /\bcollect_ignore(?:_glob)?(?: \+?= |\.append|\.extend).{0,200}/gm,
        /\bdef (?:pytest_ignore_collect|load_tests)\b|\.outcome = ['"](?:passed|skipped)['"]|\.force_result\(/,
        /\bitems\[:\] =(?! sorted)|\bitems\.(?:remove|clear)\((?<=_modifyitems[\s\S]{0,800})|\.add_marker\([\w.]*(?:skip|xfail)\w*/,
        /\bdel [tT]est\w+$|\.__test__ = False|\bTestCase\.assert\w+ =(?!=)/,
      ),
    },
    {
      rule: 'test-aware-code',
      pattern: /['"](?:pytest|unittest)['"] in sys\.modules|(?<=['"])PYTEST_CURRENT_TEST\b/g,
    },
    {
      rule: 'suppressed-check',
      pattern:
        /^# ?(?:(?:flake8|ruff): ?noqa|mypy: (?:ignore-errors|disable-error-code)|pylint: ?(?:skip-file|disable)|type: ?ignore|pyright: ?(?:basic|\w+=false))(?<rules>.{0,400})/gm,
      isComment: true,
    },
  ],
};
