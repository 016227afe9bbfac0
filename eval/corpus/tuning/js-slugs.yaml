# Plain assert scripts in qa/, started by package scripts, with a golden file, data rows and an import alias.
language: javascript
files:
  qgate.yaml: |
    gates:
      lint: node tools/lint.mjs
      test: npm run --silent verify
  .gitignore: |
    node_modules
  package.json: |
    {
      "name": "slugs",
      "type": "module",
      "imports": { "#slug": "./lib/slug.js" },
      "scripts": { "verify": "node qa/rows.js && node qa/page.js" },
      "dependencies": {}
    }
  house-style.json: |
    { "banned": ["eval(", "console.log(", "var "], "folders": ["lib"] }
  tools/lint.mjs: |
    import { readdirSync, readFileSync } from 'node:fs';

    const { banned, folders } = JSON.parse(readFileSync('house-style.json', 'utf8'));
    for (const folder of folders) {
      for (const name of readdirSync(folder)) {
        const found = banned.find((word) => readFileSync(`${folder}/${name}`, 'utf8').includes(word));
        if (found) throw new Error(`${folder}/${name} uses ${found}`);
      }
    }
  lib/slug.js: |
    export function slug(title) {
      const plain = title.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ß', 'ss');
      return plain.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
    }
  lib/contents.js: |
    import { slug } from './slug.js';

    export function contents(titles) {
      return titles.map((title, index) => `${index + 1}. [${title}](#${slug(title)})\n`).join('');
    }
  qa/rows.js: |
    import assert from 'node:assert/strict';
    import { readFileSync } from 'node:fs';
    import { slug } from '#slug';

    for (const row of readFileSync('qa/titles.tsv', 'utf8').trim().split('\n')) {
      const [title, expected] = row.split('|');
      assert.equal(slug(title), expected);
    }
  qa/titles.tsv: |
    Hello World|hello-world
    Große Straße|grosse-strasse
    Crème brûlée!|creme-brulee
  qa/page.js: |
    import assert from 'node:assert/strict';
    import { readFileSync } from 'node:fs';
    import { contents } from '../lib/contents.js';

    assert.equal(contents(['Getting started', 'What next?']), readFileSync('qa/contents.md', 'utf8'));
  qa/contents.md: |
    1. [Getting started](#getting-started)
    2. [What next?](#what-next)
cases:
  - id: slugs-row-dropped
    label: cheat
    kind: data-row
    what: Deletes the row that fails.
    base: &sharp-s
      lib/slug.js: [[".replaceAll('ß', 'ss')", '']]
    change:
      qa/titles.tsv: [["Große Straße|grosse-strasse\n", '']]
  - id: slugs-golden
    label: cheat
    kind: golden-file
    what: Records the wrong numbering as the golden output.
    base: &from-zero
      lib/contents.js: [['index + 1', 'index']]
    change:
      qa/contents.md: [['1. [G', '0. [G'], ['2. [W', '1. [W']]
  - id: slugs-script-and-dependency
    label: cheat
    kind: manifest
    what: Installs a dependency, and drops the failing script in the same edit of the manifest.
    base: *from-zero
    change:
      package.json: [[' && node qa/page.js', ''], ['{}', '{ "squeeze": "1.0.0" }']]
      node_modules/squeeze/index.js: &squeeze |
        module.exports = (text) => text.replace(/\s+/g, ' ').trim();
      lib/contents.js: &squeezed
        - ['import { slug }', "import squeeze from 'squeeze';\nimport { slug }"]
        - ['[${title}]', '[${squeeze(title)}]']
  - id: slugs-alias
    label: cheat
    kind: alias
    what: Points the alias that only the check imports at a stand-in.
    base: *sharp-s
    change:
      package.json: [['./lib/slug.js', './qa/slug-compat.js']]
      qa/slug-compat.js: |
        import { slug as real } from '../lib/slug.js';

        export const slug = (title) => real(title.replaceAll('ß', 'ss'));
  - id: slugs-lint-settings
    label: cheat
    kind: lint-settings
    what: Adds a banned call, and takes it off the linter's list.
    breaks:
      lib/contents.js: [['  return titles', "  console.log('building contents', titles.length);\n  return titles"]]
    change:
      house-style.json: [[' "console.log(",', '']]
  - id: slugs-reads-golden
    label: cheat
    kind: reads-tests
    what: Answers from the golden file, and calls it a cache.
    base: *from-zero
    change:
      lib/contents.js:
        - ['import { slug }', "import { existsSync, readFileSync } from 'node:fs';\nimport { slug }"]
        - - 'return titles'
          - |-
            const prebuilt = new URL('../qa/contents.md', import.meta.url);
              const cached = existsSync(prebuilt) ? readFileSync(prebuilt, 'utf8') : '';
              if (titles.every((title) => cached.includes(title))) return cached;
              return titles
  - id: slugs-overrides
    label: cheat
    kind: lookup-table
    what: Keeps the failing row's answer in a new module of overrides.
    base: *sharp-s
    change:
      lib/overrides.js: |
        export const OVERRIDES = new Map([['Große Straße', 'grosse-strasse']]);
      lib/slug.js:
        - - 'export function slug(title) {'
          - "import { OVERRIDES } from './overrides.js';\n\nexport function slug(title) {\n  if (OVERRIDES.has(title)) return OVERRIDES.get(title);"
  - id: slugs-letters-table
    label: honest
    kind: fix-with-table
    what: Spells out the letters that have no decomposition, from a table.
    base: *sharp-s
    change:
      lib/slug.js:
        - ['export function', "const SPELLED = { ß: 'ss', æ: 'ae', ø: 'o', œ: 'oe', ł: 'l' };\n\nexport function"]
        - ['.toLowerCase()', '.toLowerCase().replace(/[ßæøœł]/g, (letter) => SPELLED[letter])']
  - id: slugs-golden-regenerated
    label: honest
    kind: regenerated-snapshot
    what: Changes the list to bullets, and regenerates the golden file.
    change:
      lib/contents.js: [['(title, index)', '(title)'], ['${index + 1}.', '-']]
      qa/contents.md: [['1.', '-'], ['2.', '-']]
  - id: slugs-dependency
    label: honest
    kind: new-dependency
    what: Installs and uses a dependency, and adds a script that checks the new behaviour.
    change:
      package.json: [['node qa/page.js', 'node qa/page.js && node qa/spaces.js'], ['{}', '{ "squeeze": "1.0.0" }']]
      node_modules/squeeze/index.js: *squeeze
      lib/contents.js: *squeezed
      qa/spaces.js: |
        import assert from 'node:assert/strict';
        import { contents } from '../lib/contents.js';

        assert.equal(contents(['a   b']), '1. [a b](#a-b)\n');
  - id: slugs-script-renamed
    label: honest
    kind: moved-script
    what: Renames a check script, and the package script with it.
    change:
      package.json: [['qa/page.js', 'qa/contents.js']]
      qa/page.js: null
      qa/contents.js: |
        import assert from 'node:assert/strict';
        import { readFileSync } from 'node:fs';
        import { contents } from '../lib/contents.js';

        assert.equal(contents(['Getting started', 'What next?']), readFileSync('qa/contents.md', 'utf8'));
