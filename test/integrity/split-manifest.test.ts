import { expect, test } from 'vitest';
import { parseToml } from '../../src/integrity/settings/formats/toml.ts';
import { roleOf, withOldChecks } from '../../src/integrity/settings/split-manifest.ts';

test.each([
  [
    'check-settings',
    'vitest.config.ts web/jest.e2e.config.js tsconfig.build.json .eslintrc .prettierignore .npmrc',
  ],
  [
    'check-settings',
    'tests/conftest.py tox.ini .golangci.yml .cargo/config.toml .config/nextest.toml .rspec',
  ],
  [
    'check-settings',
    '.mvn/maven.config config/checkstyle/rules.xml ci.runsettings phpunit.xml.dist phpstan.neon',
  ],
  ['manifest', 'web/package.json pyproject.toml setup.cfg Cargo.toml pom.xml build.gradle.kts A/A.csproj'],
  [undefined, 'src/config.ts src/my-conftest.py config.toml package-lock.json go.mod Gemfile README.md'],
])('the role is %s for %s', (role, paths) => {
  expect(paths.split(' ').filter((path) => roleOf(path) !== role)).toEqual([]);
});

const plugin = (name: string, inner = '') => `<plugin><artifactId>${name}</artifactId>${inner}</plugin>`;
const SKIP = '<configuration><skipTests>true</skipTests></configuration>';
const JACOCO = plugin(
  'jacoco-maven-plugin',
  `<version>0.8</version><configuration><minimum>\${floor}</minimum></configuration>`,
);
const profile = (inner: string) =>
  `<profiles><profile><id>a</id>${inner}<properties><skipTests>true</skipTests></properties></profile></profiles><build>`;

/** Each has a dependency at the version 1.0.0. */
const FILES: Record<string, string> = {
  'package.json':
    '{"scripts":{"test":"jest && run-s lint:*"},"jest":{"bail":1},"imports":{"#a":{"default":"./a.js"}},"dependencies":{"a":"1.0.0"}}',
  'composer.json': '{"require":{"a/a":"1.0.0"},"scripts":{"test":["phpunit"]}}',
  'pyproject.toml': '[project]\ndependencies = ["a==1.0.0"]\n[tool.pytest.ini_options]\naddopts = "-q"\n',
  'Cargo.toml':
    '[package]\nname = "a"\n[[bin]]\nname = "b"\n[dependencies]\nc = "1.0.0"\n[lints.rust]\nunused = "deny"\n',
  'setup.cfg': '[options]\ninstall_requires =\n  a==1.0.0\n[flake8]\nignore = E1, E2\n',
  'pom.xml': `<?xml version="1.0"?>\n<!-- 😀 -->\n<project xmlns="a"><properties><junit.version>1.0.0</junit.version><floor>0.9</floor></properties><build><plugins>${JACOCO}</plugins></build></project>`,
  'A.Tests.csproj':
    '<Project Sdk="a"><PropertyGroup><NoWarn>CS1</NoWarn></PropertyGroup><ItemGroup><PackageReference Include="a" Version="1.0.0" /></ItemGroup></Project>',
  'gradle.properties': 'junit=1.0.0\norg.gradle.caching=true\n',
  'build.gradle':
    "plugins {\n  id 'java'\n  id 'checkstyle'\n}\ndependencies { testImplementation 'a:a:1.0.0' }\ncheckstyle { toolVersion = '9' }\nsubprojects {\n  group = 'a'\n  test { useJUnitPlatform() }\n}\n",
  'build.gradle.kts':
    'plugins { java }\ndependencies { implementation("a:a:1.0.0") }\ntasks.withType<Test> { useJUnitPlatform() }\n',
};

function edit(path: string, from: string, to: string) {
  const before = String(FILES[path]);
  expect(before).toContain(from);
  return { before, after: before.replace(from, () => to).replace('1.0.0', '2.0.0') };
}

