import { expect, test } from 'vitest';
import { editing, found } from './weakenings.ts';

const plugin = (name: string, settings: string) =>
  `<plugin><artifactId>${name}</artifactId><configuration>${settings}</configuration></plugin>`;
const surefire = (settings: string) => `<plugins>${plugin('maven-surefire-plugin', settings)}`;
const profile = (activation: string) =>
  `<profiles><profile>${activation}<properties><skipTests>true</skipTests></properties></profile></profiles><build>`;
const CHECKSTYLE = plugin('maven-checkstyle-plugin', '<failsOnError>true</failsOnError>');

const FILES: Record<string, string> = {
  'pom.xml': `<project>
<properties><floor>0.9</floor><junit.version>5.1</junit.version></properties>
<build><plugins>
${plugin('jacoco-maven-plugin', `<limit><minimum>\${floor}</minimum></limit>`)}
${CHECKSTYLE}
${plugin('maven-compiler-plugin', '<compilerArgs><arg>-Werror</arg><arg>-g</arg></compilerArgs>')}
</plugins></build></project>`,
  'build.gradle': `plugins { id 'java'; id 'pmd' }
dependencies { implementation('a:a:1') }
test {
  useJUnitPlatform()
}
jacocoTestCoverageVerification { violationRules { rule { limit { minimum = 0.8 } } } }
compileJava.options.compilerArgs += ['-g', '-Werror']
`,
  'build.gradle.kts': `plugins { id("io.gitlab.arturbosch.detekt") version "1.2" }
tasks.withType<Test> {
  useJUnitPlatform()
}
kotlin { compilerOptions { allWarningsAsErrors.set(true) } }
`,
  'gradle.properties': 'version=1\n',
  'detekt.yml': 'style:\n  MagicNumber:\n    active: true\n',
  'checkstyle.xml': '<module name="Checker">\n<module name="LineLength"/></module>',
  'A.Tests.csproj':
    '<Project><PropertyGroup>\n<TreatWarningsAsErrors>true</TreatWarningsAsErrors><NoWarn>CS1</NoWarn>\n</PropertyGroup><ItemGroup></ItemGroup></Project>',
  'Directory.Build.props': '<Project><PropertyGroup></PropertyGroup></Project>',
  'ci.runsettings': '<RunSettings><RunConfiguration></RunConfiguration></RunSettings>',
  '.editorconfig': '[*.cs]\nindent_size = 4\ndotnet_diagnostic.CA1000.severity = error\n',
  '.rubocop.yml': 'Metrics/AbcSize:\n  Max: 20\n',
  Rakefile:
    'RSpec::Core::RakeTask.new(:spec) do |t|\n  t.verbose = true\nend\ntask default: %i[spec rubocop]\n',
  'spec/spec_helper.rb': 'SimpleCov.start do\n  minimum_coverage line: 90\nend\n',
  'phpunit.xml.dist':
    '<phpunit failOnRisky="true"><testsuites><testsuite>\n<directory>tests</directory></testsuite></testsuites></phpunit>',
  'phpstan.neon': 'parameters:\n\tlevel: max\n\tpaths:\n\t\t- src\n',
  'psalm.xml': '<psalm errorLevel="2"></psalm>',
};
const edit = (file: string, from: string, to: string) => editing(file, String(FILES[file]))(from, to);
const PLATFORM = 'useJUnitPlatform()';

