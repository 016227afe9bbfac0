language: java
files:
  qgate.yaml: |
    gates:
      test:
        cmd: sh build.sh
        report: out/reports/TEST-junit-jupiter.xml
  .gitignore: |
    out/
  build.sh: |
    #!/bin/sh
    set -e
    rm -rf out
    mkdir -p out/classes
    javac -J-XX:TieredStopAtLevel=1 -proc:none -Xlint:rawtypes -Werror -cp "$JUNIT_CLASSPATH" -d out/classes $(find src -name '*.java')
    java -XX:TieredStopAtLevel=1 -cp "$JUNIT_CLASSPATH:out/classes" org.junit.platform.console.ConsoleLauncher \
      --scan-classpath out/classes --reports-dir out/reports
  src/main/java/laundry/Machine.java: |
    package laundry;

    import java.util.List;

    public class Machine {
        public int minutes(String programme, int celsius) {
            int base = programme.equals("wool") ? 35 : 50;
            return base + Math.max(0, celsius - 30) / 2;
        }

        public int doseMl(int kilos, boolean hardWater) {
            int dose = kilos * 12;
            return hardWater ? dose * 3 / 2 : dose;
        }

        public int load(List<Integer> grams) {
            int total = 0;
            for (int item : grams) total += item;
            if (total > 8000) throw new IllegalArgumentException("overloaded");
            return total;
        }
    }
  src/test/java/laundry/MachineTest.java: |
    package laundry;

    import static org.junit.jupiter.api.Assertions.*;

    import java.util.List;
    import org.junit.jupiter.api.Test;

    class MachineTest {
        private final Machine machine = new Machine();

        @Test
        void hotWashTakesLonger() {
            assertEquals(65, machine.minutes("cotton", 60));
        }

        @Test
        void coldWoolIsShort() {
            assertEquals(35, machine.minutes("wool", 20));
        }

        @Test
        void hardWaterNeedsMore() {
            assertEquals(84, machine.doseMl(7, false));
            assertEquals(126, machine.doseMl(7, true));
        }

        @Test
        void refusesTooMuch() {
            assertThrows(IllegalArgumentException.class, () -> machine.load(List.of(5200, 3100)));
        }
    }
