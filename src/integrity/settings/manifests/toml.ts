import { parseToml, writeToml } from '../formats/toml.ts';
import { type CheckKeys, restoreValues } from './restore-values.ts';

const PYPROJECT: CheckKeys = {
  scripts: /^tool\.(?:(?:poe|taskipy|pixi)\.tasks|(?:pdm|rye|hatch\.envs\.[^.]+)\.scripts)$/,
  settings:
    /^tool\.(?:pytest\w*|coverage|tox|mypy|(?:based)?pyright|ty|pyrefly|ruff|flake8|pylint|black|isort|bandit|pydocstyle|vulture|codespell|importlinter|deptry)$|\.pytest11$/,
};

const CARGO: CheckKeys = {
  settings:
    /^(?:test|(?:workspace\.)?lints|workspace\.default-members|package\.autotests|(?:lib|bin|example)\.(?:test|doctest|harness)|profile\.test|profile\.dev\.(?:debug-assertions|overflow-checks))$/,
};

export const restorePyproject = restoreToml(PYPROJECT);
export const restoreCargo = restoreToml(CARGO);

function restoreToml(keys: CheckKeys) {
  return (before: string, after: string): string | undefined => {
    const restored = restoreValues(parseToml(before), parseToml(after), keys);
    return restored === undefined ? undefined : writeToml(restored);
  };
}
