#!/usr/bin/env bash
# Installs the real agent programs, then runs their tests with no network but loopback.
set -euo pipefail
cd "$(dirname "$0")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/qgate-test-hosts"
export HOSTS_BIN="$cache/bin"
mkdir -p "$HOSTS_BIN"

install_from_npm() {
  local program="$1" package="$2" version="$3"
  local folder="$cache/${package#*/}-$version"
  if [ ! -e "$folder/installed" ]; then
    npm install --prefix "$folder" --no-audit --no-fund --loglevel error "$package@$version"
    touch "$folder/installed"
  fi
  ln -sf "$folder/node_modules/.bin/$program" "$HOSTS_BIN/$program"
}

install_from_pypi() {
  local program="$1" package="$2" version="$3"
  local folder="$cache/$package-$version"
  if [ ! -e "$folder/installed" ]; then
    python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$package==$version"
    touch "$folder/installed"
  fi
  ln -sf "$folder/bin/$program" "$HOSTS_BIN/$program"
}

install_from_pypi hermes hermes-agent 0.19.0
install_from_npm claude @anthropic-ai/claude-code 2.1.358
install_from_npm codex @openai/codex 0.177.3
install_from_npm gemini @google/gemini-cli 0.72.0

exec unshare --net --map-root-user \
  sh -c 'ip link set lo up && exec node_modules/.bin/vitest run --project hosts "$@"' sh "$@"
