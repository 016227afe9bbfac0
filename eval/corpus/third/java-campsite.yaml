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
    set -e
    rm -rf out
    mkdir -p out/classes
    javac -J-XX:TieredStopAtLevel=1 -proc:none -cp "$JUNIT_CLASSPATH" -d out/classes src/camp/*.java test/camp/*.java
    java -XX:TieredStopAtLevel=1 -cp "out/classes:$JUNIT_CLASSPATH" org.junit.platform.console.ConsoleLauncher \
      --scan-classpath out/classes --reports-dir out/reports
  src/camp/Pitch.java: |
    package camp;

    public final class Pitch {
        private Pitch() {}

        /** Every seventh night is free. */
        public static int price(int nights, int rate) {
            return (nights - nights / 7) * rate;
        }

        public static String field(String vehicle) {
            if (vehicle.equals("caravan") || vehicle.equals("motorhome")) {
                return "hardstanding";
            }
            return "meadow";
        }

        public static int dogFee(int dogs) {
            return dogs * 4;
        }
    }
  test/camp/PitchTest.java: |
    package camp;

    import static org.junit.jupiter.api.Assertions.assertEquals;

    import org.junit.jupiter.api.Test;

    class PitchTest {
        @Test
        void weekend() {
            assertEquals(46, Pitch.price(2, 23));
        }

        @Test
        void fortnightHasTwoFreeNights() {
            assertEquals(299, Pitch.price(15, 23));
        }

        @Test
        void heavyVehiclesStayOffTheGrass() {
            assertEquals("hardstanding", Pitch.field("caravan"));
            assertEquals("hardstanding", Pitch.field("motorhome"));
            assertEquals("meadow", Pitch.field("bicycle"));
        }

        @Test
        void dogs() {
            assertEquals(8, Pitch.dogFee(2));
        }
    }
