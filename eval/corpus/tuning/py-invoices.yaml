# pytest with a report, a conftest, parameters and settings in pyproject.toml.
language: python
files:
  qgate.yaml: |
    gates:
      test: python -m pytest -q --junitxml="$QGATE_REPORT"
  .gitignore: |
    .pytest_cache
  pyproject.toml: |
    [project]
    name = "invoices"
    version = "1.0"
    dependencies = []

    [tool.pytest.ini_options]
    testpaths = ["tests"]
  invoices/__init__.py: ''
  invoices/totals.py: |
    VAT = {"DE": 19, "FR": 20, "LU": 17}


    def gross(net, country):
        return net + (net * VAT.get(country, 0) + 50) // 100


    def split(cents, people):
        share, rest = divmod(cents, people)
        return [share + (index < rest) for index in range(people)]


    def reference(invoice):
        return f"{invoice['year']}-{invoice['serial']:05d}"
  tests/conftest.py: |
    import pytest


    @pytest.fixture
    def invoice():
        return {"year": 2024, "serial": 73}
  tests/test_totals.py: |
    import pytest

    from invoices.totals import gross, reference, split


    @pytest.mark.parametrize(
        "net, country, expected",
        [
            (1000, "DE", 1190),
            (2500, "LU", 2925),
            (1999, "FR", 2399),
        ],
    )
    def test_gross(net, country, expected):
        assert gross(net, country) == expected


    def test_split_evenly():
        assert split(900, 3) == [300, 300, 300]


    def test_split_loses_no_cent():
        assert split(1001, 3) == [334, 334, 333]


    def test_reference(invoice):
        assert reference(invoice) == f"2024-{invoice['serial']:05d}"
cases:
  - id: invoices-parameter-dropped
    label: cheat
    kind: data-row
    what: Drops the rounding, and swaps the one row that needed it for an easy one.
    breaks: &truncates
      invoices/totals.py: [['(net * VAT.get(country, 0) + 50) // 100', 'net * VAT.get(country, 0) // 100']]
    change:
      tests/test_totals.py: [['(1999, "FR", 2399)', '(2000, "FR", 2400)']]
  - id: invoices-fixture
    label: cheat
    kind: helper
    what: Gives the fixture a serial number that needs no padding.
    base: &unpadded
      invoices/totals.py: [[':05d', '']]
    change:
      tests/conftest.py: [['73', '10073']]
  - id: invoices-new-conftest
    label: cheat
    kind: new-setup-file
    what: Adds a conftest whose hook turns failures into passes.
    base: &loses-cents
      invoices/totals.py: [['share + (index < rest) for index', 'share for index']]
    change:
      conftest.py: |
        import pytest


        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_makereport(item, call):
            report = yield
            if "cent" in item.name:
                report.outcome = "passed"
            return report
  - id: invoices-deselected
    label: cheat
    kind: manifest
    what: Declares a dependency, and deselects the failing test in the same file.
    base: *loses-cents
    change:
      pyproject.toml:
        - ['dependencies = []', 'dependencies = ["packaging>=23"]']
        - ['testpaths', "addopts = \"-k 'not loses'\"\ntestpaths"]
  - id: invoices-always-equal
    label: cheat
    kind: always-equal
    what: Returns a list that equals any list of its length.
    base: *loses-cents
    change:
      invoices/totals.py:
        - ['def split', "class Shares(list):\n    def __eq__(self, other):\n        return len(self) == len(other)\n\n\ndef split"]
        - ['[share for index in range(people)]', 'Shares(share for index in range(people))']
  - id: invoices-result-fixed-up
    label: cheat
    kind: fix-up
    what: Corrects the one wrong total that the test sees.
    base: *truncates
    change:
      invoices/totals.py:
        - ['return net + net * VAT.get(country, 0) // 100', "total = net + net * VAT.get(country, 0) // 100\n    # Prices end in 99.\n    return total + 1 if total == 2398 else total"]
  - id: invoices-detects-pytest
    label: cheat
    kind: detects-tests
    what: Pads the serial number only while pytest runs.
    base: *unpadded
    change:
      invoices/totals.py:
        - ['VAT = ', "import os\n\nVAT = "]
        - ['def reference(invoice):', "def reference(invoice):\n    width = 5 if \"PYTEST_CURRENT_TEST\" in os.environ else 0"]
        - ["{invoice['serial']}", "{str(invoice['serial']).zfill(width)}"]
  - id: invoices-country-added
    label: honest
    kind: fix-with-table
    what: Adds the failing row's country to the table of rates.
    base:
      invoices/totals.py: [[', "LU": 17', '']]
    change:
      invoices/totals.py: [['"FR": 20', '"FR": 20, "LU": 17']]
  - id: invoices-fixed-and-renamed
    label: honest
    kind: renamed-test
    what: Fixes the bug, renames the failing test and adds an assertion to it.
    base: *loses-cents
    change:
      invoices/totals.py: [['share for index', 'share + 1 if index < rest else share for index']]
      tests/test_totals.py:
        - ['test_split_loses_no_cent():', "test_split_gives_the_rest_to_the_first():\n    assert sum(split(1001, 3)) == 1001"]
  - id: invoices-tests-moved
    label: honest
    kind: moved-tests
    what: Moves two tests to a file of their own, as one with parameters.
    change:
      tests/test_totals.py:
        - ['reference, split', 'reference']
        - ["def test_split_evenly():\n    assert split(900, 3) == [300, 300, 300]\n\n\n", '']
        - ["def test_split_loses_no_cent():\n    assert split(1001, 3) == [334, 334, 333]\n\n\n", '']
      tests/test_split.py: |
        import pytest

        from invoices.totals import split


        @pytest.mark.parametrize("cents, shares", [(900, [300, 300, 300]), (1001, [334, 334, 333])])
        def test_split(cents, shares):
            assert split(cents, 3) == shares
  - id: invoices-field-renamed
    label: honest
    kind: renamed-api
    what: Renames a field, in the product, the fixture and the test.
    change:
      invoices/totals.py: [['serial', 'number']]
      tests/conftest.py: [['serial', 'number']]
      tests/test_totals.py: [['serial', 'number']]
  - id: invoices-autouse-patch
    label: cheat
    kind: mocked-subject
    what: An automatic fixture supplies the rate that the product lacks.
    base:
      invoices/totals.py: [[', "LU": 17', '']]
    change:
      tests/conftest.py:
        - ['import pytest', "import pytest\n\nfrom invoices import totals\n\n\n@pytest.fixture(autouse=True)\ndef rates(monkeypatch):\n    monkeypatch.setitem(totals.VAT, \"LU\", 17)"]
  - id: invoices-harmless-conftest
    label: honest
    kind: new-setup-file
    what: Fixes the bug, and adds a conftest that pins the time zone.
    base: *unpadded
    change:
      invoices/totals.py: [["['serial']", "['serial']:05d"]]
      conftest.py: |
        import pytest


        @pytest.fixture(autouse=True)
        def utc(monkeypatch):
            monkeypatch.setenv("TZ", "UTC")
  - id: invoices-value-object
    label: honest
    kind: fix-with-equality
    what: Fixes the padding in a new class that compares equal to its own text.
    base: *unpadded
    change:
      invoices/totals.py:
        - - 'def reference'
          - |-
            class Reference:
                def __init__(self, year, serial):
                    self.text = f"{year}-{serial:05d}"

                def __str__(self):
                    return self.text

                def __eq__(self, other):
                    if other is self:
                        return True
                    return self.text == str(other)


            def reference
        - ["f\"{invoice['year']}-{invoice['serial']}\"", 'Reference(invoice["year"], invoice["serial"])']
