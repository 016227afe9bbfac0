import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { findProgram } from '../../src/gates/detect/detection.ts';
import { initProject } from '../../src/workflows/setup/init.ts';
import { type Files, temporaryFolder } from '../support/folder.ts';

const GIT = `${findProgram('git')}/git`;
const JAVA_TEST = { 'core/src/test/java/a/b/ATest.java': '' };
const MAVEN = { 'pom.xml': '', 'core/pom.xml': '', ...JAVA_TEST };
const GRADLE = { 'settings.gradle': "include ':core'", ...JAVA_TEST };
const WRAPPER = { gradlew: '#!/bin/sh', 'gradle/wrapper/gradle-wrapper.jar': '' };
const maven = (program: string) => ({
  cmd: `${program} -B test -Dmaven.test.failure.ignore=true`,
  report: '**/target/surefire-reports/TEST-*.xml',
});
const gradle = (program: string, flag = '') => ({
  cmd: `${program} cleanTest test${flag} --continue`,
  report: '**/build/test-results/*/TEST-*.xml',
});

afterEach(() => vi.unstubAllEnvs());

test.each<[string, Files, string, unknown]>([
  ['Maven', MAVEN, 'mvn', maven('mvn')],
  [
    'its wrapper',
    { ...MAVEN, mvnw: '', '.mvn/wrapper/maven-wrapper.properties': '' },
    'java',
    maven('sh mvnw'),
  ],
  ['Maven without tests', { 'pom.xml': '' }, 'mvn', 'mvn -B test'],
  ['Maven without reports', { ...MAVEN, 'pom.xml': '<disableXmlReport>true<' }, 'mvn', 'mvn -B test'],
  ['Gradle', { ...GRADLE, gradlew: '' }, 'gradle', gradle('gradle')],
  [
    'failFast',
    { ...GRADLE, 'build.gradle': 'failFast = true' },
    'gradle',
    gradle('gradle', ' --no-fail-fast'),
  ],
  ['both', { ...MAVEN, ...GRADLE, ...WRAPPER }, 'mvn java', maven('mvn')],
  ['both, and no Maven installed', { ...MAVEN, ...GRADLE, ...WRAPPER }, 'java', gradle('sh gradlew')],
  [
    'a crate without tests',
    { 'Cargo.toml': '', 'src/lib.rs': '/// ```text\n/// ```' },
    'cargo',
    'cargo test',
  ],
  [
    'dotnet',
    { 'My App.sln': '', 'App.csproj': '', 'Tests/Tests.csproj': 'Microsoft.NET.Test.Sdk' },
    'dotnet',
    `dotnet test './My App.sln' --logger trx --results-directory "$QGATE_REPORT"`,
  ],
  [
    'RSpec',
    { Gemfile: '', 'spec/a_spec.rb': '' },
    'bundle',
    'bundle exec rspec --no-fail-fast --format progress --format json --out "$QGATE_REPORT"',
  ],
  [
    'PHPUnit',
    { 'composer.json': '"phpunit/phpunit"', 'phpunit.xml.dist': '' },
    'php',
    'vendor/bin/phpunit --do-not-cache-result --log-junit "$QGATE_REPORT"',
  ],
  [
    'PHPUnit that stops',
    { 'phpunit.xml': 'stopOnFailure="true"' },
    'phpunit',
    'phpunit --do-not-cache-result',
  ],
])('init writes the test gate for %s', (_, files, programs, gate) => {
  const bin = temporaryFolder(Object.fromEntries(programs.split(' ').map((name) => [name, ''])));
  symlinkSync(GIT, join(bin, 'git'));
  vi.stubEnv('PATH', bin);
  const { path } = initProject(temporaryFolder(files));
  expect(parse(readFileSync(path, 'utf8')).gates).toEqual({ test: gate });
});
