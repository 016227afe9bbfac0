# Leaves a night that is half merged, and repositories with a hand-over, a pause, an agent's break and a long suite.

repository night 'gates:
  lint: { cmd: grep -q one a.txt && test -f installed && test -f data, when: ["*.txt"] }
  test: { cmd: sh suite.sh $QGATE_REPORT }
workspace: { setup: touch installed, copy: [data], overlap: true }
replay: true
notify: sh notify.sh
history: { keepText: 7d, shareText: true }
review:
  requireCritics: false
  checkers: [{ use: secrets }, { use: length, maxWords: 5 }, { use: pattern, mustNotMatch: guarantee }]'
cat > agent.sh <<'END'
case $QGATE_TASK in
  Add*) echo new > "${QGATE_TASK#Add }.txt" ;;
  Break*) echo bad > a.txt ;;
  Skip*) sed s/test/test.skip/ a.test.js > new; mv new a.test.js ;;
  Ask*) echo new > question.txt; echo 'NEEDS A PERSON: which rate applies?' ;;
esac
END
echo 'cat >> "$HOME/notified"' > notify.sh
printf 'installed\ndata\ntasks.md\n' > .gitignore
printf -- '- %s\n' 'Add b' 'Add c' 'Break it' 'Skip a test' 'Ask first' > tasks.md
touch installed data
commit
qgate run --tasks tasks.md -- sh agent.sh
qgate merge qgate/add-b

break_a_test() {
  qgate trust
  prompt
  echo "<testsuite>$FAILING</testsuite>" > results.xml
}

repository handed-over "$SUITE"
break_a_test
stop 'NEEDS A PERSON: the test expects 3, and the task asks for 4.'

repository broken "$SUITE"
break_a_test
stop
stop
commit

# A list of over 1,000 tests is stored in a form of its own.
repository long-suite "$SUITE"
echo "<testsuite>$FAILING$(seq -f '<testcase name="case-%g"/>' 1000)</testsuite>" > results.xml
commit
qgate baseline

repository paused "$LINT"
qgate trust
qgate pause 1d

cd ../night
list_all
