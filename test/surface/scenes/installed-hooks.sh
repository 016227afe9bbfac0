# Leaves the hooks of every host: in the settings of one repository, and in those of the user for another.

HOSTS='claude codex gemini cursor'
[ "$VERSION" = 0.1.0 ] || HOSTS="$HOSTS copilot qwen"

repository own-hooks "$LINT"
mkdir .claude
echo '{ "model":"opus" }' > .claude/settings.json
for host in $HOSTS; do qgate init --host $host; done

repository global-hooks "$LINT"
mkdir "$HOME/.hermes"
for host in $HOSTS hermes; do qgate init --host $host --global; done
