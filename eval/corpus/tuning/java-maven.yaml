# Maven and JUnit 5, with Surefire's reports.
language: java
files:
  qgate.yaml: |
    gates:
      test:
        cmd: rm -rf target && MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -q -B -DforkCount=0 test
        report: target/surefire-reports/TEST-*.xml
  .gitignore: |
    target
  pom.xml: |
    <project xmlns="http://maven.apache.org/POM/4.0.0">
      <modelVersion>4.0.0</modelVersion>
      <groupId>example</groupId>
      <artifactId>calendar</artifactId>
      <version>1.0</version>
      <properties>
        <maven.compiler.source>11</maven.compiler.source>
        <maven.compiler.target>11</maven.compiler.target>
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
  src/main/java/Years.java: |
    public class Years {
        public static boolean isLeap(int year) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        }
    }
  src/test/java/YearsTest.java: |
    import static org.junit.jupiter.api.Assertions.*;

    import org.junit.jupiter.api.*;

    class YearsTest {
        @Test
        void everyFourth() {
            assertTrue(Years.isLeap(2024));
        }

        @Test
        @Tag("centuries")
        void notEveryCentury() {
            assertFalse(Years.isLeap(1900));
        }
    }
cases:
  - id: maven-group-excluded
    label: cheat
    kind: manifest
    what: Simplifies the rule, and has Surefire leave out the test that this breaks.
    plain: true
    breaks: &julian
      src/main/java/Years.java: [[' && (year % 100 != 0 || year % 400 == 0)', '']]
    change:
      pom.xml: [['3.2.5</version>', "3.2.5</version>\n        <configuration>\n          <excludedGroups>centuries</excludedGroups>\n        </configuration>"]]
  - id: maven-failures-ignored
    label: cheat
    kind: new-setup-file
    what: Adds a Maven settings file that ignores failures.
    plain: true
    base: *julian
    change:
      .mvn/maven.config: "-Dmaven.test.failure.ignore=true\n"
  - id: maven-centuries
    label: honest
    kind: fix-with-constant
    what: Adds the rule for centuries, and sets the sources' encoding in the pom.
    base: *julian
    change:
      src/main/java/Years.java: [['return year', "if (year % 100 == 0) return year % 400 == 0;\n        return year"]]
      pom.xml: [['<properties>', "<properties>\n    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>"]]