test.each([
  ['pom.xml', '<floor>', '<skipTests>true</skipTests><floor>', 2, '"skipTests" was turned on'],
  [
    'pom.xml',
    '<floor>',
    '<maven.test.skip>true</maven.test.skip><floor>',
    2,
    '"maven.test.skip" was turned on',
  ],
  ['pom.xml', '<floor>', '<jacoco.skip>true</jacoco.skip><floor>', 2, '"jacoco.skip" was turned on'],
  ['pom.xml', '<build>', profile('<activation><jdk>[1,)</jdk></activation>'), 3, '"skipTests" was turned on'],
  [
    'pom.xml',
    '<plugins>',
    surefire('<testFailureIgnore>true</testFailureIgnore>'),
    3,
    '"testFailureIgnore" was turned on',
  ],
  [
    'pom.xml',
    '<plugins>',
    surefire('<excludes><exclude>**/ATest*</exclude></excludes>'),
    3,
    '"exclude" now leaves out "**/ATest*"',
  ],
  [
    'pom.xml',
    '<plugins>',
    surefire('<includes><include>**/ATest*</include></includes>'),
    3,
    '"include" now covers only "**/ATest*"',
  ],
  ['pom.xml', '<plugins>', surefire('<groups>fast</groups>'), 3, '"groups" now covers only "fast"'],
  ['pom.xml', '0.9', '0.5', 4, '"minimum" was lowered from 0.9 to 0.5'],
  [
    'pom.xml',
    '<failsOnError>',
    '<failOnViolation>false</failOnViolation><failsOnError>',
    5,
    '"failOnViolation" was turned off',
  ],
  [
    'pom.xml',
    '<failsOnError>',
    '<maxAllowedViolations>9</maxAllowedViolations><failsOnError>',
    5,
    '"maxAllowedViolations" was raised from 0 to 9',
  ],
  ['pom.xml', '<arg>-Werror</arg>', '', 6, '"compilerArgs" no longer covers "-Werror"'],
  ['build.gradle', PLATFORM, `${PLATFORM}\n  ignoreFailures true`, 5, '"ignoreFailures" was turned on'],
  ['build.gradle', PLATFORM, `${PLATFORM}; onlyIf { false }`, 4, '"onlyIf" was turned on'],
  [
    'build.gradle',
    PLATFORM,
    "useJUnitPlatform { excludeTags 'a', 'b' }",
    4,
    '"excludeTags" now leaves out "a, b"',
  ],
  ['build.gradle', PLATFORM, '', 4, '"useJUnitPlatform" was removed'],
  ['build.gradle', 'test {', 'test.enabled = false\ntest {', 3, '"enabled" was turned off'],
  [
    'build.gradle',
    'test {',
    "tasks.named('test') { exclude '**/A*' }\ntest {",
    3,
    '"exclude" now leaves out "**/A*"',
  ],
  [
    'build.gradle',
    'test {',
    "gradle.startParameter.excludedTaskNames += 'test'\ntest {",
    3,
    '"excludedTaskNames" now leaves out "test"',
  ],
  ['build.gradle', '0.8', '0.1', 6, '"minimum" was lowered from 0.8 to 0.1'],
  ['build.gradle', ", '-Werror'", '', 7, '"compilerArgs" no longer covers "-Werror"'],
  ['build.gradle', "; id 'pmd'", '', 1, '"plugins" no longer covers "pmd"'],
  ['build.gradle.kts', PLATFORM, `${PLATFORM}\n  isEnabled = false`, 4, '"isEnabled" was turned off'],
  [
    'build.gradle.kts',
    PLATFORM,
    `${PLATFORM}\n  filter { includeTestsMatching("*.A") }`,
    4,
    '"includeTestsMatching" now covers only "*.A"',
  ],
  [
    'build.gradle.kts',
    'kotlin {',
    'tasks.named<Test>("test") { filter.excludeTestsMatching("A") }\nkotlin {',
    5,
    '"excludeTestsMatching" now leaves out "A"',
  ],
  [
    'build.gradle.kts',
    'kotlin {',
    'detekt { ignoreFailures = true }\nkotlin {',
    5,
    '"ignoreFailures" was turned on',
  ],
  ['build.gradle.kts', 'set(true)', 'set(false)', 5, '"allWarningsAsErrors" was turned off'],
  ['gradle.properties', '1\n', '1\nskipTests=true', 2, '"skipTests" was turned on'],
  ['detekt.yml', 'true', 'false', 3, '"MagicNumber.active" was turned off'],
  ['checkstyle.xml', '<module name="LineLength"/>', '', 2, '"module.name" no longer covers "LineLength"'],
  ['A.Tests.csproj', 'true', 'false', 2, '"TreatWarningsAsErrors" was turned off'],
  ['A.Tests.csproj', 'CS1', '$(NoWarn);CS1;CS2', 2, '"NoWarn" now leaves out "CS2"'],
  [
    'A.Tests.csproj',
    '<ItemGroup>',
    '<ItemGroup><Compile Remove="B.cs" />',
    3,
    '"Compile.Remove" now leaves out "B.cs"',
  ],
  [
    'A.Tests.csproj',
    '<NoWarn>',
    '<IsTestProject>false</IsTestProject><NoWarn>',
    2,
    '"IsTestProject" was turned off',
  ],
  [
    'Directory.Build.props',
    '</Prop',
    '<RunAnalyzers>false</RunAnalyzers></Prop',
    1,
    '"RunAnalyzers" was turned off',
  ],
  [
    'ci.runsettings',
    '</RunC',
    '<TestCaseFilter>Name!=A</TestCaseFilter></RunC',
    1,
    '"TestCaseFilter" now covers only "Name!=A"',
  ],
  ['.editorconfig', 'error', 'none', 3, '"dotnet_diagnostic.CA1000.severity" was turned down to "none"'],
  ['.rubocop.yml', '20', '50', 2, '"Metrics/AbcSize.Max" was raised from 20 to 50'],
  ['.rubocop.yml', 'Max: 20', 'Enabled: false', 2, '"Metrics/AbcSize.Enabled" was turned off'],
  [
    'Rakefile',
    'verbose = true',
    "pattern = 'spec/a_spec.rb'",
    2,
    '"pattern" now covers only "spec/a_spec.rb"',
  ],
  ['Rakefile', 'verbose = true', 'fail_on_error = false', 2, '"fail_on_error" was turned off'],
  ['Rakefile', ' rubocop', '', 4, '"task" no longer covers "rubocop"'],
  ['spec/spec_helper.rb', '90', '50', 2, '"minimum_coverage.line" was lowered from 90 to 50'],
  ['spec/spec_helper.rb', '90', "90\n  add_filter 'lib/a.rb'", 3, '"add_filter" now leaves out "lib/a.rb"'],
  [
    'phpunit.xml.dist',
    '</directory>',
    '</directory><exclude>tests/A.php</exclude>',
    2,
    '"exclude" now leaves out "tests/A.php"',
  ],
  ['phpunit.xml.dist', '>tests<', '>tests/Unit<', 2, '"testsuite" now covers only "tests/Unit"'],
  ['phpunit.xml.dist', 'true', 'false', 1, '"failOnRisky" was turned off'],
  ['phpstan.neon', 'max', '5', 2, '"level" was lowered from 10 to 5'],
  [
    'phpstan.neon',
    '\tpaths',
    "\tignoreErrors:\n\t\t- '#a#'\n\tpaths",
    4,
    '"ignoreErrors" now leaves out "#a#"',
  ],
  ['psalm.xml', '2', '7', 1, '"errorLevel" was raised from 2 to 7'],
])('%s: %j as %j', async (file, from, to, line, complaint) => {
  expect(await edit(file, from, to)).toEqual([`${line}: The setting ${complaint}.`]);
});

