#!/bin/sh
# Usage: nightly.sh REPOSITORY COMMAND...
# Runs an agent under qgate. It prints only when the change was not committed, which is when cron sends mail.
cd "$1" || exit 2
shift

status=0
report=$({ qgate recover && qgate run --timeout 2h -m 'Nightly upkeep' -- "$@"; } 2>&1) || status=$?
[ "$status" = 0 ] || printf '%s\n' "$report"
exit "$status"
