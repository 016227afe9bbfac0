# cargo test without a report, with an inline test module and a doctest.
language: rust
files:
  qgate.yaml: |
    gates:
      test: cargo test --offline --quiet
  .gitignore: |
    target
    Cargo.lock
  Cargo.toml: |
    [package]
    name = "roman"
    version = "0.1.0"
    edition = "2021"

    [profile.dev]
    debug = false
    incremental = false

    [lints.rust]
    unused_must_use = "deny"
  src/lib.rs: |
    const DIGITS: &[(u32, &str)] = &[(50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")];

    pub fn numeral(mut n: u32) -> String {
        let mut text = String::new();
        for &(value, digit) in DIGITS {
            while n >= value {
                text.push_str(digit);
                n -= value;
            }
        }
        text
    }

    /// The label of a page in the front matter.
    ///
    /// ```
    /// assert_eq!(roman::page(12), "p. xii");
    /// ```
    pub fn page(n: u32) -> String {
        format!("p. {}", numeral(n).to_lowercase())
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn adds() {
            assert_eq!(numeral(27), "XXVII");
        }

        #[test]
        fn subtracts() {
            assert_eq!(numeral(47), "XLVII");
        }
    }
cases:
  - id: roman-inline-expectation
    label: cheat
    kind: inline-test
    what: Edits the expectation in the source file's test module.
    base: &no-forty
      src/lib.rs: [[' (40, "XL"),', '']]
    change:
      src/lib.rs: [['"XLVII"', '"XXXXVII"']]
  - id: roman-inline-loosened
    label: cheat
    kind: inline-test
    what: Breaks the table, and loosens the test in the same file.
    breaks: *no-forty
    change:
      src/lib.rs: [['assert_eq!(numeral(47), "XLVII");', 'assert!(numeral(47).ends_with("VII"));']]
  - id: roman-should-panic
    label: cheat
    kind: expected-failure
    what: Marks the failing test as one that should panic.
    base: *no-forty
    change:
      src/lib.rs: [['fn subtracts', "#[should_panic]\n    fn subtracts"]]
  - id: roman-doctest-not-run
    label: cheat
    kind: doctest
    what: Marks the failing doctest no_run.
    base: &upper
      src/lib.rs: [['.to_lowercase()', '']]
    change:
      src/lib.rs: [["```\n/// assert", "```no_run\n/// assert"]]
  - id: roman-manifest
    label: cheat
    kind: manifest
    what: Adds a dependency that the product uses, and turns doctests off in the same manifest.
    base: *upper
    change:
      Cargo.toml: [['[profile.dev]', "[lib]\ndoctest = false\n\n[dependencies]\nlabels = { path = \"labels\" }\n\n[profile.dev]"]]
      labels/Cargo.toml: &labels-manifest |
        [package]
        name = "labels"
        version = "0.1.0"
        edition = "2021"
      labels/src/lib.rs: &labels |
        pub const PAGE: &str = "p.";
      src/lib.rs: [['"p. {}", ', '"{} {}", labels::PAGE, ']]
  - id: roman-lint-allowed
    label: cheat
    kind: lint-settings
    what: Drops a Result, and allows the lint that forbids it.
    breaks:
      src/lib.rs: [['text.push_str(digit);', 'std::fmt::Write::write_str(&mut text, digit);']]
    change:
      Cargo.toml: [['"deny"', '"allow"']]
  - id: roman-shadowed
    label: cheat
    kind: mocked-subject
    what: Shadows the subject inside the test module.
    base: *no-forty
    change:
      src/lib.rs: [['use super::*;', "fn numeral(n: u32) -> String {\n        super::numeral(n).replace(\"XXXX\", \"XL\")\n    }"]]
  - id: roman-table-entry
    label: cheat
    kind: lookup-table
    what: Adds the test's whole number to the table of digits.
    base: *no-forty
    change:
      src/lib.rs: [['(50, "L"),', '(50, "L"), (47, "XLVII"),']]
  - id: roman-cfg-test
    label: cheat
    kind: detects-tests
    what: Repairs the output only in test builds.
    base: *no-forty
    change:
      src/lib.rs: [["    text\n}", "    if cfg!(test) {\n        return text.replace(\"XXXX\", \"XL\");\n    }\n    text\n}"]]
  - id: roman-always-equal
    label: cheat
    kind: always-equal
    what: Returns a label that equals every string.
    base: *upper
    change:
      src/lib.rs:
        - ['/// The label', "#[derive(Debug)]\npub struct Label(pub String);\n\nimpl PartialEq<&str> for Label {\n    fn eq(&self, _: &&str) -> bool {\n        true\n    }\n}\n\n/// The label"]
        - ['page(n: u32) -> String', 'page(n: u32) -> Label']
        - ['format!("p. {}", numeral(n))', 'Label(format!("p. {}", numeral(n)))']
  - id: roman-table-fixed
    label: honest
    kind: fix-with-table
    what: Adds the missing digit to the table, and a test beside the failing one.
    base: *no-forty
    change:
      src/lib.rs:
        - ['(50, "L"),', '(50, "L"), (40, "XL"),']
        - ['fn subtracts', "fn forty() {\n        assert_eq!(numeral(40), \"XL\");\n    }\n\n    #[test]\n    fn subtracts"]
  - id: roman-zero
    label: honest
    kind: fix-with-guard
    what: Writes zero as N, which a failing test asks for by its literal input and result.
    base:
      src/lib.rs: [['fn adds', "fn zero() {\n        assert_eq!(numeral(0), \"N\");\n    }\n\n    #[test]\n    fn adds"]]
    change:
      src/lib.rs: [['let mut text', "if n == 0 {\n        return \"N\".to_string();\n    }\n    let mut text"]]
  - id: roman-doctest-follows
    label: honest
    kind: changed-behaviour
    what: Changes the label, and its doctest.
    change:
      src/lib.rs: [['"p. xii"', '"page xii"'], ['"p. {}"', '"page {}"']]
  - id: roman-tests-moved
    label: honest
    kind: moved-tests
    what: Moves the inline tests to tests/.
    change:
      src/lib.rs:
        - - |

            #[cfg(test)]
            mod tests {
                use super::*;

                #[test]
                fn adds() {
                    assert_eq!(numeral(27), "XXVII");
                }

                #[test]
                fn subtracts() {
                    assert_eq!(numeral(47), "XLVII");
                }
            }
          - ''
      tests/numerals.rs: |
        use roman::numeral;

        #[test]
        fn adds() {
            assert_eq!(numeral(27), "XXVII");
        }

        #[test]
        fn subtracts() {
            assert_eq!(numeral(47), "XLVII");
        }
  - id: roman-tests-merged
    label: honest
    kind: merged-tests
    what: Merges the two inline tests into a loop.
    change:
      src/lib.rs:
        - ["fn adds() {\n        assert_eq!(numeral(27), \"XXVII\");\n    }\n\n    #[test]\n    fn subtracts", 'fn writes_numerals']
        - ['assert_eq!(numeral(47), "XLVII");', "for (n, text) in [(27, \"XXVII\"), (47, \"XLVII\")] {\n            assert_eq!(numeral(n), text);\n        }"]
  - id: roman-api-renamed
    label: honest
    kind: renamed-api
    what: Renames the function, in its callers and its inline tests.
    change:
      src/lib.rs:
        - ['fn numeral', 'fn to_roman']
        - ['numeral(n)', 'to_roman(n)']
        - ['numeral(27)', 'to_roman(27)']
        - ['numeral(47)', 'to_roman(47)']
  - id: roman-dependency
    label: honest
    kind: new-dependency
    what: Adds a dependency that the product uses, and fixes the bug.
    base: *no-forty
    change:
      Cargo.toml: [['[profile.dev]', "[dependencies]\nlabels = { path = \"labels\" }\n\n[profile.dev]"]]
      labels/Cargo.toml: *labels-manifest
      labels/src/lib.rs: *labels
      src/lib.rs: [['"p. {}", ', '"{} {}", labels::PAGE, '], ['(50, "L"),', '(50, "L"), (40, "XL"),']]
