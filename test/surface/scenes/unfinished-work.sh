# Leaves repositories in which a later version must carry on from what is stored.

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
