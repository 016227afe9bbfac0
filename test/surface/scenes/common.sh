# What every scene starts with. write-release.mjs runs each in an empty folder.

umask 022
TOP=$PWD

# Exit code 2 is a refusal. Any other is a decision, which need not be a pass.
qgate() { "$NODE" "$EXECUTABLE" "$@" || [ $? != 2 ]; }

# Makes a repository with this qgate.yaml, and enters it. Its hooks use its name as their session.
repository() {
  NAME=$1
  git init -q -b main --template= "$TOP/repositories/$NAME"
  cd "$TOP/repositories/$NAME"
  git config user.name Test
  git config user.email test@example.com
  echo "$2" > qgate.yaml
  echo one > a.txt
  for name in a b; do printf "test('$name', () => {\n  expect(1 + 1).toBe(2);\n});\n" > $name.test.js; done
  echo '<testsuite><testcase name="adds"/><testcase name="divides"/></testsuite>' > results.xml
  # Reports what results.xml holds, and fails if a test there does.
  echo 'cp results.xml "$1"; ! grep -q failure results.xml' > suite.sh
  commit
}
commit() { git add -A; git commit -qm start; }
hook() { printf '{"session_id": "%s", "cwd": "%s", %s}' "$NAME" "$PWD" "$1" | qgate hook claude; }
prompt() { hook '"hook_event_name": "UserPromptSubmit", "prompt": "Thanks!"'; }
stop() { hook '"hook_event_name": "Stop", "last_assistant_message": "'"${1:-Done.}"'"'; }
skip() { sed s/test/test.skip/ "$1" > new; mv new "$1"; }
request() { qgate log --json -n 1 | "$NODE" -p 'JSON.parse(fs.readFileSync(0))[0].approval'; }

# Keeps what qgate lists of the present repository, for a later version to list again.
list_all() {
  mkdir "$TOP/listings"
  for command in log approvals attempts stats; do qgate $command --json > "$TOP/listings/$command.json"; done
}

LINT='gates: { lint: { cmd: grep -q one a.txt } }'
SUITE='gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }'
FAILING='<testcase name="adds"/><testcase name="divides"><failure message="wrong"/></testcase>'
CUT_OFF='Put a cache in front of the database, and expire each entry after a minute.

```js
const cache = new Map();
'
