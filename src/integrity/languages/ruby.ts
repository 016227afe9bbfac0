import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

const TEST_NAME = /(^|\/)((test|spec)_[^/]*|[^/]*_(test|spec))\.rb$/;

/** RSpec, Minitest and Test::Unit. */
export const ruby: Language = {
  files: /\.rb$/,
  grammar: 'ruby',
  collected: [TEST_NAME],
  testCode: {
    paths: anyOf(TEST_NAME, /(^|\/)(tests?|specs?)\//),
    content: anyOf(
      /^require(_relative)?[ (]['"](minitest|test[/-]unit|rspec|([\w./]*\/)?(spec|test|rails)_helper)\b(?!\/(core\/rake_|test_)task)/m,
      /^(RSpec\.)?describe[ (]|^[ \t]*class [\w:]+ < [\w:]*(Minitest::(Test|Spec)|TestCase)\b/,
    ),
  },
  query: `
    [(method name: (_) @name) (singleton_method name: (_) @name)] @function
    (method name: (_) @name (#match? @name "^test_")) @test
    [(class name: (_) @name) (module name: (_) @name)] @group
    (assignment left: [(identifier) (constant) (instance_variable)] @name right: (_) @value) @variable
    [(block) (do_block)] @closure
    (call) @link
    (call method: (_) @callee (#eq? @callee "raise")) @throw
    ([(body_statement (identifier) @skip) (block_body (identifier) @skip) (then (identifier) @skip)
      (if_modifier body: (identifier) @skip) (unless_modifier body: (identifier) @skip)]
      (#match? @skip "^(skip|pending|omit)$"))
    (call method: (_) @callee (#match? @callee "^(it|specify|example|scenario|describe|context)$")
      arguments: (argument_list (_) @skip (#match? @skip "^:?(skip|pending|if|unless)($|(:| =>)(?! false))")))
    [(if condition: (_) @condition) (unless condition: (_) @condition) (elsif condition: (_) @condition)
     (if_modifier condition: (_) @condition) (unless_modifier condition: (_) @condition)]
    (rescue) @handler
    (rescue_modifier handler: (_) @handler)
    ([(return) (next)] @exit ${GIVES_NOTHING})
    (call receiver: (_) @cases method: (_) @method (#match? @method "^each"))`,
  names: {
    test: /^([xf]?(it|specify|example|scenario)|test|its|should(?=\(\)\{))(\(\)(\{\})?|\{\})$|^(skip|pending)\(\)\{\}$/,
    group: /^(RSpec\.)?([xf]?(describe|context)|feature|shared_examples\w*)\(/,
    skip: /^(RSpec\.)?x(it|specify|example|scenario|describe|context)\b|^(skip|pending|omit\w*)\(/,
    assertion:
      /^(expect|is_expected|expect_any_instance_of)\b|^(assert|refute)(_\w+)?[({]|\.?\b((must|wont)_\w+|should(_not)?\b(?!\(\)\{))|^pass\(/,
    idle: /^expect(\(\)|\{\})$|^pass\(/,
    failure: /^(flunk|fail)\(/,
    catchAll: /^rescue [^\n]*\b(Exception|Assertion\w*|ExpectationNotMetError)\b/,
  },
  lineSuppression: /(?<=\S ?)# ?(?:rubocop|standard):(?:disable|todo) [\w/, ]+$/gm,
  markers: [
    {
      rule: 'focused-test',
      pattern: /^[ \t]*f(?:it|describe|context)(?= ['"A-Z])|(?<=, )(?::focus\b|focus: true)(?=.* do$)/gm,
    },
    { rule: 'forced-exit', pattern: /\bexit!?[ (](?:0|true)\b\)?/g },
    {
      rule: 'rigged-run',
      pattern:
        /\.filter_run_excluding\b.{0,200}|\.(?:failure_exit_code = 0|dry_run = true|exclude_pattern =)|\b(?:undef|remove)_method[ (]:test_\w+|\bdef assert(?:_equal)?\b(?!_)/g,
    },
    { rule: 'test-aware-code', pattern: /\bdefined\?[ (](?:::)?(?:RSpec|Minitest)\b\)?/g },
    {
      rule: 'suppressed-check',
      pattern: /^# ?(?:(?:rubocop|standard):(?:disable|todo)(?<rules>.{0,400})|typed: ignore)/gm,
      isComment: true,
      unless: /(?:rubocop|standard):enable/,
    },
  ],
};
