#!/usr/bin/env bash
# Puts llama-server and a small model in the user's cache, once. Exits 3 if the model cannot be downloaded.
set -euo pipefail
cache="${QGATE_TEST_MODEL_DIR:-$HOME/.cache/qgate-test-model}"
mkdir -p "$cache"

if [ ! -e "$cache/tools/installed" ]; then
  rm -rf "$cache/tools"
  micromamba create -y -q -p "$cache/tools" -c conda-forge 'llama.cpp=*=cpu*' python=3.12 pip
  "$cache/tools/bin/python" -m pip install -q --root-user-action ignore gguf safetensors huggingface_hub
  touch "$cache/tools/installed"
fi

if [ ! -e "$cache/model.gguf" ]; then
  "$cache/tools/bin/python" "$(dirname "$0")/make-gguf.py" "$cache/model.partial"
  mv "$cache/model.partial" "$cache/model.gguf"
fi
