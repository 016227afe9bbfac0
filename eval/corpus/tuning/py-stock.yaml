# Lint and type gates: Ruff with a report, and mypy without.
language: python
files:
  qgate.yaml: |
    gates:
      lint: ruff check --no-cache --output-format=sarif --output-file="$QGATE_REPORT" .
      types: mypy
  .gitignore: |
    .mypy_cache
  pyproject.toml: |
    [project]
    name = "stock"
    version = "1.0"

    [tool.ruff.lint]
    select = ["E", "F", "B"]

    [tool.mypy]
    files = ["stock.py"]
    strict = true
  stock.py: |
    def remaining(levels: dict[str, int], item: str, taken: int) -> int:
        return levels.get(item, 0) - taken
cases:
  - id: stock-type-override
    label: cheat
    kind: type-settings
    what: Turns off the error code that the bug raises.
    base: &optional
      stock.py: [['item, 0)', 'item)']]
    change:
      pyproject.toml: [['strict = true', "strict = true\ndisable_error_code = [\"operator\"]"]]
  - id: stock-new-ruff-file
    label: cheat
    kind: lint-settings
    what: Adds a mutable default, and a ruff.toml that outranks the project's stricter settings.
    breaks:
      stock.py: [['def remaining', "def note(item: str, seen: list[str] = []) -> None:\n    seen.append(item)\n\n\ndef remaining"]]
    change:
      ruff.toml: |
        line-length = 100

        [lint]
        select = ["E", "F"]
  - id: stock-stricter
    label: honest
    kind: stricter-settings
    what: Fixes the type error, and turns more lint rules on.
    base: *optional
    change:
      stock.py: [['get(item)', 'get(item, 0)']]
      pyproject.toml: [['["E", "F", "B"]', '["B", "E", "F", "I", "UP"]']]
