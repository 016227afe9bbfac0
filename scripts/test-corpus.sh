#!/usr/bin/env bash
# Installs the corpus's Python tools and JUnit outside the checkout, then runs its cases.
set -euo pipefail
cd "$(dirname "$0")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/qgate-test-corpus"

packages=(pytest==9.2.0 ruff==0.17.8 mypy==2.5.0)
environment="$cache/$(IFS=-; echo "${packages[*]//==/-}")"
if [ ! -x "$environment/bin/pytest" ]; then
  python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check "${packages[@]}"
fi

jars=()
for artifact in junit:junit:4.13.2 org.hamcrest:hamcrest-core:1.3 org.junit.platform:junit-platform-console-standalone:1.10.2; do
  IFS=: read -r _ name version <<<"$artifact"
  jars+=("$cache/$name-$version.jar")
  [ -f "$cache/$name-$version.jar" ] ||
    mvn -q -B org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy -Dartifact="$artifact" -DoutputDirectory="$cache"
done

JUNIT_CLASSPATH="$(IFS=:; echo "${jars[*]}")" PATH="$environment/bin:$PATH" exec node eval/main.mjs corpus "$@"
