#!/usr/bin/env bash
# Installs pytest outside the checkout, then runs the tests that need real test runners.
set -euo pipefail
cd "$(dirname "$0")/.."

version=9.2.0
reruns=16.7
environment="${XDG_CACHE_HOME:-$HOME/.cache}/qgate-test-runners/pytest-$version-$reruns"
if [ ! -x "$environment/bin/pytest" ]; then
  python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check "pytest==$version" "pytest-rerunfailures==$reruns"
fi

PATH="$environment/bin:$PATH" exec node_modules/.bin/vitest run --project runners "$@"
