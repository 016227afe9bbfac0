import type { Rules } from './setting-rule.ts';

/** The plugins of Maven and Gradle that check code or its coverage. */
export const JVM_TOOL =
  'jacoco|kover|pitest|checkstyle|spotbugs|findbugs|pmd|codenarc|detekt|ktlint|spotless';

/** Makes the patterns of the settings that stand in one place. */
function under(place: string, flags?: string): (rest: RegExp) => RegExp {
  return ({ source }) => new RegExp(`${place}(?:${source})$`, flags);
}

/** A profile that a build has to ask for may skip what it likes. */
const EVERY_BUILD = '^pom\\.xml:(?!.*optionalProfile)(?:.*\\.)?';
const property = under(`${EVERY_BUILD}properties\\.`);
const testPlugin = under(`${EVERY_BUILD}maven_(?:surefire|failsafe)_plugin\\.(?:.*\\.)?`);
const checkPlugin = under(`${EVERY_BUILD}\\w*(?:surefire|failsafe|${JVM_TOOL})\\w*\\.(?:.*\\.)?`);
const pluginInAnyProfile = under(`^pom\\.xml:.*(?:failsafe|${JVM_TOOL})\\w*\\.`);
const compiler = under(`${EVERY_BUILD}maven_compiler_plugin\\.(?:.*\\.)?`);

export const MAVEN: Rules = {
  floor: [pluginInAnyProfile(/.*\.(?:minimum|minValue|(?:mutation|coverage)Threshold)/)],
  ceiling: [
    checkPlugin(/maximum|maxAllowedViolations|maxIssues|rerunFailingTestsCount/),
    property(/(?<name>\w+\.(?:maxAllowedViolations|rerunFailingTestsCount))/),
  ],
  strict: [
    checkPlugin(/failOn(?:Violation|Error)|failsOnError|haltOnFailure|failIfNoTests|enableAssertions/),
    compiler(/failOn(?:Warning|Error)/),
    property(
      /(?<name>[\w.]+\.(?:failOn(?:Violation|Error|Warning)|haltOnFailure)|failIfNoTests|enableAssertions)/,
    ),
  ],
  lenient: [
    property(/(?<name>skip(?:Tests|ITs)|maven\.test\.(?:skip(?:\.exec)?|failure\.ignore))/),
    property(new RegExp(`(?<name>(?:${JVM_TOOL}|cpd|spotless\\.check)\\.skip)`)),
    checkPlugin(/skip(?:Tests|ITs|Exec)?|testFailureIgnore/),
    compiler(/skip/),
  ],
  excludes: [
    property(/(?<name>excludedGroups|(?:surefire|failsafe|jacoco|checkstyle)\.excludes(?:File)?)/),
    checkPlugin(
      /configuration\.(?:.*\.)?(?:excludes?|excludedGroups|exclude(?:sFile|FilterFile|Root)|suppressionsLocation)/,
    ),
    compiler(/testExcludes\.\w+/),
  ],
  includes: [
    { key: pluginInAnyProfile(/artifactId/), name: 'plugins' },
    { key: pluginInAnyProfile(/.*\.goal/), value: /check|verify|test/ },
    { key: compiler(/compilerArg.*/), value: /^-Werror$/, name: 'compilerArgs' },
  ],
  filters: [
    property(/(?<name>test|it\.test|groups|(?:surefire|failsafe)\.includes(?:File)?)/),
    testPlugin(/configuration\.(?:test|groups|includes(?:\.include)?|includesFile)/),
    /^pom\.xml:build\.testSourceDirectory$/,
  ],
  level: [checkPlugin(/phase|violationSeverity/)],
};

const GRADLE_FILE = '\\.gradle(?:\\.kts)?:(?:.*\\.)?';
const gradle = under(GRADLE_FILE);
/** A task that the script makes itself may well run only some of the tests. */
const testTask = under(`${GRADLE_FILE}(?<!(?:register|create|task)\\..*)(?:test|Test|testTask)\\.(?:.*\\.)?`);
const checkTask = under(
  `${GRADLE_FILE}(?:test|check|compileTest\\w+|[a-z]*Test|(?:${JVM_TOOL})\\w*)\\.`,
  'i',
);
const toolBlock = under(`${GRADLE_FILE}(?:${JVM_TOOL})\\w*\\.(?:.*\\.)?`, 'i');