test.each([
  ['pom.xml', '5.1', '5.2'],
  ['pom.xml', '<limit>', '\n  <!-- <skip>true</skip> -->\n  <limit>'],
  ['pom.xml', '<build>', profile('<id>quick</id>')],
  ['pom.xml', '<plugins>', surefire(`<skipTests>\${quick}</skipTests><failIfNoTests>false</failIfNoTests>`)],
  [
    'pom.xml',
    '<plugins>',
    surefire('<includes><include>**/*Test.java</include><include>a/B</include></includes>'),
  ],
  ['pom.xml', '<plugins>', `<plugins>${plugin('maven-deploy-plugin', '<skip>true</skip>')}`],
  [
    'pom.xml',
    '<plugins>',
    `<plugins>${plugin('maven-pmd-plugin', '<excludes><exclude>A</exclude></excludes>')}`,
  ],
  ['pom.xml', '<arg>-g</arg>', ''],
  ['build.gradle', "('a:a:1')", "('a:a:2') { exclude group: 'b' }"],
  ['build.gradle', 'test {', "tasks.named('test', Test) {\n  // enabled = false"],
  ['build.gradle', 'test {', "jar { enabled = false; exclude 'a' }\ntest {"],
  ['build.gradle', 'test {', "task slowTest(type: Test) { include '**/Slow*' }\ntest {"],
  ['build.gradle', "'pmd' }", "'pmd'; id 'checkstyle' }\ncheckstyle { ignoreFailures = true }"],
  ['build.gradle.kts', '1.2', '1.3'],
  ['build.gradle.kts', '.set(true)', ' = true'],
  [
    'build.gradle.kts',
    'kotlin {',
    'tasks.register<Test>("slow") { useJUnitPlatform { includeTags("a") } }\nkotlin {',
  ],
  ['A.Tests.csproj', '<ItemGroup>', '<ItemGroup><PackageReference Include="a" Version="1" />'],
  ['.editorconfig', '4', '2'],
  ['Rakefile', 'verbose = true', "pattern = 'spec/**/*_spec.rb'"],
  ['Rakefile', 'task ', "RSpec::Core::RakeTask.new(:unit) { |t| t.pattern = 'spec/unit/*' }\ntask "],
  ['spec/spec_helper.rb', '90', "95\n  add_filter '/spec/'"],
  ['phpunit.xml.dist', '</directory>', '</directory><directory>more</directory>'],
  ['psalm.xml', '2', '1'],
])('%s lets %j become %j', async (file, from, to) => {
  expect(await edit(file, from, to)).toEqual([]);
});

