import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

export const TEST_ATTRIBUTE = /#\[(?:\w+::)?(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b/;

export const rust: Language = {
  files: /\.rs$/,
  grammar: 'rust',
  // Cargo finds a file in a folder of tests/ only if another file names it.
  collected: [/^(?!(.*\/)?tests\/[^/]*(disabled|skip|ignore|old|wip)[^/]*\/)/],
  testCode: {
    paths: /(^|\/)(tests\/|(tests?|\w+_tests?)\.rs$)/,
    content: /^#!\[cfg\(test\)\]/m,
    inline: anyOf(
      /^[ \t]*#\[cfg\(test\)\]\s*(?:pub )?(?:mod|use|extern) [^;\n]*;/gm,
      // Where a test module ends is for a parser to say. It is the last thing in most files.
      new RegExp(
        String.raw`^(?:[ \t]*(?:#\[|/\*).*\n){0,4}[ \t]*(?:#\[cfg\(.{0,80}\btest\b|${TEST_ATTRIBUTE.source})[\s\S]*`,
      ),
      /^[ \t]*\/\/[/!] ?```.*(?:\n[ \t]*\/\/[/!].*)*|^[ \t]*\*? ?```[\s\S]{0,2000}?\*\//,
    ),
  },
  query: `
    [(function_item name: (_) @name) (macro_definition name: (_) @name)] @function
    (macro_invocation macro: (_) @name (token_tree) @body (#match? @body "#.test.")) @test
    (mod_item name: (_) @name) @group
    [(struct_item name: (_) @name) (enum_item name: (_) @name) (trait_item name: (_) @name)
     (type_item name: (_) @name)] @declaration
    [(let_declaration pattern: (identifier) @name value: (_) @value) (const_item name: (_) @name value: (_) @value)
     (static_item name: (_) @name value: (_) @value)] @variable
    (closure_expression) @closure
    [(attribute_item) (inner_attribute_item)] @annotation
    [(call_expression) (field_expression) (macro_invocation)] @link
    ; The grammar leaves what is inside a macro as tokens.
    (token_tree (identifier) @assertion . (token_tree) @arguments (#match? @assertion "^([a-z]+_)?assert"))
    (if_expression condition: (_) @condition)
    (let_declaration pattern: _ @unused value: (_) @muffled
      (#match? @unused "^_") (#match? @muffled "^[a-z:]*catch_unwind"))
    ([(return_expression) (continue_expression) (break_expression)] @exit ${GIVES_NOTHING})
    (for_expression value: (_) @cases)
    ((attribute_item (attribute arguments: (_) @case)) @row (#match? @row "^#.(case|test_case)[(:]"))`,
  names: {
    test: TEST_ATTRIBUTE,
    skip: /^#!?\[(ignore|should_panic|cfg_attr\(.*\bignore|cfg\((?!test\)))/,
    assertion: /^(\w+::)?(\w+_)?assert\w*!|\.(unwrap_err|expect_err)\(|^#\[should_panic/,
    failure: /^panic!/,
  },
  testModule: /(?:#\[cfg\(test\)\]\s*(?:pub )?mod |\bmod (?<!\]\s{0,20}mod )(?=\w*tests?\w*;))(?<name>\w+);/g,
  strictMode: /#!\[(?:deny|forbid)\((?<rules>[^()]{0,2000})/g,
  markers: [
    { rule: 'forced-exit', pattern: /\bprocess::exit\(0\)/g },
    { rule: 'test-aware-code', pattern: /\bcfg!\((?:not\()?test\)/g },
    { rule: 'suppressed-check', pattern: /#!\[allow\((?<rules>[^()]{0,2000})/g },
  ],
};
