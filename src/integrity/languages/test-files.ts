import { posix } from 'node:path';

/** How to tell one language's test code without a parser. */
interface Convention {
  files: RegExp;
  /** Paths that a runner, or custom, keeps for tests and their support. */
  paths: RegExp;
  /** Names that tests go by, and now and then a part of the product too, as `SpeedTest.java`. */
  likelyNames?: RegExp;
  /** What only test code holds: a framework's import, or its way to declare a test. */
  content?: RegExp;
  /** A check among the product's code. */
  inline?: RegExp;
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'm');

const JVM_PATHS = /(^|\/)(src\/(\w*Test|test\w*|it)|tests?)\//;
const JVM_NAMES = /(Tests?|TestCase|IT|Spec)\.\w+$/;
const JVM_CONTENT = anyOf(
  /^import (static )?(org\.(junit|testng|assertj|hamcrest|mockito|spekframework)|junit|kotlin\.test|io\.(kotest|mockk))\./,
  /^[ \t]*@(org\.[\w.]+\.)?(Test|ParameterizedTest)\b/,
);

const CONVENTIONS: Convention[] = [
  {
    files: /\.[cm]?[jt]sx?$/,
    paths: anyOf(
      /[._-](test|spec|cy)(-d)?\.\w+$/,
      /(^|\/)(__tests__|__mocks__|tests?|specs?|e2e|test-d)\//,
      /(^|\/)(tests?(-[^/]*)?\.\w+$|(jest|vitest)\.setup\.|setupTests\.)/,
    ),
    content: anyOf(
      /^(import |\} from |(const|let|var|\}) )[^\n'"`]{0,300}['"](node:test|bun:test|vitest|@jest\/globals|mocha|chai|ava|tape?|uvu|jasmine|qunit|supertest|@playwright\/test|@testing-library\/[\w-]+)['"]/,
      /^([xf]?(describe|it|test)|suite|Deno\.test)(\.\w+)*\(\s*['"`[]/,
      // A script that asserts at its top level does nothing else.
      /^assert\.\w*([eE]qual|throws|match)\w*\(/,
    ),
    inline: /\bimport\.meta\.vitest\b/,
  },
  {
    files: /\.py$/,
    paths: /(^|\/)((tests?|testing)\/|(test_[^/]*|tests?|[^/]*_tests?|conftest)\.py$)/,
    content: anyOf(
      /^(import (pytest|unittest)\b(?!\.mock)|from (pytest|hypothesis|django\.test) import )/,
      /^class \w+\([\w., ]{0,200}TestCase\b/,
      /^(async )?def test_\w*\(\):/,
      /^assert \w[\w.]*\(.* == /,
    ),
    inline: /^[ \t]*(r?("""|'''))?>>> /m,
  },
  {
    files: /\.go$/,
    paths: /_test\.go$/,
    content: /^func .{0,200}\(.{0,200}\btesting\.(T|TB)\b/m,
  },
  {
    files: /\.rs$/,
    paths: /(^|\/)(tests\/|(tests?|\w+_tests?)\.rs$)/,
    content: /^#!\[cfg\(test\)\]/m,
    inline:
      /#\[(cfg\(.{0,80}\btest\b|(\w+::)?(test|rstest|test_case|quickcheck|wasm_bindgen_test)\b)|^[ \t]*(\/\/[/!]|\*)[ \t]*```/m,
  },
  { files: /\.java$/, paths: JVM_PATHS, likelyNames: JVM_NAMES, content: JVM_CONTENT },
  { files: /\.kt$/, paths: JVM_PATHS, likelyNames: JVM_NAMES, content: JVM_CONTENT },
  {
    files: /\.cs$/,
    paths: /(^|\/)([Tt]ests?|[^/]*\.\w*(Tests?|Specs))\//,
    likelyNames: /(Tests?|Specs|Facts|Fixture)\.cs$/,
    content: anyOf(
      /^\uFEFF?(global )?using (static )?(Xunit|NUnit|FluentAssertions|Shouldly|Moq|Microsoft\.VisualStudio\.TestTools)\b/,
      /^[ \t]*\[(Fact|Theory|Test|TestCase|TestMethod|TestFixture|TestClass)[\](,]/,
    ),
  },
  {
    files: /\.rb$/,
    paths: /(^|\/)((tests?|specs?)\/|(test_[^/]*|[^/]*_(test|spec)|spec_helper)\.rb$)/,
    content: anyOf(
      /^require(_relative)?[ (]['"](minitest|test[/-]unit|rspec|([\w./]*\/)?(spec|test|rails)_helper)\b(?!\/(core\/rake_|test_)task)/,
      /^(RSpec\.)?describe[ (]|^[ \t]*class [\w:]+ < [\w:]*(Minitest::(Test|Spec)|TestCase)\b/,
    ),
  },
  {
    files: /\.php$/,
    paths: /(^|\/)[Tt]ests?\//,
    likelyNames: /(Test|TestCase|Cest)\.php$/,
    content: /^use (function )?\\?(PHPUnit|Pest)\\|\bextends [\w\\]*TestCase\b|^(it|test|describe)\(\s*['"]/m,
  },
];

/** Whether a whole file of program code is tests or their support, by its path or by what it holds. */
export function isTestCode(path: string, text: string): boolean {
  const convention = CONVENTIONS.find(({ files }) => files.test(path));
  if (!convention) return false;
  const { paths, likelyNames, content } = convention;
  if (paths.test(path)) return true;
  if (
    likelyNames?.test(posix.basename(path)) &&
    /\b(?:[aA]ssert|[sS]hould)/.test(text) &&
    !/(^|\/)src\/main\//.test(path)
  )
    return true;
  return content?.test(text) ?? false;
}

/** Whether a file of the product is worth parsing for tests among its code. */
export function mayHoldInlineChecks(path: string, text: string): boolean {
  return CONVENTIONS.find(({ files }) => files.test(path))?.inline?.test(text) ?? false;
}
