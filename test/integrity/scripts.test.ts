import { expect, test } from 'vitest';
import { found } from './weakenings.ts';

const complaints = async (before: string, after: string) =>
  (await found({ 'ci.sh': [before, after] })).map((finding) =>
    finding.replace(/The check .* in "ci.sh" /, ''),
  );

test.each([
  ['(cd a && pytest) || true', 1],
  ['{ pytest; } || { echo failed; }', 1],
  ['pytest && echo ok || echo bad', 1],
  ['if pytest; then echo ok; fi', 1],
  ['if false; then\n  pytest\nfi', 2],
  ['false && pytest', 1],
  ['echo a\nexit 0\npytest', 3],
  ['pytest \\\n  -q 2>&1 | tee log', 1],
  ['pytest &', 1],
  ['# set -e\npytest; echo done', 2],
  ['set +e\npytest\necho done', 2],
])('a failure is lost in %j', async (script, line) => {
  expect(await complaints('pytest', script)).toEqual([`${line}: can no longer fail.`]);
});

test.each([
  'pytest || {\n  echo "a; b"\n  exit 1\n}',
  'if ! pytest; then\n  exit 1\nfi',
  'for x in a b; do pytest; done',
  'unit() { pytest; }; unit',
  'case $1 in\n  a) pytest ;;\n  *) exit 0 ;;\nesac',
  '[ -d tests ] || exit 0\npytest',
  'set -o errexit -o pipefail; pytest | tee log; echo done',
  'pytest; status=$?; rm a; exit $status',
  'cat <<EOF\nexit 0\nEOF\npytest',
  `echo \${{ a || 'b' }} && pytest`,
])('no failure is lost in %j', async (script) => {
  expect(await complaints('pytest', script)).toEqual([]);
});

test('a check in a here-document does not run', async () => {
  expect(await complaints('pytest', 'cat <<EOF\npytest\nEOF')).toEqual(['1: was removed.']);
});

test.each([
  ['./mvnw -B install', './mvnw -B install -DskipTests', 'can no longer fail'],
  ['mvn verify', 'mvn verify -Dmaven.test.failure.ignore=true', 'can no longer fail'],
  ['mvn verify', 'mvn verify -Djacoco.skip', 'now runs with "-Djacoco.skip"'],
  ['mvn verify', 'mvn compile', 'was removed'],
  ['./gradlew build', './gradlew build -x test', 'can no longer fail'],
  ['./gradlew check', './gradlew check -x detekt', 'now runs with "-x detekt"'],
  ['gradle :a:test', 'gradle :a:test --tests A', 'now runs with "--tests A"'],
  ['dotnet test', 'dotnet test --filter "Name!=A"', 'now runs with "--filter Name!=A"'],
  ['bin/rspec', 'bin/rspec spec/a_spec.rb:3', 'now runs only "spec/a_spec.rb:3"'],
  ['bundle exec rubocop', 'bundle exec rubocop --except Lint', 'now runs with "--except Lint"'],
  [
    'vendor/bin/phpstan --level=8',
    'vendor/bin/phpstan --level=2',
    'now runs with "--level 2" in place of "--level 8"',
  ],
  ['mvn install', 'mvn install -DskipTests\nmvn test', undefined],
  ['mvn verify', './mvnw -ntp verify -DskipTests=false', undefined],
  ['./gradlew build', './gradlew build -x javadoc', undefined],
  ['pnpm test', 'pnpm test --filter a', undefined],
])('%j as %j', async (before, after, complaint) => {
  expect(await complaints(before, after)).toEqual(complaint ? [`1: ${complaint}.`] : []);
});

test('reads a script that is nested or chained without end', async () => {
  for (const rest of ['('.repeat(1e5), 'a && '.repeat(1e4), 'if a; then '.repeat(1e4)])
    expect(await complaints('pytest', `pytest\n${rest}`)).toEqual([]);
});
