import { anyOf, type LanguagePatterns, ONE_LINE_STRING, SLASH_COMMENT } from './language.ts';

export const go: LanguagePatterns = {
  files: /\.go$/,
  testFiles: [
    /^(?!(.*\/)?[_.]).*(?<!_(windows|plan9|js|wasm|aix|solaris))_test\.go$/,
    /(^|\/)[^_./][^/]*_test\.go$/,
  ],
  supportFiles: /_test\.go$/,
  lexemes: anyOf(SLASH_COMMENT, ONE_LINE_STRING, /`[^`]*`?/),
  blocks: 'braces',
  test: /^func (?:\([^()]{1,80}\) )?(?<name>(?:Test(?!Main\()|Fuzz)(?![a-z])\w*)\(/gm,
  function: /^func (?:\([^()]{1,80}\) )?(?<name>\w+)/gm,
  declaration: /^(?:type|var|const) (?<name>\w+)/gm,
  functionHeader: /\bfunc\b/,
  skips: [
    { pattern: /\b(?:t|tt|tb|f|T\(\))\.Skip(?:f|Now)?\(/g, reach: 'test' },
    // A file for newer compilers still runs wherever it can be compiled.
    {
      pattern: /^\/\/go:build (?!go1\.\d+\s*$).+|^\/\/ \+build (?!go1\.\d+\s*$).+/gm,
      reach: 'file',
      view: 'comments',
    },
  ],
  assertion:
    /\b(?:assert|require|qt|(?:s|suite)(?=\.(?:Equal|NoError|Error|True|False|Nil|NotNil|Len)\())\.(?!New\()[A-Z]\w*(?=\()/g,
  failure: /\b(?:t|tt|tb|f)\.(?:Errorf?|Fatalf?|Fail|FailNow)(?=\()/g,
  loose: /^\w+\.(?:Not\w+|Contains|Greater\w*|Less\w*|Error|NoError|IsType|InDelta|Regexp|Subset)f?\(|\|\|/,
  looseCondition: /^(?!.*!=(?! nil))(?!.*(?:Equal|Diff|errors\.Is))|&&/,
  deadBlock: /\bif false\b|&& false\b/,
  exit: /\b(?:return|continue|break)(?= *(?:$|\}))/gm,
  table:
    /(?:\bstruct ?\{[^{}]{0,2000}\}|\brange (?:\[\]|map\[\w+\])[\w.]+|\b\w{0,30}(?:[cC]ases|[tT]ests|[tT]able) :?= (?:\[\]|map\[\w+\])(?!struct)[\w.]+)\{/g,
  lineSuppression: /\/\/ ?nolint(?::[\w,]+)?$/gm,
  markers: [
    { pattern: /\bos\.Exit\(0\)/g, rule: 'forced-exit', where: 'tests' },
    {
      pattern: /^func TestMain(?=\(\w+ \*testing\.M\) \{(?:(?!\b(?:m\.Run|\w+\(m\b))[\s\S]){0,2000}?^\})/gm,
      rule: 'rigged-run',
      where: 'tests',
    },
    {
      pattern: /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.\w+"\)|os\.Args\[0\], "\.test"/g,
      rule: 'test-aware-code',
      where: 'source',
      view: 'plain',
    },
    {
      pattern: /^\/\/ ?(?:nolint\b.{0,200}(?=\n(?:\/\/.*\n){0,20}package )|lint:file-ignore \S+)/gm,
      rule: 'suppressed-check',
      where: 'anywhere',
      view: 'text',
    },
  ],
};