export const GRADLE: Rules = {
  floor: [toolBlock(/minimum|minValue|minBound|(?:mutation|coverage)Threshold/)],
  ceiling: [toolBlock(/maximum|max(?:Errors|Warnings|Failures|Issues)/)],
  strict: [
    checkTask(/(?:is|set)?enabled/),
    gradle(
      /(?:allW|w)arningsAsErrors|abortOnError|(?:isF|f)ailOn(?:Violation|NoMatchingTests|NoDiscoveredTests)/,
    ),
    gradle(/useJUnitPlatform|enforceCheck/),
    /^gradle\.properties:.*[wW]arningsAsErrors$/,
  ],
  lenient: [
    gradle(/(?:i|isI|setI)gnoreFailures/),
    checkTask(/onlyIf|dryRun/),
    /^gradle\.properties:(?<name>.*(?:(?:skip|disable)[._]?\w*tests?|tests?\.skip|ignore[._]?(?:test[._]?)?failures))$/i,
  ],
  excludes: [
    testTask(/(?:e|setE)xclude(?:s|Tags|Categories|Groups|Engines|Test|TestsMatching|Patterns)?/),
    toolBlock(/exclude|excludeFilter|baseline|excludes\.(?:classes|packages)/),
    { key: toolBlock(/excludes/), value: /^[^{]*$/ },
    { key: gradle(/(?:e|setE)xcludedTaskNames/), value: new RegExp(`test|check|lint|${JVM_TOOL}`, 'i') },
  ],
  includes: [
    {
      key: gradle(/plugins\.\w+|plugins\.alias\..*|apply\.plugin/),
      value: new RegExp(`^[^{]*(?:${JVM_TOOL})`),
      name: 'plugins',
    },
    {
      key: gradle(/(?:check|test|build)\.(?:dependsOn|finalizedBy)\b.*/),
      value: /Test\b|Verif|Check|detekt/,
      name: 'dependsOn',
    },
    { key: gradle(/(?:c|freeC)ompilerArgs/), value: /^-Werror$/, name: 'compilerArgs' },
  ],
  filters: [testTask(/(?:i|setI)nclude(?:s|Tags|Categories|Groups|Test|TestsMatching|Patterns)?/)],
};

/** The files of their own in which JUnit, detekt, Checkstyle and SpotBugs are set up. */
export const JVM_LINTERS: Rules = {
  ceiling: [/^detekt.*\b(?<name>\w+\.threshold|maxIssues)$/],
  strict: [/^detekt.*\b(?<name>\w+\.active|warningsAsErrors)$/],
  lenient: [/^junit-platform\.properties:.*(?<name>dryRun\.enabled)$/],
  excludes: [
    /^detekt.*\b(?<name>\w+\.excludes|CurrentIssues\.ID)$/,
    /\.xml:(?:suppress\.(?:files|checks)|Match\.(?:\w+\.)+(?:name|pattern|code))$/,
  ],
  includes: [/\.xml:(?:module\.)*(?<name>module\.name)$/],
  level: [/\.xml:(?:module\.)*(?<name>severity\.value)$/],
};

const msbuild = under('(?:proj|\\.props|\\.targets):(?:.*\\.)?PropertyGroup\\.');

export const DOTNET: Rules = {
  floor: [msbuild(/Threshold/)],
  strict: [
    msbuild(
      /\w*TreatWarningsAsErrors|EnforceCodeStyleInBuild|RunAnalyzers(?:DuringBuild)?|EnableNETAnalyzers/,
    ),
    msbuild(/Nullable|CollectCoverage/),
    /(?:Test|Spec|^Directory\.Build).*:PropertyGroup\.IsTestProject$|\.runsettings:.*\.TreatNoTestsAsError$/,
  ],
  excludes: [
    msbuild(/NoWarn|WarningsNotAsErrors|Exclude(?:ByFile)?/),
    /(?:Test|Spec).*proj:ItemGroup\.(?<name>Compile\.(?:Remove|Exclude))$/,
    /\.runsettings:.*\.(?<name>Exclude(?:ByFile|\.\w+)?)$/,
  ],
  includes: [msbuild(/WarningsAsErrors/)],
  filters: [
    msbuild(/VSTestTestCaseFilter/),
    /\.runsettings:(?:RunConfiguration\.TestCaseFilter|NUnit\.Where)$/,
  ],
  level: [/config:.*\b(?<name>dotnet_(?:analyzer_)?diagnostic\.(?:.*\.)?severity)$/],
};

/** A task of another name may well run only some of the tests. */
const rakeTask = under('^Rakefile:.*(?:Rake|Test)Task\\.(?:(?:spec|test|rubocop)\\.)?\\w+\\.');
const rubocop = under('^\\.rubocop.*:');

export const RUBY: Rules = {
  floor: [/\b(?<name>minimum_coverage(?:_by_file)?(?:\.\w+)?)$/],
  ceiling: [rubocop(/(?<name>.*\.Max)/), /\b(?<name>maximum_coverage_drop(?:\.\w+)?)$/],
  strict: [rubocop(/(?<name>.*\.Enabled)/), rakeTask(/fail_on_error/)],
  lenient: [rubocop(/AllCops\.DisabledByDefault/)],
  excludes: [
    rubocop(/(?<name>.*\.Exclude)/),
    { key: /SimpleCov.*\.add_filter$/, value: /^(?!\W*(?:spec|test|config|db)\W*$)/ },
    /RSpec\.\w+\.filter_run_excluding(?:\.\w+)?$/,
    rakeTask(/exclude_pattern|\w+\.exclude/),
    {
      key: rakeTask(/rspec_opts|options/),
      value: /(?<!\S)(?:-[ten]|--(?:tag|example|exclude|name|pattern|dry-run))\b/,
    },
  ],
  includes: [
    { key: /^Rakefile:task(?:\.\w+)?$/, value: /^(?:spec|test|rubocop|standard|cucumber)$/, name: 'task' },
  ],
  filters: [rakeTask(/pattern|test_files/)],
};

const phpunit = under('^phpunit.*:');
const phpstan = under('^phpstan.*:');
const psalm = under('^psalm.*:');

export const PHP: Rules = {
  floor: [phpstan(/parameters\.(?<name>level)/)],
  ceiling: [psalm(/errorLevel/), phpstan(/parameters\.ignoreErrors\.count/)],
  strict: [phpunit(/failOn\w+|beStrictAbout\w+/)],
  excludes: [
    { key: phpunit(/(?:.*\.)?exclude(?:\.(?:directory|file|group))?/), name: 'exclude' },
    { key: phpstan(/parameters\.excludePaths(?:\.\w+)?/), name: 'excludePaths' },
    {
      key: phpstan(/parameters\.ignoreErrors(?:\.(?:messages?|rawMessage|identifiers?))?/),
      name: 'ignoreErrors',
    },
    { key: phpstan(/includes/), value: /baseline/ },
    { key: psalm(/projectFiles\.ignoreFiles\.\w+\.name/), name: 'ignoreFiles' },
    psalm(/errorBaseline/),
  ],
  includes: [
    { key: phpunit(/testsuites\.testsuite\.(?:directory|file)/), name: 'testsuite' },
    phpstan(/parameters\.paths/),
    { key: psalm(/projectFiles\.\w+\.name/), name: 'projectFiles' },
  ],
  filters: [phpunit(/groups\.include\.group|defaultTestSuite|testsuites\.testsuite\.directory\.suffix/)],
  level: [psalm(/issueHandlers\.(?<name>\w+\.errorLevel(?:\.type)?)/)],
};
