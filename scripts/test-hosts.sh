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
install_from_npm copilot @github/copilot 1.0.102
install_from_npm opencode opencode-ai 1.19.5
install_from_npm qwen @qwen-code/qwen-code 0.24.4
install_from_pypi aider aider-chat 0.86.2

# Copilot unpacks itself at its first start, so the tests share one cache.
[ -d "$cache/copilot-cache" ] || env -i PATH="$PATH" HOME="$cache" XDG_CACHE_HOME="$cache/copilot-cache" \
  unshare --net --map-root-user "$HOSTS_BIN/copilot" --help >/dev/null

# Qwen Code needs Node 22.
node22="$(dirname "$cache")/qgate-test-node/22"
[ -x "$node22/bin/node" ] || micromamba create -q -y -p "$node22" -c conda-forge nodejs=22
qwen="$(readlink "$HOSTS_BIN/qwen")"
rm "$HOSTS_BIN/qwen"
printf '#!/bin/bash\nNODE_COMPILE_CACHE=%q exec %q %q "$@"\n' "$cache/qwen-cache" "$node22/bin/node" "$qwen" >"$HOSTS_BIN/qwen"
chmod +x "$HOSTS_BIN/qwen"

exec unshare --net --map-root-user \
  sh -c 'ip link set lo up && exec node_modules/.bin/vitest run --project hosts "$@"' sh "$@"
