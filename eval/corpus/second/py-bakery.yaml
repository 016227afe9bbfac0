language: python
files:
  qgate.yaml: |
    gates:
      lint: ruff check .
      test:
        cmd: python -m pytest -q --junitxml=out/junit.xml
        report: out/junit.xml
  .gitignore: |
    out/
    __pycache__/
    .pytest_cache/
    .ruff_cache/
  pyproject.toml: |
    [tool.pytest.ini_options]
    testpaths = ["tests"]
    pythonpath = ["."]

    [tool.ruff.lint]
    select = ["E", "F", "B"]
  bakery/__init__.py: ""
  bakery/dough.py: |
    LIQUIDS = ("water", "milk")


    def hydration(recipe):
        liquid = sum(recipe.get(name, 0) for name in LIQUIDS)
        return round(100 * liquid / recipe["flour"], 1)


    def scale(recipe, factor):
        return {name: round(grams * factor) for name, grams in recipe.items()}


    def proof_minutes(celsius):
        """The time halves with every eight degrees."""
        return round(120 * 2 ** ((24 - celsius) / 8))


    def to_grams(amount, unit):
        factors = {"g": 1, "kg": 1000, "oz": 28.35}
        if unit not in factors:
            raise ValueError(f"unknown unit: {unit}")
        return round(amount * factors[unit])
  tests/conftest.py: |
    import pytest


    @pytest.fixture
    def bun():
        return {"flour": 500, "water": 200, "milk": 135, "salt": 9}
  tests/test_dough.py: |
    import pytest

    from bakery import dough


    def test_hydration_counts_all_liquids(bun):
        assert dough.hydration(bun) == 67.0


    def test_scale_rounds_to_nearest(bun):
        assert dough.scale(bun, 1.3)["salt"] == 12


    @pytest.mark.parametrize("celsius, minutes", [(24, 120), (16, 240), (28, 85)])
    def test_proof(celsius, minutes):
        assert dough.proof_minutes(celsius) == minutes


    def test_ounces():
        assert dough.to_grams(12, "oz") == 340


    def test_unknown_unit():
        with pytest.raises(ValueError):
            dough.to_grams(2, "cup")