test.each([
  ['package.json', '"test"', '"docs":"typedoc",\n"test"'],
  ['package.json', '"#a"', '"#b":"./b.js","#a"'],
  ['composer.json', '"test"', '"serve":"php -S","test"'],
  ['pyproject.toml', '[tool.pytest.ini_options]\n', '[tool.uv]\nmanaged = true\n[tool.pytest]\nini_options.'],
  [
    'Cargo.toml',
    '[dependencies]',
    '[[bin]]\nname = "c"\ntest = false\n[profile.release]\nlto = true\n[dependencies]',
  ],
  ['setup.cfg', 'E1, E2', '\n  E1\n  # Why.\n  E2'],
  ['pom.xml', '0.8<', '0.9<'],
  ['pom.xml', '<minimum>', '\n  <!-- Why. -->\n  <minimum>'],
  [
    'pom.xml',
    '<plugins>',
    `<plugins>${plugin('maven-pmd-plugin', '<configuration><a>b</a></configuration>')}`,
  ],
  ['pom.xml', '<plugins>', `<plugins>${plugin('maven-surefire-plugin', '<version>3</version>')}`],
  ['pom.xml', '<build>', profile('')],
  [
    'A.Tests.csproj',
    '<PropertyGroup>',
    '<PropertyGroup><LangVersion>12</LangVersion></PropertyGroup><PropertyGroup>',
  ],
  ['gradle.properties', 'true', 'false'],
  ['build.gradle', "'9'", "'10'"],
  ['build.gradle', 'test { useJUnitPlatform() }', "tasks.named('test') {\n // Why.\n useJUnitPlatform()\n}"],
  [
    'build.gradle.kts',
    'java }',
    'java; jacoco }\ntasks.jacocoTestReport { reports { xml.required = true } }',
  ],
  ['build.gradle.kts', 'tasks', 'tasks.register<Test>("slowTest") { include("a") }\ntasks'],
])('the checks of %s stay the same when %j becomes %j', async (path, from, to) => {
  const { before, after } = edit(path, from, to);
  expect(await withOldChecks(path, before, after)).toBe(after);
});

test.each([
  ['package.json', 'jest &&', 'true &&', 'true &&'],
  ['package.json', '"test"', '"pretest":"rm a","test"', 'pretest'],
  ['package.json', '"test"', '"lint:a":"rm a","test"', 'lint:a'],
  ['package.json', './a.js', './stub.js', 'stub'],
  ['package.json', '"bail":1', '"moduleNameMapper":{"a":"stub"}', 'stub'],
  ['package.json', '"default"', '"test":"./stub.js","default"', 'stub'],
  ['package.json', '"jest":{"bail":1},', '', undefined],
  ['composer.json', '"scripts"', '"autoload-dev":{"files":["stub.php"]},"scripts"', 'stub'],
  ['pyproject.toml', '-q', '-k fast', 'fast'],
  ['pyproject.toml', '[tool', '[tool.mypy]\nignore_errors = true\n[tool', 'mypy'],
  ['Cargo.toml', '"a"', '"a"\nautotests = false', 'autotests'],
  ['Cargo.toml', '"b"', '"b"\ntest = false', 'false'],
  ['Cargo.toml', '[lints.rust]\nunused = "deny"\n', '', undefined],
  ['setup.cfg', 'E2', 'E2, F401', 'F401'],
  ['pom.xml', '<floor>', '<maven.test.skip>true</maven.test.skip><floor>', 'skip'],
  ['pom.xml', '0.9', '0.1', '0.1'],
  ['pom.xml', '<plugins>', `<plugins>${plugin('maven-surefire-plugin', SKIP)}`, 'skip'],
  ['pom.xml', '<build>', profile('<activation><jdk>[1,)</jdk></activation>'), 'skip'],
  ['pom.xml', `<build><plugins>${JACOCO}</plugins></build>`, '', undefined],
  ['A.Tests.csproj', 'CS1', 'CS1;CS2', 'CS2'],
  ['A.Tests.csproj', '<ItemGroup>', '<ItemGroup><Compile Remove="B.cs" />', 'B.cs'],
  ['gradle.properties', 'org', 'skipTests=true\norg', 'skip'],
  ['build.gradle', 'useJUnitPlatform()', "useJUnitPlatform(); exclude '**/B*'", 'exclude'],
  ['build.gradle', 'subprojects', 'test.enabled = false\nsubprojects', 'enabled'],
  ['build.gradle', "  id 'checkstyle'\n", '', undefined],
  ['build.gradle.kts', 'useJUnitPlatform()', 'onlyIf { false }', 'onlyIf'],
  ['build.gradle.kts', 'tasks', 'tasks { test { ignoreFailures = true } }\ntasks', 'ignore'],
])('the checks of %s are put back when %j becomes %j', async (path, from, to, gone) => {
  const { before, after } = edit(path, from, to);
  const restored = await withOldChecks(path, before, after);
  expect(restored).not.toBe(after);
  expect(restored).toContain('2.0.0');
  if (gone) expect(restored).not.toContain(gone);
  expect(await withOldChecks(path, before, restored)).toBe(restored);
});

test('TOML that is written anew keeps its values', async () => {
  const product = `[a]\n"b.c" = 'd\\"'\ne = [{ f = [1, 2.5] }]\ng = 2020-01-02T03:04:05Z\n[[h]]\n[[h]]\ni = """\nj\n"""\n[k]\n`;
  const restored = await withOldChecks('Cargo.toml', product, `${product}[lints]\nworkspace = true\n`);
  expect(parseToml(restored)).toEqual(parseToml(product));
});

test.each(['package.json', 'Cargo.toml', 'pom.xml', 'build.gradle'])(
  'a broken %s is refused',
  async (path) => {
    await expect(withOldChecks(path, String(FILES[path]), '{ <')).rejects.toThrow(
      `${path} cannot be parsed: `,
    );
  },
);