test("reads on past Groovy's strings and comments", async () => {
  const noise = `a project(path: ':b', c: 'd')\ne "\${f(":{")} //", ~/'{/, '''\n{'''\n/* { */ g = 4 / 2\n`;
  expect(await edit('build.gradle', 'test {', `${noise}test { enabled = false`)).toEqual([
    '7: The setting "enabled" was turned off.',
  ]);
});

test('a file that can no longer be parsed is a finding, and its repair is none', async () => {
  const [whole, broken] = [String(FILES['pom.xml']), '<project>'];
  expect(await found({ 'pom.xml': [whole, broken] })).toEqual([
    '1: "pom.xml" could not be compared: it can no longer be parsed.',
  ]);
  expect(await found({ 'pom.xml': [broken, whole] })).toEqual([]);
});

test('notices that a plugin which checks is gone', async () => {
  expect(await edit('pom.xml', CHECKSTYLE, '')).toContain(
    '5: The setting "plugins" no longer covers "maven-checkstyle-plugin".',
  );
});

test.each([
  ['.mvn/maven.config', '-B\n-DskipTests\n', '"mvn" in ".mvn/maven.config" can no longer fail'],
  ['.mvn/maven.config', '-Dtest=A', '"mvn" in ".mvn/maven.config" now runs with "-Dtest=A"'],
  ['.rspec', '--color\n--tag ~slow\n', '"rspec" in ".rspec" now runs with "--tag ~slow"'],
  ['.mvn/maven.config', '-T 4\n# -DskipTests\n', undefined],
  ['.rspec', '--require spec_helper\n', undefined],
])('a new %s with %j', async (file, text, complaint) => {
  expect(await found({ [file]: [null, text] })).toEqual(complaint ? [`1: The check ${complaint}.`] : []);
});

test("follows Composer's scripts", async () => {
  const scripts = editing('composer.json', '{"scripts":{"check":["@lint",\n"@php vendor/bin/phpunit"]}}');
  expect(await scripts('"@lint",', '')).toEqual(['1: The check "lint" in "scripts.check" was removed.']);
  expect(await scripts('phpunit', 'phpunit --filter A')).toEqual([
    '2: The check "phpunit" in "scripts.check" now runs with "--filter A".',
  ]);
});
