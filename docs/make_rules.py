"""Write rules.md from the rules' docstrings and their tests: ``python docs/make_rules.py``."""

import runpy
from pathlib import Path

from compat.migrate.rules import rules

PAGE = Path(__file__).with_name("rules.md")
EXAMPLES = runpy.run_path(str(PAGE.parents[1] / "tests/support/rule_examples.py"))["EXAMPLES"]
INTRODUCTION = """\
# Rewrite rules

<!-- Written by make_rules.py from the rules' docstrings and tests/migrate/rules.txt. -->

```sh
gym-compat fix --select numpy_aliases .    # apply one rule
gym-compat check --ignore step_calls .     # list all but one rule's findings
```

[`fix`](check-and-fix.md) and [`migrate`](migrate-and-verify.md) apply these rules. Each example is
a test, and shows the change to `main.py`, the command and its messages. A target is
`--to same-numbers` or `--to gymnasium`, and `migrate` always has one.

Where a rule leaves code, `fix` [adds an adapter or leaves the
file](check-and-fix.md#what-fix-decides). `migrate` tries the rewrite anyway, and keeps it if the
runs agree.

The rules for other libraries, such as `numpy_aliases`, work line by line. The rules for gym depend
on each other, so a file moves only if none of its findings is turned off.
"""


def section(name: str) -> str:
    """Give one rule's part of the page."""
    command, diff, says = EXAMPLES[name]
    text = (rules()[name].__doc__ or "").replace("``", "`").strip()
    lines = "".join(f"{line[:1]}{line[2:]}\n" for line in diff)
    session = "\n".join([f"$ gym-compat {command} main.py", *says])
    return f"\n## {name}\n\n{text}\n\n```diff\n{lines}```\n\n```console\n{session}\n```\n"


def page() -> str:
    """Give the whole page."""
    return "".join([INTRODUCTION, *map(section, EXAMPLES)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
