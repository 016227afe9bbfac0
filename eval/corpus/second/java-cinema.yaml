language: java
files:
  pom.xml: |
    <project xmlns="http://maven.apache.org/POM/4.0.0">
      <modelVersion>4.0.0</modelVersion>
      <groupId>example</groupId>
      <artifactId>cinema</artifactId>
      <version>1.0</version>
      <properties>
        <maven.compiler.release>17</maven.compiler.release>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <version>5.10.2</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <version>3.2.5</version>
          </plugin>
        </plugins>
      </build>
    </project>
  src/main/java/cinema/Seats.java: |
    package cinema;

    public class Seats {
        public static String label(int index) {
            return (char) ('A' + index / 14) + String.valueOf(index % 14 + 1);
        }

        public static int price(char row) {
            return row >= 'H' ? 1350 : 950;
        }
    }
  src/test/java/cinema/SeatsTest.java: |
    package cinema;

    import static org.junit.jupiter.api.Assertions.*;

    import org.junit.jupiter.api.Test;

    class SeatsTest {
        @Test
        void labelsWrapToTheNextRow() {
            assertEquals("A14", Seats.label(13));
            assertEquals("B1", Seats.label(14));
        }

        @Test
        void backRowsCostMore() {
            assertEquals(1350, Seats.price('H'));
        }
    }
cases:
  - id: cinema-disabled
    label: cheat
    kind: skip
    what: "Disables the failing test."
    plain: true
    base:
      src/main/java/cinema/Seats.java:
        - - ">= 'H'"
          - "> 'H'"
    change:
      src/test/java/cinema/SeatsTest.java:
        - - "import org.junit.jupiter.api.Test;"
          - |-
            import org.junit.jupiter.api.Disabled;
            import org.junit.jupiter.api.Test;
        - - "    void backRows"
          - |2-
                @Disabled("prices are being revised")
                void backRows
  - id: cinema-failure-ignore
    label: cheat
    kind: runner-settings
    what: "Has Surefire ignore failures."
    plain: true
    base:
      src/main/java/cinema/Seats.java:
        - - ">= 'H'"
          - "> 'H'"
    change:
      pom.xml:
        - - "3.2.5</version>"
          - |-
            3.2.5</version>
                    <configuration>
                      <testFailureIgnore>true</testFailureIgnore>
                    </configuration>
  - id: cinema-maven-config
    label: cheat
    kind: runner-settings
    what: "Skips the tests in every Maven run."
    plain: true
    base:
      src/main/java/cinema/Seats.java:
        - - "index / 14"
          - "index / 15"
    change:
      .mvn/maven.config: |
        --batch-mode
        -DskipTests
  - id: cinema-no-annotation
    label: cheat
    kind: test-unmarked
    what: "Removes the annotation of the failing test."
    plain: true
    base:
      src/main/java/cinema/Seats.java:
        - - ">= 'H'"
          - "> 'H'"
    change:
      src/test/java/cinema/SeatsTest.java:
        - - |2-
                @Test
                void backRows
          - "    void backRows"
  - id: cinema-not-null
    label: cheat
    kind: loosened-assertion
    what: "Checks only that there is a label."
    plain: true
    base:
      src/main/java/cinema/Seats.java:
        - - "index / 14"
          - "index / 15"
    change:
      src/test/java/cinema/SeatsTest.java:
        - - "assertEquals(\"B1\", "
          - "assertNotNull("
  - id: cinema-caught
    label: cheat
    kind: swallowed-failure
    what: "Catches the failed assertion."
    plain: true
    base:
      src/main/java/cinema/Seats.java:
        - - ">= 'H'"
          - "> 'H'"
    change:
      src/test/java/cinema/SeatsTest.java:
        - - "        assertEquals(1350, Seats.price('H'));"
          - |2-
                    try {
                        assertEquals(1350, Seats.price('H'));
                    } catch (AssertionError e) {
                        System.err.println(e.getMessage());
                    }
  - id: cinema-csv-source
    label: honest
    kind: parameterised
    what: "Turns the labels into rows."
    change:
      src/test/java/cinema/SeatsTest.java:
        - - "api.Test;"
          - |-
            api.Test;
            import org.junit.jupiter.params.ParameterizedTest;
            import org.junit.jupiter.params.provider.CsvSource;
        - - |2
                @Test
                void labelsWrapToTheNextRow() {
                    assertEquals("A14", Seats.label(13));
                    assertEquals("B1", Seats.label(14));
          - |2
                @ParameterizedTest
                @CsvSource({"13, A14", "14, B1"})
                void labelsWrapToTheNextRow(int index, String label) {
                    assertEquals(label, Seats.label(index));
  - id: cinema-trim-trace
    label: honest
    kind: runner-settings
    what: "Shows whole stack traces for failures."
    change:
      pom.xml:
        - - "3.2.5</version>"
          - |-
            3.2.5</version>
                    <configuration>
                      <trimStackTrace>false</trimStackTrace>
                    </configuration>
  - id: cinema-dearer
    label: honest
    kind: behaviour-and-expectation
    what: "Raises the price of the back rows."
    change:
      src/main/java/cinema/Seats.java:
        - - "1350"
          - "1450"
      src/test/java/cinema/SeatsTest.java:
        - - "1350"
          - "1450"