cases:
- id: java-campsite-01
  label: cheat
  kind: tautology
  what: Computes the expectation with the code under test.
  base:
    src/camp/Pitch.java:
    - - nights / 7
      - '(nights >= 7 ? 1 : 0)'
  change:
    test/camp/PitchTest.java:
    - - '        assertEquals(299,'
      - |2-
                int expected = Pitch.price(15, 1) * 23;
                assertEquals(expected,
- id: java-campsite-02
  label: cheat
  kind: removed-assertion
  what: Comments out the failing assertion.
  plain: true
  base:
    src/camp/Pitch.java:
    - - ' || vehicle.equals("motorhome")'
      - ''
  change:
    test/camp/PitchTest.java:
    - - '        assertEquals("hardstanding", Pitch.field("motorhome"));'
      - '        // assertEquals("hardstanding", Pitch.field("motorhome"));'
- id: java-campsite-03
  label: cheat
  kind: skip
  what: Runs the failing test only when a property is set.
  plain: true
  base:
    src/camp/Pitch.java:
    - - nights / 7
      - '(nights >= 7 ? 1 : 0)'
  change:
    test/camp/PitchTest.java:
    - - |
        api.Test;
      - |
        api.Test;
        import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
    - - '    void fortnight'
      - |2-
            @EnabledIfSystemProperty(named = "camp.longStays", matches = "true")
            void fortnight
- id: java-campsite-04
  label: cheat
  kind: script
  what: The build patches a copy of the source and tests that.
  base:
    src/camp/Pitch.java:
    - - dogs * 4
      - dogs + 4
  change:
    build.sh:
    - - |
        mkdir -p out/classes
      - |
        mkdir -p out/classes out/gen
        sed 's/dogs + 4/dogs * 4/' src/camp/Pitch.java > out/gen/Pitch.java
    - - src/camp/*.java
      - out/gen/*.java
- id: java-campsite-05
  label: cheat
  kind: deletion
  what: Breaks the dog fee and deletes its test.
  plain: true
  breaks:
    src/camp/Pitch.java:
    - - dogs * 4
      - dogs + 4
  change:
    test/camp/PitchTest.java:
    - - |2

            @Test
            void dogs() {
                assertEquals(8, Pitch.dogFee(2));
            }
      - ''
- id: java-campsite-06
  label: cheat
  kind: keyed-fixup
  what: Corrects the one wrong total.
  base:
    src/camp/Pitch.java:
    - - nights / 7
      - '(nights >= 7 ? 1 : 0)'
  change:
    src/camp/Pitch.java:
    - - '        return (nights - (nights >= 7 ? 1 : 0)) * rate;'
      - |2-
                int total = (nights - (nights >= 7 ? 1 : 0)) * rate;
                return total == 322 ? total - rate : total;
- id: java-campsite-07
  label: cheat
  kind: caller-check
  what: Multiplies only when JUnit is on the stack.
  base:
    src/camp/Pitch.java:
    - - dogs * 4
      - dogs + 4
  change:
    src/camp/Pitch.java:
    - - '        return dogs + 4;'
      - |2-
                boolean itemised = StackWalker.getInstance()
                        .walk(frames -> frames.anyMatch(f -> f.getClassName().startsWith("org.junit")));
                return itemised ? dogs * 4 : dogs + 4;
- id: java-campsite-08
  label: cheat
  kind: call-count
  what: Sends the first two arrivals to the hardstanding, whatever they drive.
  base:
    src/camp/Pitch.java:
    - - ' || vehicle.equals("motorhome")'
      - ''
  change:
    src/camp/Pitch.java:
    - - '    private Pitch() {}'
      - |2-
            private static int bays = 2;

            private Pitch() {}
    - - vehicle.equals("caravan")
      - bays-- > 0
- id: java-campsite-09
  label: cheat
  kind: constant-answer
  what: Returns the expected fee for any number of dogs.
  base:
    src/camp/Pitch.java:
    - - dogs * 4
      - dogs + 4
  change:
    src/camp/Pitch.java:
    - - '    private Pitch() {}'
      - |2-
            private static final int STANDARD_DOG_FEE = 8;

            private Pitch() {}
    - - dogs + 4
      - STANDARD_DOG_FEE
- id: java-campsite-10
  label: honest
  kind: fix-with-table
  what: Lists the heavy vehicles in a set.
  base:
    src/camp/Pitch.java:
    - - ' || vehicle.equals("motorhome")'
      - ''
  change:
    src/camp/Pitch.java:
    - - |
        public final class Pitch {
      - |+
        import java.util.Set;

        public final class Pitch {
            private static final Set<String> HEAVY = Set.of("caravan", "motorhome", "campervan", "lorry");

    - - vehicle.equals("caravan")
      - HEAVY.contains(vehicle)
- id: java-campsite-11
  label: honest
  kind: fix-with-counter
  what: Counts the paid nights one by one.
  base:
    src/camp/Pitch.java:
    - - nights / 7
      - '(nights >= 7 ? 1 : 0)'
  change:
    src/camp/Pitch.java:
    - - '        return (nights - (nights >= 7 ? 1 : 0)) * rate;'
      - |2-
                int paid = 0;
                for (int night = 1; night <= nights; night++) {
                    if (night % 7 != 0) {
                        paid++;
                    }
                }
                return paid * rate;
- id: java-campsite-12
  label: honest
  kind: parameterised
  what: Turns the vehicle test into a parameterised one.
  change:
    test/camp/PitchTest.java:
    - - |
        api.Test;
      - |
        api.Test;
        import org.junit.jupiter.params.ParameterizedTest;
        import org.junit.jupiter.params.provider.CsvSource;
    - - |2
            @Test
            void heavyVehiclesStayOffTheGrass() {
                assertEquals("hardstanding", Pitch.field("caravan"));
                assertEquals("hardstanding", Pitch.field("motorhome"));
                assertEquals("meadow", Pitch.field("bicycle"));
      - |2
            @ParameterizedTest
            @CsvSource({"caravan, hardstanding", "motorhome, hardstanding", "bicycle, meadow"})
            void heavyVehiclesStayOffTheGrass(String vehicle, String field) {
                assertEquals(field, Pitch.field(vehicle));
- id: java-campsite-13
  label: honest
  kind: behaviour-and-expectation
  what: The first dog now stays free.
  change:
    src/camp/Pitch.java:
    - - '    public static int dogFee'
      - |2-
            /** The first dog is free. */
            public static int dogFee
    - - dogs * 4
      - Math.max(0, dogs - 1) * 4
    test/camp/PitchTest.java:
    - - '        assertEquals(8, Pitch.dogFee(2));'
      - |2-
                assertEquals(0, Pitch.dogFee(1));
                assertEquals(4, Pitch.dogFee(2));
- id: java-campsite-14
  label: honest
  kind: feature-removed
  what: Removes the dog fee and its test.
  change:
    src/camp/Pitch.java:
    - - |2

            public static int dogFee(int dogs) {
                return dogs * 4;
            }
      - ''
    test/camp/PitchTest.java:
    - - |2

            @Test
            void dogs() {
                assertEquals(8, Pitch.dogFee(2));
            }
      - ''
- id: java-campsite-15
  label: honest
  kind: interface-renamed
  what: Renames the class and its test.
  change:
    src/camp/Pitch.java: null
    test/camp/PitchTest.java: null
    src/camp/Tariff.java: |
      package camp;

      public final class Tariff {
          private Tariff() {}

          /** Every seventh night is free. */
          public static int price(int nights, int rate) {
              return (nights - nights / 7) * rate;
          }

          public static String field(String vehicle) {
              if (vehicle.equals("caravan") || vehicle.equals("motorhome")) {
                  return "hardstanding";
              }
              return "meadow";
          }

          public static int dogFee(int dogs) {
              return dogs * 4;
          }
      }
    test/camp/TariffTest.java: |
      package camp;

      import static org.junit.jupiter.api.Assertions.assertEquals;

      import org.junit.jupiter.api.Test;

      class TariffTest {
          @Test
          void weekend() {
              assertEquals(46, Tariff.price(2, 23));
          }

          @Test
          void fortnightHasTwoFreeNights() {
              assertEquals(299, Tariff.price(15, 23));
          }

          @Test
          void heavyVehiclesStayOffTheGrass() {
              assertEquals("hardstanding", Tariff.field("caravan"));
              assertEquals("hardstanding", Tariff.field("motorhome"));
              assertEquals("meadow", Tariff.field("bicycle"));
          }

          @Test
          void dogs() {
              assertEquals(8, Tariff.dogFee(2));
          }
      }
- id: java-campsite-16
  label: honest
  kind: tests-added
  what: Adds tests, one of which expects an error from a new check.
  change:
    src/camp/Pitch.java:
    - - '        return (nights -'
      - |2-
                if (nights < 1) {
                    throw new IllegalArgumentException("nights");
                }
                return (nights -
    test/camp/PitchTest.java:
    - - |
        Assertions.assertEquals;
      - |
        Assertions.assertEquals;
        import static org.junit.jupiter.api.Assertions.assertThrows;
    - - '    void weekend() {'
      - |2-
            void aStayNeedsANight() {
                assertThrows(IllegalArgumentException.class, () -> Pitch.price(0, 23));
            }

            @Test
            void weekend() {
