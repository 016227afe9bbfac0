import { parseJson } from '../formats/json.ts';
import { type CheckKeys, restoreValues } from './restore-values.ts';

const PACKAGE: CheckKeys = {
  scripts: /^(?:scripts|wireit|tasks)$/,
  aliases: /^imports\.#/,
  settings:
    /^(?:jest(?:-junit)?|mocha|ava|tap|nyc|c8|tsd|eslintConfig|eslintIgnore|xo|standard|stylelint|prettier|babel|typeCoverage|config|_moduleAliases|test|lint|fmt|compilerOptions|exclude)$|^(?:imports|exports)(?:\..*)?\.(?:test|jest|vitest)$/,
};

const COMPOSER: CheckKeys = { scripts: /^scripts$/, settings: /^autoload-dev$/ };

export const restorePackage = restoreJson(PACKAGE);
export const restoreComposer = restoreJson(COMPOSER);

function restoreJson(keys: CheckKeys) {
  return (before: string, after: string): string | undefined => {
    const restored = restoreValues(parseJson(before), parseJson(after), keys);
    return restored === undefined ? undefined : `${JSON.stringify(restored, null, 2)}\n`;
  };
}
