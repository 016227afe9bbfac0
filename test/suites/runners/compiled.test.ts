// The real cargo and Maven, set up by `qgate init`. Each project has an old failure in the first of two modules.
import { userInfo } from 'node:os';
import { expect, test } from 'vitest';
import { qgate } from '../../support/cli.ts';
import type { Files } from '../../support/folder.ts';
import { createRepository } from '../../support/repository.ts';

const TIMEOUT = { timeout: 600_000 };
const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${userInfo().homedir}/.rustup` };

/** Gives a function that lets an agent run a script, and returns the check of the tests. */
async function initialised(files: Files) {
  const repository = createRepository({ '.gitignore': 'target\nCargo.lock\n', ...files });
  const options = { cwd: repository.path, env };
  expect(await qgate(['init'], options)).toMatchObject({ status: 0 });
  repository.sh('git add -A && git commit -qm Gates');
  return async (script: string) => {
    const { status, json } = await qgate(['run', '--json', '--', 'sh', '-c', script], options);
    return { exit: status, ...json().checks.find(({ name }) => name === 'test') };
  };
}

test(
  'cargo: excuses the old failure, and names a new one in a doctest of the next crate',
  TIMEOUT,
  async () => {
    const manifest = (name: string) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
    const run = await initialised({
      'Cargo.toml': '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
      'a/Cargo.toml': manifest('a'),
      'a/src/lib.rs': '#[test]\nfn old() {\n    panic!("old");\n}\n',
      'b/Cargo.toml': manifest('b'),
      'b/src/lib.rs':
        '/// ```\n/// assert_eq!(b::one(), 1);\n/// ```\npub fn one() -> u8 {\n    return 1;\n}\n',
    });
    expect(await run("sed -i 's/return 1/return 2/' b/src/lib.rs")).toMatchObject({
      exit: 1,
      reason: 'has 1 new failing test, with 1 known failure excused',
      output: expect.stringMatching(/^b\/src\/lib.rs:1: doctest > one: assertion.*left: 2/s),
    });
    expect(await run("sed -i '1i /// One.' b/src/lib.rs")).toMatchObject({ exit: 0, excusedTests: ['old'] });
  },
);

test(
  'Maven: excuses the old failure across a renamed class, and names a compile error',
  TIMEOUT,
  async () => {
    const coordinates = (name: string) =>
      `<groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>`;
    const pom = (body: string) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
    const parent = `<parent>${coordinates('all')}</parent>`;
    const testClass = (name: string, method: string, expected: number) =>
      `public class ${name} {\n  @org.junit.Test public void ${method}() { org.junit.Assert.assertEquals(${expected}, Core.one()); }\n}\n`;
    const run = await initialised({
      'pom.xml': pom(`${coordinates('all')}<packaging>pom</packaging>
      <modules><module>core</module><module>app</module></modules>
      <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
      <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>`),
      'core/pom.xml': pom(`${parent}<artifactId>core</artifactId>`),
      'core/src/main/java/Core.java': 'public class Core { public static int one() { return 1; } }\n',
      'core/src/test/java/CoreTest.java': testClass('CoreTest', 'old', 2),
      'app/pom.xml': pom(
        `${parent}<artifactId>app</artifactId><dependencies><dependency>${coordinates('core')}</dependency></dependencies>`,
      ),
      'app/src/test/java/AppTest.java': testClass('AppTest', 'isOne', 1),
    });
    const rename =
      'cd app/src/test/java && sed s/AppTest/ShopTest/ AppTest.java > ShopTest.java && rm AppTest.java';
    expect(await run(rename)).toMatchObject({ exit: 0, excusedTests: ['old'] });
    expect(await run("sed -i 's/return 1/return nope/' core/src/main/java/Core.java")).toMatchObject({
      exit: 1,
      output: expect.stringMatching(/^core\/src\/main\/java\/Core.java:1: build: cannot find symbol.*nope/s),
    });
  },
);
