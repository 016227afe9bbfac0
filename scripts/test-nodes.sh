#!/usr/bin/env bash
# Runs `npm test` on the newer versions of Node, which it installs from conda-forge outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v micromamba >/dev/null || { echo 'Install micromamba, or run `npm test` on each Node yourself.' >&2; exit 2; }
for version in 22 24; do
  folder="${XDG_CACHE_HOME:-$HOME/.cache}/qgate-test-node/$version"
  [ -x "$folder/bin/node" ] || micromamba create -q -y -p "$folder" -c conda-forge "nodejs=$version"
  "$folder/bin/node" --version
  PATH="$folder/bin:$PATH" npm test -- "$@"
done
