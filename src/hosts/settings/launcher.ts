import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { qgateHome } from '../../config/home.ts';
import { readSource } from '../../config/read-source.ts';
import { NOTED_FIELDS, TOOL_LOG } from '../../workflows/turn/tool-log.ts';
import { replaceFile } from './edit-file.ts';

const LAUNCHER = 'launcher.sh';
const PROGRAM_LABEL = '# Program: ';

/**
 * The words with which a hook starts qgate on any machine. Where there is no launcher, they run `otherwise`.
 * A host may use the person's own shell, such as fish, so they name sh. They spell the default with `:=`, because
 * Gemini fills in `$NAME` and `${NAME:-…}` by itself, without quoting the value.
 */
export function wordsToLaunch(otherwise: string[]): string {
  // A host reports a hook that exits before it has read the payload.
  const missing = ['command -p cat >/dev/null', ...otherwise].join('; ');
  const script = `qg="\${QGATE_HOME:=$HOME/.qgate}/${LAUNCHER}"; if [ -f "$qg" ]; then . "$qg"; else ${missing}; fi`;
  return `/bin/sh -c '${script}' qgate`;
}

export function usesLauncher(words: readonly string[]): boolean {
  return words.some((word) => word.includes(`/${LAUNCHER}`));
}

export function launcherPath(): string {
  return join(qgateHome(), LAUNCHER);
}

/** Points the hooks of every project at this program. */
export function writeLauncher(program: readonly string[]): void {
  if (readLauncher()?.text === launcherFor(program)) return;
  mkdirSync(qgateHome(), { recursive: true, mode: 0o700 });
  replaceFile(launcherPath(), launcherFor(program));
}

export function readLauncher(): { text: string; program: string[] } | null {
  const text = readSource(launcherPath())?.text;
  if (text === undefined) return null;
  const line = text.split('\n').find((each) => each.startsWith(PROGRAM_LABEL)) ?? '';
  try {
    return { text, program: JSON.parse(line.slice(PROGRAM_LABEL.length)) };
  } catch {
    return { text, program: [] };
  }
}

/** The script that the hooks source, with their arguments: `hook HOST [FLAG…]`. */
export function launcherFor(program: readonly string[]): string {
  return `# Starts qgate for the hooks of agent programs. \`qgate init\` and \`qgate trust\` write this file.
${PROGRAM_LABEL}${JSON.stringify(program)}

host=$2

# Runs a standard tool whatever the PATH, on bytes.
standard() (
  export LC_ALL=C PATH="\${PATH:+$PATH:}/usr/bin:/bin"
  exec "$@"
)

has_hooks() {
  standard grep -qs "qgate.* hook $host" "$1"
}

# A fallback acts only where the host has not loaded the project's own hooks.
claude_needs_fallback() {
  ! has_hooks "\${CLAUDE_PROJECT_DIR:-.}/.claude/settings.json"
}

codex_needs_fallback() {
  is_worktree_without .codex/hooks.json
}

copilot_needs_fallback() {
  is_worktree_without .github/hooks/qgate.json
}

# For a fallback in the person's own settings, which must also keep out of projects that have no hooks.
is_worktree_without() {
  top=$PWD
  until [ -f "$top/.git" ]; do
    [ -n "$top" ] && [ ! -e "$top/.git/HEAD" ] || return 1
    top=\${top%/*}
  done
  IFS= read -r main <"$top/.git"
  main=\${main#gitdir: }
  case $main in /*) ;; *) main=$top/$main ;; esac
  folder=$PWD
  until has_hooks "\${main%/*/worktrees/*}\${folder#"$top"}/$1"; do
    [ "$folder" != "$top" ] || return 1
    folder=\${folder%/*}
  done
  [ ! -f "$folder/$1" ]
}

# Appends one line to the tool log, with a tab between its fields. It runs before every tool, so it starts no Node.
note_tool() {
  log=$QGATE_HOME/${TOOL_LOG}
  set -f
  IFS='
'
  set -- "$host" $(standard grep -oE ${quote(NOTED_FIELDS)})
  IFS='\t'
  umask 077
  # A log that lacks a call would spare the session that made it. Without a log, no turn under way is spared.
  printf '%s\\n' "$*" >>"$log" && return
  standard rm -f "$log"
  # Copilot refuses the tool if this hook fails.
  [ -n "$COPILOT_PROJECT_DIR" ] || exit 1
}

case " $* " in *' --fallback '*)
  "\${host}_needs_fallback" || { standard cat >/dev/null; exit 0; }
esac
case " $* " in *' --note-tool '*)
  note_tool
  exit 0
esac

if ${program.map((word) => `[ ! -e ${quote(word)} ]`).join(' || ')}; then
  echo 'qgate or Node has moved, so this turn is not checked. Run \`qgate init\` again.' >&2
  exit 1
fi
exec ${program.map(quote).join(' ')} "$@"
`;
}

function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
