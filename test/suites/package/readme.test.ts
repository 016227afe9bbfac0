import { expect, test } from 'vitest';
import { PACKAGE } from '../../support/consumer.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { commandsIn, examples } from '../../support/manual/pages.ts';
import { createRepository } from '../../support/repository.ts';
import { createShell, INSTALL_TIMEOUT_MS } from './npm.ts';

test("the README's two commands install qgate and set a project up", { timeout: INSTALL_TIMEOUT_MS }, () => {
  const [install, init] = commandsIn(examples('README.md', 'sh', 'npm install -g')[0]);
  const [prefix, checkout] = [temporaryFolder(), temporaryFolder()];
  const { run } = createShell(prefix);
  run(
    'git -C "$FROM" ls-files -z --cached --others --exclude-standard | tar -C "$FROM" --null -T - -cf - | tar -xf -',
    checkout,
    { FROM: PACKAGE },
  );
  run(install, checkout);

  const project = createRepository({ 'package.json': '{ "scripts": { "test": "node check.js" } }' });
  expect(run('command -v qgate', project.path)).toBe(`${prefix}/bin/qgate`);
  run(init, project.path);
  expect(project.read('qgate.yaml')).toMatch(/^ +test: .*npm (run )?test/m);
  expect(JSON.parse(project.read('.claude/settings.json')).hooks).toHaveProperty('Stop');
});
