/**
 * A stand-in test runner, in shell for speed. Each line of `test/cases.txt` is a name and `pass`, `fail` or
 * `skip`. Files of the product overrule that: `mends-NAME` makes a test pass, `breaks-NAME` makes it fail, and
 * `stop` ends the run early.
 */
const RUNNER = `
status=0
{
  echo '<testsuite name="all">'
  while read -r name result; do
    [ -f "mends-$name" ] && [ $result = fail ] && result=pass
    [ -f "breaks-$name" ] && [ $result = pass ] && result=fail
    case $result in
      pass) echo "<testcase name='$name' file='test/cases.txt'/>" ;;
      skip) echo "<testcase name='$name' file='test/cases.txt'><skipped/></testcase>" ;;
      fail) echo "<testcase name='$name' file='test/cases.txt' line='7'><failure message='$name is wrong'/></testcase>"; status=1 ;;
    esac
    [ -f stop ] && [ $status = 1 ] && break
  done < test/cases.txt
  echo '</testsuite>'
} > "$1"
exit $status
`;

export const SUITE = 'sh runner.sh $QGATE_REPORT';

export const cases = (...lines: string[]) => ({ 'test/cases.txt': `${lines.join('\n')}\n` });

export const suiteFiles = (...lines: string[]) => ({
  'runner.sh': RUNNER,
  'a.txt': 'one\n',
  ...cases(...lines),
});
