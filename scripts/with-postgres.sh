#!/usr/bin/env bash
# Runs a command with POSTGRES_URL naming a throw-away PostgreSQL server, which listens on a socket of its own.
set -euo pipefail

bin=$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | sort -V | tail -n 1 || true)
[ -n "$bin" ] || bin=$(dirname "$(command -v initdb || echo /)")
[ -x "$bin/initdb" ] || { echo 'PostgreSQL is not installed. On Debian: apt-get install postgresql' >&2; exit 2; }

folder=$(mktemp -d /tmp/qgate-postgres-XXXXXX)
# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}
[ "$(id -u)" != 0 ] || chown postgres "$folder"
trap 'as_owner "$bin/pg_ctl" -s -D "$folder/data" -m immediate stop || true; rm -rf "$folder"' EXIT

as_owner "$bin/initdb" -D "$folder/data" -U qgate -A trust -E UTF8 --no-sync >/dev/null
as_owner "$bin/pg_ctl" -s -w -D "$folder/data" -l "$folder/log" -o "-k $folder -c listen_addresses= -c max_connections=200" start
POSTGRES_URL="postgres://qgate@localhost/postgres?host=$folder" "$@"
