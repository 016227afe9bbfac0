#!/usr/bin/env bash
# Installs pytest, Jest, Mocha and Bun outside the checkout, then runs the tests that need real test runners.
set -euo pipefail
cd "$(dirname "$0")/.."

version=9.2.0
reruns=16.7
environment="${XDG_CACHE_HOME:-$HOME/.cache}/qgate-test-runners/pytest-$version-$reruns"
if [ ! -x "$environment/bin/pytest" ]; then
  python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check "pytest==$version" "pytest-rerunfailures==$reruns"
fi

packages=(jest@30.5.2 mocha@12.0.3 bun@1.5.0)
javascript="$(dirname "$environment")/$(IFS=+; echo "${packages[*]}")"
[ -x "$javascript/node_modules/.bin/bun" ] || npm install --prefix "$javascript" --silent --no-audit --no-fund "${packages[@]}"

PATH="$environment/bin:$javascript/node_modules/.bin:$PATH" exec node_modules/.bin/vitest run --project runners "$@"
