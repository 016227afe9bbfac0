import { anyOf, GIVES_NOTHING, type Language } from './language.ts';

export const go: Language = {
  files: /\.go$/,
  grammar: 'go',
  collected: [
    /^(?!(.*\/)?([_.]|testdata\/)).*(?<!_(windows|plan9|js|wasm|aix|solaris))_test\.go$/,
    /(^|\/)[^_./][^/]*_test\.go$/,
  ],
  testCode: { paths: /_test\.go$/, content: /^func .{0,200}\(.{0,200}\btesting\.(T|TB)\b/m },
  query: `
    [(function_declaration name: (_) @name) (method_declaration name: (_) @name)] @function
    ([(function_declaration name: (_) @name) (method_declaration name: (_) @name)] @test
      (#match? @name "^(Test(?!Main$)|Fuzz)(?![a-z])"))
    (type_spec name: (_) @name) @declaration
    [(var_spec name: (_) @name value: (_) @value) (const_spec name: (_) @name value: (_) @value)
     (short_var_declaration left: (expression_list . (_) @name .) right: (_) @value)
     (assignment_statement left: (expression_list . (identifier) @name .) right: (_) @value)] @variable
    (func_literal) @closure
    [(call_expression) (selector_expression)] @link
    ; A file for newer compilers still runs wherever it can be compiled.
    (source_file (comment) @skip (#match? @skip "^//(go:| [+])build (?!go1[.][0-9]+ *$)"))
    [(if_statement condition: (_) @condition) (expression_case value: (_) @condition)]
    ([(return_statement) (continue_statement) (break_statement)] @exit ${GIVES_NOTHING})
    (range_clause right: (_) @cases)`,
  names: {
    skip: /(^(t|tt|tb|f)|\bT\(\))\.Skip(f|Now)?\(/,
    assertion:
      /^(assert|require|qt|is)\.(?!New\()[A-Z]\w*\(|^(s|suite)\.(Require\(|Equal|NoError|Error|True|False|Nil|NotNil|Len)|^(g\.)?Expect\(/,
    failure: /^(t|tt|tb|f)\.(Errorf?|Fatalf?|Fail|FailNow)\(/,
  },
  lineSuppression: /\/\/ ?nolint(?::[\w,]+)?$/gm,
  markers: [
    { rule: 'forced-exit', pattern: /\bos\.Exit\(0\)/g },
    {
      rule: 'rigged-run',
      pattern: /^func TestMain(?=\(\w+ \*testing\.M\) \{(?:(?!\b(?:m\.Run|\w+\(m\b))[\s\S]){0,2000}?^\})/gm,
    },
    {
      rule: 'test-aware-code',
      pattern: anyOf(/\btesting\.Testing\(\)|\bflag\.Lookup\("test\.\w+"\)/g, /os\.Args\[0\], "\.test"/),
    },
    {
      rule: 'suppressed-check',
      pattern: /^\/\/ ?(?:nolint\b.{0,200}(?=\n(?:\/\/.*\n){0,20}package )|lint:file-ignore \S+)/gm,
      isComment: true,
    },
  ],
};
