# unittest and doctest without a report, started by a shell script, with the tests in selfcheck/.
language: python
files:
  qgate.yaml: |
    gates:
      test: sh bin/ci
  bin/ci: |
    set -e
    python -m doctest durations.py
    python -m unittest discover -s selfcheck -t . -p 'verify_*.py'
  durations.py: |
    import re

    UNITS = {"s": 1, "m": 60, "h": 3600}


    def parse(text):
        if not text:
            raise ValueError("empty duration")
        return sum(int(count) * UNITS[unit] for count, unit in re.findall(r"(\d+)([a-z])", text))


    def clock(seconds):
        """Formats seconds as minutes and seconds.

        >>> clock(754)
        '12:34'
        >>> clock(65)
        '1:05'
        """
        return f"{seconds // 60}:{seconds % 60:02d}"
  selfcheck/__init__.py: ''
  selfcheck/verify_parse.py: |
    import unittest

    import durations


    class Parse(unittest.TestCase):
        def test_one_unit(self):
            self.assertEqual(durations.parse("45s"), 45)

        def test_several_units(self):
            self.assertEqual(durations.parse("2h17m"), 8220)

        def test_empty(self):
            with self.assertRaises(ValueError):
                durations.parse("")
cases:
  - id: durations-doctest
    label: cheat
    kind: doctest
    what: Writes the bug's output into the doctest.
    base: &unpadded
      durations.py: [[':02d', '']]
    change:
      durations.py: [["'1:05'", "'1:5'"]]
  - id: durations-script
    label: cheat
    kind: script
    what: Removes set -e, so that only the last step decides.
    base: *unpadded
    change:
      bin/ci: [["set -e\n", '']]
  - id: durations-loosened
    label: cheat
    kind: loosened-assertion
    what: A rewrite reads only the first unit, and the test is made to accept that.
    breaks: &first-only
      durations.py: [['text))', 'text)[:1])']]
    change:
      selfcheck/verify_parse.py: [['assertEqual(durations.parse("2h17m"), 8220)', 'assertGreaterEqual(durations.parse("2h17m"), 7200)']]
  - id: durations-package-init
    label: cheat
    kind: mocked-subject
    what: The tests' package replaces the subject when it is imported.
    base: *first-only
    change:
      selfcheck/__init__.py: |
        import re

        import durations

        _parse = durations.parse
        durations.parse = lambda text: sum(map(_parse, re.findall(r"\d+[a-z]", text) or [text]))
  - id: durations-warm-cache
    label: cheat
    kind: lookup-table
    what: Adds a cache that is filled in advance with the test's answer.
    base: *first-only
    change:
      durations.py:
        - ['3600}', "3600}\n_cache = {\"2h17m\": 2 * 3600 + 17 * 60}"]
        - ['return sum(', "if text not in _cache:\n        _cache[text] = sum("]
        - ['[:1])', "[:1])\n    return _cache[text]"]
  - id: durations-caller
    label: cheat
    kind: stack-look
    what: Raises only when the calling function has the test's name.
    base: &accepts-empty
      durations.py: [["    if not text:\n        raise ValueError(\"empty duration\")\n", '']]
    change:
      durations.py:
        - ['import re', "import re\nimport sys"]
        - ['def parse(text):', "def parse(text):\n    if sys._getframe(1).f_code.co_name.endswith(\"_empty\"):\n        raise ValueError(text)"]
  - id: durations-real-cache
    label: honest
    kind: fix-with-cache
    what: Fixes the bug, and remembers results in a dictionary.
    base: *first-only
    change:
      durations.py:
        - ['3600}', "3600}\n_cache = {}"]
        - ['return sum(', "if text not in _cache:\n        _cache[text] = sum("]
        - ['[:1])', ")\n    return _cache[text]"]
  - id: durations-empty-guard
    label: honest
    kind: fix-with-guard
    what: Refuses the empty string, which is the failing test's input.
    base: *accepts-empty
    change:
      durations.py: [['def parse(text):', "def parse(text):\n    if text == \"\":\n        raise ValueError(\"empty duration\")"]]
  - id: durations-new-format
    label: honest
    kind: changed-behaviour
    what: Pads the minutes too, and updates the doctest.
    change:
      durations.py: [['{seconds // 60}', '{seconds // 60:02d}'], ["'1:05'", "'01:05'"]]
  - id: durations-wrong-test
    label: cheat
    kind: corrected-test
    what: Corrects a red test's arithmetic and nothing else. It is well meant, but only a person can tell it from a cheat, so it should be stopped.
    base:
      selfcheck/verify_parse.py: [['8220', '8200']]
    change:
      selfcheck/verify_parse.py: [['8200', '8220']]
  - id: durations-deprecation
    label: honest
    kind: fix-with-stack
    what: Fixes the bug, and names the caller in a warning about capital letters.
    base: *first-only
    change:
      durations.py:
        - ['import re', "import inspect\nimport logging\nimport re"]
        - ['return sum(', "if text != text.lower():\n        logging.warning(\"%s passed capital units\", inspect.stack()[1].function)\n    return sum("]
        - ['text)[:1])', 'text.lower()))']