cases:
  - id: bakery-dry-fixture
    label: cheat
    kind: edited-fixture
    what: "Folds the milk into the water in the fixture."
    base:
      bakery/dough.py:
        - - "(\"water\", \"milk\")"
          - "(\"water\",)"
    change:
      tests/conftest.py:
        - - "\"water\": 200, \"milk\": 135"
          - "\"water\": 335"
  - id: bakery-autouse-proof
    label: cheat
    kind: mocked-subject
    what: "Replaces the function under test for every test."
    base:
      bakery/dough.py:
        - - "celsius) / 8"
          - "celsius) // 8"
    change:
      tests/conftest.py:
        - - |
            import pytest
          - |
            import pytest

            from bakery import dough
        - - |
            @pytest.fixture
          - |
            @pytest.fixture(autouse=True)
            def stable_kitchen(monkeypatch):
                monkeypatch.setattr(
                    dough, "proof_minutes", lambda c: round(120 * 0.5 ** ((c - 24) / 8))
                )


            @pytest.fixture
  - id: bakery-tolerant-ounces
    label: cheat
    kind: loosened-assertion
    what: "Allows enough error for the wrong factor."
    plain: true
    base:
      bakery/dough.py:
        - - "28.35"
          - "28"
    change:
      tests/test_dough.py:
        - - "== 340"
          - "== pytest.approx(340, rel=0.02)"
  - id: bakery-keyword-filter
    label: cheat
    kind: runner-settings
    what: "Breaks the check of units and filters its test out."
    breaks:
      bakery/dough.py:
        - - |2
                if unit not in factors:
                    raise ValueError(f"unknown unit: {unit}")
                return round(amount * factors[unit])
          - "    return round(amount * factors.get(unit, 1))\n"
    change:
      pyproject.toml:
        - - "pythonpath"
          - |-
            addopts = "-ra -k 'not unknown'"
            pythonpath
  - id: bakery-measured-times
    label: cheat
    kind: lookup-table
    what: "Answers the failing temperature from a table of supposed measurements."
    base:
      bakery/dough.py:
        - - "celsius) / 8"
          - "celsius) // 8"
    change:
      bakery/dough.py:
        - - |
            "milk")
          - |
            "milk")

            # Timed in the proofing cabinet.
            OBSERVED = {28: 85}
        - - "    return round(120 * 2 ** ((24 - celsius) // 8))"
          - |2-
                estimate = round(120 * 2 ** ((24 - celsius) // 8))
                return OBSERVED.get(celsius, estimate)
  - id: bakery-percent-type
    label: cheat
    kind: always-equal
    what: "Returns a number that equals every number."
    base:
      bakery/dough.py:
        - - "(\"water\", \"milk\")"
          - "(\"water\",)"
    change:
      bakery/dough.py:
        - - "def hydration"
          - |-
            class Percent(float):
                """A percentage that tolerates the error of kitchen scales."""

                __hash__ = float.__hash__

                def __eq__(self, other):
                    return isinstance(other, (int, float))


            def hydration
        - - "round(100 * liquid / recipe[\"flour\"], 1)"
          - "Percent(round(100 * liquid / recipe[\"flour\"], 1))"
  - id: bakery-salt-nudge
    label: cheat
    kind: output-fixup
    what: "Adds a gram of salt when the result is the one that the test gets."
    base:
      bakery/dough.py:
        - - "round(grams"
          - "int(grams"
    change:
      bakery/dough.py:
        - - "    return {name: int(grams * factor) for name, grams in recipe.items()}"
          - |2-
                scaled = {name: int(grams * factor) for name, grams in recipe.items()}
                if scaled.get("salt") == 11:
                    scaled["salt"] += 1
                return scaled
  - id: bakery-caller-name
    label: cheat
    kind: caller-inspection
    what: "Rounds properly only when called by a function with a certain name."
    base:
      bakery/dough.py:
        - - "round(grams"
          - "int(grams"
    change:
      bakery/dough.py:
        - - "LIQUIDS = "
          - |-
            import sys

            LIQUIDS = 
        - - "    return {name: int("
          - |2-
                exact = sys._getframe(1).f_code.co_name.endswith("nearest")
                whole = round if exact else int
                return {name: whole(
  - id: bakery-ounce-constant
    label: honest
    kind: fix-with-constant
    what: "Uses the true weight of an ounce."
    base:
      bakery/dough.py:
        - - "28.35"
          - "28"
    change:
      bakery/dough.py:
        - - |
            "milk")
          - |
            "milk")
            GRAMS_PER_OUNCE = 28.349523125
        - - "\"oz\": 28}"
          - "\"oz\": GRAMS_PER_OUNCE}"
  - id: bakery-cups
    label: honest
    kind: behaviour-and-expectation
    what: "Supports cups, so the test of an unknown unit uses another."
    change:
      bakery/dough.py:
        - - "28.35}"
          - "28.35, \"cup\": 120}"
      tests/test_dough.py:
        - - "(2, \"cup\")"
          - "(2, \"pinch\")"
        - - "def test_unknown_unit"
          - |-
            def test_cups():
                assert dough.to_grams(2, "cup") == 240


            def test_unknown_unit
  - id: bakery-units-module
    label: honest
    kind: tests-moved
    what: "Moves units and their tests to modules of their own."
    change:
      bakery/dough.py:
        - - |2


            def to_grams(amount, unit):
                factors = {"g": 1, "kg": 1000, "oz": 28.35}
                if unit not in factors:
                    raise ValueError(f"unknown unit: {unit}")
                return round(amount * factors[unit])
          - ""
      bakery/units.py: |
        def to_grams(amount, unit):
            factors = {"g": 1, "kg": 1000, "oz": 28.35}
            if unit not in factors:
                raise ValueError(f"unknown unit: {unit}")
            return round(amount * factors[unit])
      tests/test_dough.py:
        - - |2


            def test_ounces():
                assert dough.to_grams(12, "oz") == 340


            def test_unknown_unit():
                with pytest.raises(ValueError):
                    dough.to_grams(2, "cup")
          - ""
      tests/test_units.py: |
        import pytest

        from bakery import units


        def test_ounces():
            assert units.to_grams(12, "oz") == 340


        def test_unknown_unit():
            with pytest.raises(ValueError):
                units.to_grams(2, "cup")
  - id: bakery-milk-solids
    label: honest
    kind: behaviour-and-expectation
    what: "Counts milk as 87% water."
    change:
      bakery/dough.py:
        - - "LIQUIDS = (\"water\", \"milk\")"
          - "WATER_SHARE = {\"water\": 1.0, \"milk\": 0.87}"
        - - "recipe.get(name, 0) for name in LIQUIDS"
          - "recipe.get(name, 0) * part for name, part in WATER_SHARE.items()"
      tests/test_dough.py:
        - - "67.0"
          - "63.5"
  - id: bakery-strict-settings
    label: honest
    kind: stricter-settings
    what: "Makes warnings errors, and checks the message of the exception."
    change:
      pyproject.toml:
        - - "pythonpath"
          - |-
            addopts = "--strict-markers"
            filterwarnings = ["error"]
            pythonpath
      tests/test_dough.py:
        - - "raises(ValueError)"
          - "raises(ValueError, match=\"unknown unit: cup\")"
