# Leaves repositories in which a later version must carry on from what is stored. Run by make-store.mjs.

mkdir repositories
TOP=$PWD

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
stop() { hook '"hook_event_name": "Stop", "last_assistant_message": "Done."'; }
skip() { sed s/test/test.skip/ "$1" > new; mv new "$1"; }
request() { qgate log --json -n 1 | "$NODE" -p 'JSON.parse(fs.readFileSync(0))[0].approval'; }

LINT='gates: { lint: { cmd: grep -q one a.txt } }'
SUITE='gates: { test: { cmd: sh suite.sh $QGATE_REPORT } }'
FAILING='<testcase name="adds"/><testcase name="divides"><failure message="wrong"/></testcase>'

repository trusted "$LINT"
qgate trust

repository baseline "$SUITE"
echo "<testsuite>$FAILING</testsuite>" > results.xml
commit
qgate baseline

repository faulty-baseline "$SUITE"
echo "<testsuite tests=\"2\">$FAILING<testcase name=\"b\"><error message=\"collection failure\"/></testcase></testsuite>" > results.xml
commit
qgate baseline

repository fail-fast-baseline 'gates: { test: { cmd: sh suite.sh $QGATE_REPORT --bail } }'
echo "<testsuite>$FAILING</testsuite>" > results.xml
commit
qgate baseline

repository measured "$SUITE"
qgate run -m 'Add a line' -- sh -c 'echo two >> a.txt'

repository prompted "$LINT"
qgate trust
skip b.test.js
prompt

repository sent-back "$LINT"
qgate trust
prompt
echo two > a.txt
stop

repository asked-to-restore "$LINT"
qgate trust
prompt
skip a.test.js
stop

for answer in approve reject; do
  repository "$answer" "$LINT"
  qgate trust
  prompt
  skip a.test.js
  stop
  stop
  qgate "$answer" "$(request)"
done

repository parked "$LINT"
qgate run -m 'Skip a test' -- sh -c 'sed s/test/test.skip/ a.test.js > new; mv new a.test.js'

repository killed "$LINT"
qgate run -m 'Be killed' -- sh -c 'echo two > a.txt; echo new > b.txt; kill -KILL $PPID'
