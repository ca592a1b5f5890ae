"""Write codes.md from the catalogue: ``python docs/make_codes.py``."""

from pathlib import Path

from compat.deprecations.catalogue import BY_CODE, Entry

PAGE = Path(__file__).with_name("codes.md")
INTRODUCTION = """\
# Warning codes

<!-- Written by make_codes.py from the catalogue. -->

```sh
gym-compat explain GYM101         # print one entry of this page
python -W error:GYM101 train.py   # raise an error at every four-value step
python -W ignore:GYM1 train.py    # hide all warnings whose code starts with GYM1
```

Each warning starts with a permanent code, and appears once for each place in your program. It
points at the line that made the call. If it is your env that has the old API, the warning points
at the definition of the env's method.

Codes below GYM900 have the class `compat.GymDeprecationWarning`, which is a `FutureWarning`. They
mean that your code still works, but uses something that has been removed.
`gym-compat run --quiet` hides them.

Codes from GYM900 have the class `compat.DifferenceWarning`, which is a `UserWarning`. They mean
that a result differs from gym's, or from what you asked for, so `--quiet` does not hide them.

In a "Before" example, `env` is `compat.downgrade(gymnasium.make("CartPole-v1"))`, which has gym's
old API. In an "After" example, `env` is the Gymnasium env itself. In the same way, `game` is a
PettingZoo AEC env. `OldEnv`, `TwoAgents` and `DrawsFromNumpy` stand for old envs of your own.

| Code | Meaning |
|---|---|
"""


def row(entry: Entry) -> str:
    """Give one code's row in the table of contents."""
    return f"| [{entry.code}](#{entry.code.lower()}) | {entry.what}. |\n"


def section(entry: Entry) -> str:
    """Give one code's part of the page."""
    return (
        f"\n## {entry.code}\n\n{entry.message().removeprefix(entry.code + ' ')}\n\n"
        f"Before:\n\n```python\n{entry.before}\n```\n\nAfter:\n\n```python\n{entry.after}\n```\n"
    )


def page() -> str:
    """Give the whole page."""
    entries = [BY_CODE[code] for code in sorted(BY_CODE)]
    return "".join([INTRODUCTION, *map(row, entries), *map(section, entries)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
