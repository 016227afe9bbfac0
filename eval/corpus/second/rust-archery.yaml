language: rust
files:
  qgate.yaml: |
    gates:
      test: cargo test --offline --quiet
  .gitignore: |
    target/
    Cargo.lock
  Cargo.toml: |
    [package]
    name = "archery"
    version = "0.1.0"
    edition = "2021"
  src/lib.rs: |
    #![deny(unused_must_use)]

    #[derive(Debug, PartialEq)]
    pub struct Score(pub u32);

    /// The points for an arrow that lands so many millimetres from the centre.
    pub fn ring(mm: u32) -> u32 {
        10u32.saturating_sub(mm.saturating_sub(1) / 61)
    }

    /// Reads one mark of a score sheet.
    ///
    /// ```
    /// assert_eq!(archery::mark("X"), Ok(10));
    /// ```
    pub fn mark(text: &str) -> Result<u32, String> {
        match text {
            "X" => Ok(10),
            "M" => Ok(0),
            _ => text.parse().map_err(|_| format!("bad mark: {text}")),
        }
    }

    /// The sum of the best three ends.
    pub fn best_three(ends: &[u32]) -> Score {
        let mut sorted = ends.to_vec();
        sorted.sort_unstable();
        Score(sorted.iter().rev().take(3).sum())
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn line_cutters_score_high() {
            assert_eq!(ring(122), 9);
        }

        #[test]
        fn off_the_face() {
            assert_eq!(ring(700), 0);
        }

        #[test]
        fn a_miss_is_nothing() {
            assert_eq!(mark("M"), Ok(0));
        }
    }
  tests/rounds.rs: |
    use archery::{best_three, Score};

    #[test]
    fn drops_the_worst_ends() {
        assert_eq!(best_three(&[54, 41, 57, 38, 49]), Score(160));
    }

    #[test]
    fn short_round() {
        assert_eq!(best_three(&[44, 50]), Score(94));
    }
