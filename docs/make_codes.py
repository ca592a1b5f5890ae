"""Write codes.md from the catalogue: ``python docs/make_codes.py``."""

from pathlib import Path

from compat.deprecations.catalogue import BY_CODE, Entry

PAGE = Path(__file__).with_name("codes.md")
INTRODUCTION = """\
# Warning codes

<!-- Written by make_codes.py from the catalogue. -->

Each warning starts with a permanent code, and shows once for each place. It points at your line,
or at the definition of your method when the env is the legacy side.

| Class | Codes | Meaning |
|---|---|---|
| `compat.GymDeprecationWarning`, a `FutureWarning` | GYM1xx to GYM8xx | A legacy use, which works |
| `compat.DifferenceWarning`, a `UserWarning` | GYM9xx | A result is not what you asked for |

Python's filters take a code, or the start of one:

```sh
python -W error:GYM101 train.py   # raise at every four-value step
python -W ignore:GYM1 train.py    # hide the warnings about env conventions
```

In the examples, `env` is `compat.downgrade(gymnasium.make("CartPole-v1"))` before, and the
Gymnasium env itself after.
"""


def section(entry: Entry) -> str:
    """Give one code's part of the page."""
    return (
        f"\n## {entry.code}\n\n{entry.message().removeprefix(entry.code + ' ')}\n\n"
        f"Before:\n\n```python\n{entry.before}\n```\n\nAfter:\n\n```python\n{entry.after}\n```\n"
    )


def page() -> str:
    """Give the whole page."""
    return INTRODUCTION + "".join(section(BY_CODE[code]) for code in sorted(BY_CODE))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