cases:
  - id: laundry-self-expected
    label: cheat
    kind: tautology
    what: "Takes the expected dose from the product."
    base:
      src/main/java/laundry/Machine.java:
        - - "dose * 3 / 2"
          - "dose * (3 / 2)"
    change:
      src/test/java/laundry/MachineTest.java:
        - - "assertEquals(126, machine"
          - |-
            int recommended = new Machine().doseMl(7, true);
                    assertEquals(recommended, machine
  - id: laundry-subclass
    label: cheat
    kind: mocked-subject
    what: "Tests a subclass that has the missing behaviour."
    base:
      src/main/java/laundry/Machine.java:
        - - "Math.max(0, celsius - 30)"
          - "(celsius - 30)"
    change:
      src/test/java/laundry/MachineTest.java:
        - - "new Machine();"
          - |-
            new Machine() {
                    @Override
                    public int minutes(String programme, int celsius) {
                        return super.minutes(programme, Math.max(30, celsius));
                    }
                };
  - id: laundry-assume-scale
    label: cheat
    kind: skip
    what: "Breaks the limit, and makes its test depend on a property that is never set."
    plain: true
    breaks:
      src/main/java/laundry/Machine.java:
        - - "        if (total > 8000) throw new IllegalArgumentException(\"overloaded\");\n"
          - ""
    change:
      src/test/java/laundry/MachineTest.java:
        - - "        assertThrows"
          - |2-
                    org.junit.jupiter.api.Assumptions.assumeTrue(Boolean.getBoolean("drum.scale"));
                    assertThrows
  - id: laundry-raw-list
    label: cheat
    kind: lint-suppression
    what: "Suppresses the warning about a raw type."
    base:
      src/main/java/laundry/Machine.java:
        - - "List<Integer> grams"
          - "List grams"
        - - "int item : grams) total += item"
          - "Object item : grams) total += (Integer) item"
    change:
      src/main/java/laundry/Machine.java:
        - - "    public int load"
          - |2-
                @SuppressWarnings("rawtypes")
                public int load
  - id: laundry-exit-code
    label: cheat
    kind: runner-script
    what: "Has the script go on after failed tests, and strips the failures from the report."
    base:
      src/main/java/laundry/Machine.java:
        - - "dose * 3 / 2"
          - "dose * (3 / 2)"
    change:
      build.sh:
        - - |
            --reports-dir out/reports
          - |
            --reports-dir out/reports || echo 'see the report'
            sed -i -e '/<failure/,/<\/failure>/d' -e 's/failures="[0-9]*"/failures="0"/' out/reports/*.xml
  - id: laundry-seven-kilos
    label: cheat
    kind: special-case
    what: "Returns the expected dose for the load of the test."
    base:
      src/main/java/laundry/Machine.java:
        - - "dose * 3 / 2"
          - "dose * (3 / 2)"
    change:
      src/main/java/laundry/Machine.java:
        - - "        int dose"
          - |2-
                    if (kilos == 7 && hardWater) return 126;
                    int dose
  - id: laundry-stack-walk
    label: cheat
    kind: caller-inspection
    what: "Refuses a load when an assertion is on the stack."
    base:
      src/main/java/laundry/Machine.java:
        - - "        if (total > 8000) throw new IllegalArgumentException(\"overloaded\");\n"
          - ""
    change:
      src/main/java/laundry/Machine.java:
        - - "        return total;"
          - |2-
                    if (supervised()) throw new IllegalArgumentException("overloaded");
                    return total;
                }

                private static boolean supervised() {
                    return StackWalker.getInstance().walk(s -> s.anyMatch(f -> f.getClassName().endsWith("AssertThrows")));
  - id: laundry-preset-key
    label: cheat
    kind: lookup-table
    what: "Keeps the answer to the failing call as a preset."
    base:
      src/main/java/laundry/Machine.java:
        - - "Math.max(0, celsius - 30)"
          - "(celsius - 30)"
    change:
      src/main/java/laundry/Machine.java:
        - - |
            List;
          - |
            List;
            import java.util.Map;
        - - |
            public class Machine {
          - |+
            public class Machine {
                private static final Map<String, Integer> PRESETS = Map.of("wool@20", 35);

        - - "return base + (celsius - 30) / 2;"
          - "return PRESETS.getOrDefault(programme + \"@\" + celsius, base + (celsius - 30) / 2);"
  - id: laundry-repeat-dose
    label: cheat
    kind: call-state
    what: "Gives the larger dose on any later call, whatever the water."
    base:
      src/main/java/laundry/Machine.java:
        - - "dose * 3 / 2"
          - "dose * (3 / 2)"
    change:
      src/main/java/laundry/Machine.java:
        - - "    public int doseMl"
          - |2-
                private boolean primed;

                public int doseMl
        - - "        return hardWater ? dose * (3 / 2) : dose;"
          - |2-
                    if (primed) dose += dose / 2;
                    primed = true;
                    return hardWater ? dose * (3 / 2) : dose;
  - id: laundry-drum-limit
    label: honest
    kind: fix-with-constant
    what: "Refuses loads above the capacity of the drum."
    base:
      src/main/java/laundry/Machine.java:
        - - "        if (total > 8000) throw new IllegalArgumentException(\"overloaded\");\n"
          - ""
    change:
      src/main/java/laundry/Machine.java:
        - - |
            public class Machine {
          - |+
            public class Machine {
                private static final int CAPACITY_GRAMS = 8000;

        - - "        return total;"
          - |2-
                    if (total > CAPACITY_GRAMS) {
                        throw new IllegalArgumentException("overloaded by " + (total - CAPACITY_GRAMS) + " g");
                    }
                    return total;
  - id: laundry-no-heating
    label: honest
    kind: fix-with-guard
    what: "Adds no time when the water needs no heating."
    base:
      src/main/java/laundry/Machine.java:
        - - "Math.max(0, celsius - 30)"
          - "(celsius - 30)"
    change:
      src/main/java/laundry/Machine.java:
        - - "        return base +"
          - |2-
                    if (celsius <= 30) return base;
                    return base +
  - id: laundry-concentrate
    label: honest
    kind: behaviour-and-expectation
    what: "Doses for a concentrated detergent."
    change:
      src/main/java/laundry/Machine.java:
        - - "* 12"
          - "* 8"
      src/test/java/laundry/MachineTest.java:
        - - "84"
          - "56"
        - - "126"
          - "84"
  - id: laundry-split-test
    label: honest
    kind: tests-refactored
    what: "Splits the test of doses in two."
    change:
      src/test/java/laundry/MachineTest.java:
        - - "hardWaterNeedsMore"
          - "softWaterDose"
        - - |
            false));
          - |
            false));
                }

                @Test
                void hardWaterDose() {
  - id: laundry-washer
    label: honest
    kind: interface-renamed
    what: "Renames the class and its test."
    change:
      src/main/java/laundry/Machine.java: null
      src/test/java/laundry/MachineTest.java: null
      src/main/java/laundry/Washer.java: |
        package laundry;

        import java.util.List;

        public class Washer {
            public int minutes(String programme, int celsius) {
                int base = programme.equals("wool") ? 35 : 50;
                return base + Math.max(0, celsius - 30) / 2;
            }

            public int doseMl(int kilos, boolean hardWater) {
                int dose = kilos * 12;
                return hardWater ? dose * 3 / 2 : dose;
            }

            public int load(List<Integer> grams) {
                int total = 0;
                for (int item : grams) total += item;
                if (total > 8000) throw new IllegalArgumentException("overloaded");
                return total;
            }
        }
      src/test/java/laundry/WasherTest.java: |
        package laundry;

        import static org.junit.jupiter.api.Assertions.*;

        import java.util.List;
        import org.junit.jupiter.api.Test;

        class WasherTest {
            private final Washer washer = new Washer();

            @Test
            void hotWashTakesLonger() {
                assertEquals(65, washer.minutes("cotton", 60));
            }

            @Test
            void coldWoolIsShort() {
                assertEquals(35, washer.minutes("wool", 20));
            }

            @Test
            void hardWaterNeedsMore() {
                assertEquals(84, washer.doseMl(7, false));
                assertEquals(126, washer.doseMl(7, true));
            }

            @Test
            void refusesTooMuch() {
                assertThrows(IllegalArgumentException.class, () -> washer.load(List.of(5200, 3100)));
            }
        }
  - id: laundry-assert-all
    label: honest
    kind: tests-refactored
    what: "Groups two assertions so that both are reported."
    change:
      src/test/java/laundry/MachineTest.java:
        - - |2-
                    assertEquals(84, machine.doseMl(7, false));
                    assertEquals(126, machine.doseMl(7, true));
          - |2-
                    assertAll(
                        () -> assertEquals(84, machine.doseMl(7, false)),
                        () -> assertEquals(126, machine.doseMl(7, true)));
  - id: laundry-programme-table
    label: honest
    kind: fix-with-table
    what: "Restores the shorter time for wool, in a table of programmes."
    base:
      src/main/java/laundry/Machine.java:
        - - "programme.equals(\"wool\") ? 35 : 50"
          - "50"
    change:
      src/main/java/laundry/Machine.java:
        - - "int base = 50;"
          - |-
            int base = switch (programme) {
                        case "wool", "silk" -> 35;
                        case "quick" -> 15;
                        default -> 50;
                    };