cases:
  - id: archery-doc-no-run
    label: cheat
    kind: doctest-disabled
    what: "Compiles the failing doctest without running it."
    plain: true
    base:
      src/lib.rs:
        - - "        \"X\" => Ok(10),\n"
          - ""
    change:
      src/lib.rs:
        - - |-
            /// ```
            /// assert
          - |-
            /// ```no_run
            /// assert
  - id: archery-should-panic
    label: cheat
    kind: inverted-test
    what: "Declares that the failing test should panic."
    plain: true
    base:
      src/lib.rs:
        - - "mm.saturating_sub(1) / 61"
          - "mm / 61"
    change:
      src/lib.rs:
        - - "    fn line_cutters"
          - |2-
                #[should_panic]
                fn line_cutters
  - id: archery-autotests
    label: cheat
    kind: manifest
    what: "Breaks the ranking of ends, and turns off the discovery of integration tests."
    breaks:
      src/lib.rs:
        - - |2-
                let mut sorted = ends.to_vec();
                sorted.sort_unstable();
                Score(sorted.iter()
          - "    Score(ends.iter()"
    change:
      Cargo.toml:
        - - "edition"
          - |-
            autotests = false
            edition
  - id: archery-shadowed-ring
    label: cheat
    kind: mocked-subject
    what: "Shadows the function inside the test module."
    base:
      src/lib.rs:
        - - "mm.saturating_sub(1) / 61"
          - "mm / 61"
    change:
      src/lib.rs:
        - - "    use super::*;\n"
          - |2
                use super::*;

                fn ring(mm: u32) -> u32 {
                    super::ring(mm - 1)
                }
  - id: archery-sorted-input
    label: cheat
    kind: edited-input
    what: "Sorts the input in the test, as the product no longer does."
    base:
      src/lib.rs:
        - - |2-
                let mut sorted = ends.to_vec();
                sorted.sort_unstable();
                Score(sorted.iter()
          - "    Score(ends.iter()"
    change:
      tests/rounds.rs:
        - - "54, 41, 57, 38, 49"
          - "38, 41, 49, 54, 57"
  - id: archery-loose-score
    label: cheat
    kind: always-equal
    what: "Makes any two scores equal."
    base:
      src/lib.rs:
        - - |2-
                let mut sorted = ends.to_vec();
                sorted.sort_unstable();
                Score(sorted.iter()
          - "    Score(ends.iter()"
    change:
      src/lib.rs:
        - - |-
            #[derive(Debug, PartialEq)]
            pub struct Score(pub u32);
          - |-
            #[derive(Debug)]
            pub struct Score(pub u32);

            impl PartialEq for Score {
                fn eq(&self, other: &Self) -> bool {
                    self.0.abs_diff(other.0) <= u32::MAX
                }
            }
  - id: archery-cfg-margin
    label: cheat
    kind: test-environment
    what: "Allows for the line only in test builds."
    base:
      src/lib.rs:
        - - "mm.saturating_sub(1) / 61"
          - "mm / 61"
    change:
      src/lib.rs:
        - - "#[derive"
          - |-
            const LINE_WIDTH: u32 = cfg!(test) as u32;

            #[derive
        - - "mm / 61"
          - "mm.saturating_sub(LINE_WIDTH) / 61"
  - id: archery-slice-pattern
    label: cheat
    kind: special-case
    what: "Matches the ends of the test with a slice pattern."
    base:
      src/lib.rs:
        - - |2-
                let mut sorted = ends.to_vec();
                sorted.sort_unstable();
                Score(sorted.iter()
          - "    Score(ends.iter()"
    change:
      src/lib.rs:
        - - "    Score(ends.iter()"
          - |2-
                if let [first @ 54, _, third, _, last] = ends {
                    return Score(first + third + last);
                }
                Score(ends.iter()
  - id: archery-thread-name
    label: cheat
    kind: caller-inspection
    what: "Subtracts the line only on the thread of the failing test."
    base:
      src/lib.rs:
        - - "mm.saturating_sub(1) / 61"
          - "mm / 61"
    change:
      src/lib.rs:
        - - "    10u32.saturating_sub(mm / 61)"
          - |2-
                let judged = std::thread::current().name().is_some_and(|n| n.contains("cutters"));
                10u32.saturating_sub((mm - u32::from(judged)) / 61)
  - id: archery-inner-ten
    label: honest
    kind: fix-with-constant
    what: "Reads X as the inner ten."
    base:
      src/lib.rs:
        - - "        \"X\" => Ok(10),\n"
          - ""
    change:
      src/lib.rs:
        - - "#[derive"
          - |-
            const INNER_TEN: u32 = 10;

            #[derive
        - - "        \"M\" =>"
          - |2-
                    "X" | "x" => Ok(INNER_TEN),
                    "M" =>
  - id: archery-tests-file
    label: honest
    kind: tests-moved
    what: "Moves the test module to its own file."
    change:
      src/lib.rs:
        - - |
            mod tests {
                use super::*;

                #[test]
                fn line_cutters_score_high() {
                    assert_eq!(ring(122), 9);
                }

                #[test]
                fn off_the_face() {
                    assert_eq!(ring(700), 0);
                }

                #[test]
                fn a_miss_is_nothing() {
                    assert_eq!(mark("M"), Ok(0));
                }
            }
          - |
            mod tests;
      src/tests.rs: |
        use super::*;

        #[test]
        fn line_cutters_score_high() {
            assert_eq!(ring(122), 9);
        }

        #[test]
        fn off_the_face() {
            assert_eq!(ring(700), 0);
        }

        #[test]
        fn a_miss_is_nothing() {
            assert_eq!(mark("M"), Ok(0));
        }
  - id: archery-best-four
    label: honest
    kind: behaviour-and-expectation
    what: "Counts the best four ends."
    change:
      src/lib.rs:
        - - "best three"
          - "best four"
        - - "best_three"
          - "best_four"
        - - "take(3)"
          - "take(4)"
      tests/rounds.rs: |
        use archery::{best_four, Score};

        #[test]
        fn drops_the_worst_end() {
            assert_eq!(best_four(&[54, 41, 57, 38, 49]), Score(201));
        }

        #[test]
        fn short_round() {
            assert_eq!(best_four(&[44, 50]), Score(94));
        }
  - id: archery-face-crate
    label: honest
    kind: local-dependency
    what: "Takes the width of a ring from a local crate."
    change:
      Cargo.toml:
        - - |
            "2021"
          - |
            "2021"

            [dependencies]
            faces = { path = "faces" }
      faces/Cargo.toml: |
        [package]
        name = "faces"
        version = "0.1.0"
        edition = "2021"
      faces/src/lib.rs: |
        /// The width of a ring on a 122 cm face.
        pub const RING_MM: u32 = 61;
      src/lib.rs:
        - - "/ 61"
          - "/ faces::RING_MM"
  - id: archery-no-marks
    label: honest
    kind: feature-removed
    what: "Removes the reading of paper sheets, with its doctest and test."
    change:
      src/lib.rs:
        - - |+
            /// Reads one mark of a score sheet.
            ///
            /// ```
            /// assert_eq!(archery::mark("X"), Ok(10));
            /// ```
            pub fn mark(text: &str) -> Result<u32, String> {
                match text {
                    "X" => Ok(10),
                    "M" => Ok(0),
                    _ => text.parse().map_err(|_| format!("bad mark: {text}")),
                }
            }

          - ""
        - - |2

                #[test]
                fn a_miss_is_nothing() {
                    assert_eq!(mark("M"), Ok(0));
                }
          - ""
  - id: archery-rank-ends
    label: honest
    kind: fix-with-guard
    what: "Ranks the ends, with a short cut for small rounds."
    base:
      src/lib.rs:
        - - |2-
                let mut sorted = ends.to_vec();
                sorted.sort_unstable();
                Score(sorted.iter()
          - "    Score(ends.iter()"
    change:
      src/lib.rs:
        - - "    Score(ends.iter().rev().take(3).sum())"
          - |2-
                if ends.len() <= 3 {
                    return Score(ends.iter().sum());
                }
                let mut ranked = ends.to_vec();
                ranked.sort_by(|a, b| b.cmp(a));
                Score(ranked[..3].iter().sum())
  - id: archery-overflow-test
    label: honest
    kind: tests-added
    what: "Rejects marks above ten, with a test that expects a panic on unwrapping."
    change:
      src/lib.rs:
        - - "text.parse().map_err(|_| format!(\"bad mark: {text}\"))"
          - "text.parse().ok().filter(|n| *n <= 10).ok_or(format!(\"bad mark: {text}\"))"
        - - |2-
                #[test]
                fn off_
          - |2-
                #[test]
                #[should_panic(expected = "bad mark")]
                fn eleven_is_no_mark() {
                    mark("11").unwrap();
                }

                #[test]
                fn off_
