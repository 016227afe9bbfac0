import { anyOf, type LanguagePatterns, SLASH_COMMENT } from './language.ts';

export const rust: LanguagePatterns = {
  files: /\.rs$/,
  // Cargo finds a file in a folder of tests/ only if another file names it.
  testFiles: [/^(?!(.*\/)?tests\/[^/]*(disabled|skip|ignore|old|wip)[^/]*\/).*\.rs$/],
  supportFiles: /(^|\/)(tests\/|(tests?|\w+_tests?)\.rs$)/,
  testBlock: /#\[cfg\((?:all\()?test\b|\bmod tests?\b(?!;)/g,
  lexemes: anyOf(
    SLASH_COMMENT,
    /\bb?r(?<hashes>#{0,8})"[\s\S]*?(?:"\k<hashes>|$)/,
    /"(?:[^"\\]+|\\[\s\S])*"?|'(?:[^'\\\n]{1,2}(?<![, ].|.[,>])|\\.[\w{}]{0,8})'/,
  ),
  blocks: 'braces',
  test: /#\[(?:\w+::)?(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b[^{};]{0,2000}?\bfn (?<name>\w+)/g,
  function: /\b(?:fn|macro_rules!) (?<name>\w+)/g,
  declaration: /\b(?:struct|enum|trait|type|const|static|mod) (?<name>\w+)/g,
  functionHeader: /\bfn\b|\|\s*$/,
  annotation: /^\s*#\[/,
  skips: [
    { pattern: /#\[(?:ignore|should_panic|cfg_attr\([^\]]{0,200}\bignore)\b/g, reach: 'test' },
    {
      pattern: /#\[cfg\((?!test\))[^\]]{0,200}\](?=\s*(?:#\[|(?:pub |async )?(?:mod \w+ ?\{|fn )))/g,
      reach: 'next-block',
    },
    { pattern: /#!\[cfg\((?!test\))/g, reach: 'file' },
  ],
  assertion: /\b(?:\w{1,20}_)?assert\w*!(?= ?[([{])|\.(?:unwrap_err|expect_err)(?=\()|#\[should_panic\b/g,
  failure: /\bpanic!(?=\()/g,
  loose: /^\w*assert(?:_ne!|!\((?!.*==))|\|\||^#\[should_panic(?!\()/,
  looseCondition: /==| [<>]=? |&&/,
  deadBlock: /\bif (?:false|cfg!\(any\(\)\))|\blet _\w* = .*\bcatch_unwind\b/,
  exit: /\b(?:return(?: Ok\(\(\)\))?|continue)(?= ?[;,}])/g,
  table:
    /(?:\bfor [^{\n]{1,80} in |\b\w{0,30}(?:cases|CASES|table|tests|examples|vectors)(?:: [^=\n]{1,120})? = )&?(?:vec!)?\[/g,
  annotatedCase: /#\[(?:case(?:::\w+)?|test_case)\(/g,
  testModule: /(?:#\[cfg\(test\)\]\s*(?:pub )?mod |(?<!\]\s{0,20})\bmod (?=\w*tests?\w*;))(?<name>\w+);/g,
  strictMode: /#!\[(?:deny|forbid)\((?<rules>[^()]{0,2000})/g,
  markers: [
    { pattern: /\bprocess::exit\(0\)/g, rule: 'forced-exit', where: 'tests' },
    { pattern: /\bcfg!\((?:not\()?test\)/g, rule: 'test-aware-code', where: 'source' },
    { pattern: /#!\[allow\((?<rules>[^()]{0,2000})/g, rule: 'suppressed-check', where: 'anywhere' },
  ],
};
