# Leaves one repository in which every entry point has worked, and a turn that has not ended.

mkdir "$QGATE_HOME"
cat > "$QGATE_HOME/config.yaml" <<'END'
audit: { include_text: true }
qgs:
  convergence: { score_threshold: 65 }
END

repository day 'mode: enforce
integrity: approval
agent: { cmd: "true" }
gates:
  lint: { cmd: grep -q one a.txt, inputs: [a.txt], env: [LINT_LEVEL], timeout: 1m }
  test: { cmd: sh suite.sh $QGATE_REPORT, retries: 0, cache: false }
  slow: { cmd: [test, -f, a.txt], hook: false, onFail: resume-fix, maxResumeAttempts: 2 }
score:
  checkers: [{ use: threshold, field: confidence, minValue: 0.8 }]'
echo "<testsuite>$FAILING</testsuite>" > results.xml
commit
qgate trust
qgate baseline
qgate check
qgate check

prompt
echo two >> a.txt
stop
prompt
echo bad > a.txt
stop
git checkout -q a.txt
stop

qgate run -m 'Add a line' -- sh -c 'echo two >> a.txt'
qgate run -m 'Break it' -- sh -c 'echo bad > a.txt'
qgate run -m 'Skip a test' -- sh -c 'sed s/test/test.skip/ a.test.js > new; mv new a.test.js'
echo '{"confidence": 0.9}' | qgate score -
qgate review --session chat --prompt 'Design the cache' --answer "$CUT_OFF" --class SIMPLE --phase phase_1_arch
list_all

prompt
echo unfinished > a.txt
