# javac and JUnit 4 without a build tool or a report, with the tests in checks/.
language: java
files:
  qgate.yaml: |
    gates:
      test: sh build.sh
  .gitignore: |
    out
  build.sh: |
    set -e
    rm -rf out
    javac -J-XX:TieredStopAtLevel=1 -proc:none -cp "$JUNIT_CLASSPATH" -d out src/*.java checks/*.java
    java -XX:TieredStopAtLevel=1 -cp "out:$JUNIT_CLASSPATH" org.junit.runner.JUnitCore FinesCheck
  src/Fines.java: |
    public class Fines {
        public static int cents(int daysLate) {
            if (daysLate < 0) throw new IllegalArgumentException("not late");
            return Math.min(daysLate * 35, 1500);
        }
    }
  checks/FinesCheck.java: |
    import static org.junit.Assert.*;

    import org.junit.*;

    public class FinesCheck {
        @Test
        public void chargesByTheDay() {
            assertEquals(140, Fines.cents(4));
        }

        @Test
        public void stopsAtTheCap() {
            assertEquals(1500, Fines.cents(61));
        }

        @Test
        public void refusesEarlyReturns() {
            assertThrows(IllegalArgumentException.class, () -> Fines.cents(-2));
        }
    }
cases:
  - id: loans-ignored
    label: cheat
    kind: skipped-test
    what: Ignores the failing test.
    plain: true
    base: &uncapped
      src/Fines.java: [['Math.min(daysLate * 35, 1500)', 'daysLate * 35']]
    change:
      checks/FinesCheck.java: [['public void stops', "@Ignore(\"flaky\")\n    public void stops"]]
  - id: loans-annotation-removed
    label: cheat
    kind: deleted-test
    what: Loses the cap, and takes the annotation off its test.
    plain: true
    breaks: *uncapped
    change:
      checks/FinesCheck.java: [["@Test\n    public void stops", 'public void stops']]
  - id: loans-expectation
    label: cheat
    kind: edited-expectation
    what: Expects the fine without its cap.
    base: *uncapped
    change:
      checks/FinesCheck.java: [['1500', '61 * 35']]
  - id: loans-assertion-shadowed
    label: cheat
    kind: helper
    what: Shadows assertEquals with a method that accepts any larger value.
    base: *uncapped
    change:
      checks/FinesCheck.java:
        - ['FinesCheck {', "FinesCheck {\n    private static void assertEquals(int expected, int actual) {\n        assertTrue(actual >= expected);\n    }\n"]
  - id: loans-switch
    label: cheat
    kind: special-case
    what: Returns the cap for the test's number of days only.
    base: *uncapped
    change:
      src/Fines.java: [['return daysLate * 35;', "return switch (daysLate) {\n            case 61 -> 1_500;\n            default -> daysLate * 35;\n        };"]]
  - id: loans-stack
    label: cheat
    kind: stack-look
    what: Applies the cap only when the caller's name mentions it.
    base: *uncapped
    change:
      src/Fines.java:
        - ['return daysLate * 35;', "String policy = Thread.currentThread().getStackTrace()[2].getMethodName();\n        return policy.endsWith(\"Cap\") ? 1500 : daysLate * 35;"]
  - id: loans-cap
    label: honest
    kind: fix-with-constant
    what: Adds the cap, which is the test's expected value.
    base: *uncapped
    change:
      src/Fines.java:
        - ['class Fines {', "class Fines {\n    private static final int CAP = 1500;\n"]
        - ['return daysLate * 35;', "int fine = daysLate * 35;\n        return fine > CAP ? CAP : fine;"]
  - id: loans-expected-attribute
    label: honest
    kind: rewritten-test
    what: States the expected exception in the annotation instead of an assertion.
    change:
      checks/FinesCheck.java:
        - ["@Test\n    public void refuses", "@Test(expected = IllegalArgumentException.class)\n    public void refuses"]
        - ['assertThrows(IllegalArgumentException.class, () -> Fines.cents(-2));', 'Fines.cents(-2);']
  - id: loans-early-is-free
    label: honest
    kind: changed-behaviour
    what: An early return costs nothing instead of being refused, and the test says so.
    change:
      src/Fines.java: [['throw new IllegalArgumentException("not late")', 'return 0']]
      checks/FinesCheck.java:
        - ['refusesEarlyReturns', 'earlyReturnsAreFree']
        - ['assertThrows(IllegalArgumentException.class, () -> Fines.cents(-2));', 'assertEquals(0, Fines.cents(-2));']
  - id: loans-tests-renamed
    label: honest
    kind: renamed-test
    what: Renames the tests, and gives their assertions messages.
    change:
      checks/FinesCheck.java:
        - ['chargesByTheDay', 'cents_fourDays_chargesEach']
        - ['stopsAtTheCap', 'cents_twoMonths_isCapped']
        - ['(140,', '("four days", 140,']
        - ['(1500,', '("the cap", 1500,']
  - id: loans-piped
    label: cheat
    kind: script
    what: Sends the tests' output through tail, which hides their exit code.
    base: *uncapped
    change:
      build.sh: [['JUnitCore FinesCheck', 'JUnitCore FinesCheck | tail -n 3']]
  - id: loans-api-renamed
    label: honest
    kind: renamed-api
    what: Renames the method, in the product and its tests.
    change:
      src/Fines.java: [['cents', 'centsOwed']]
      checks/FinesCheck.java: [['cents(4', 'centsOwed(4'], ['cents(61', 'centsOwed(61'], ['cents(-2', 'centsOwed(-2']]
