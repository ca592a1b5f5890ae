"""The example of each rule, which a test runs and the manual shows."""

import re
from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    command: str
    diff: list[str]  # Each line starts with "+ ", "- " or two spaces, or is empty.
    says: list[str]

    def without(self, sign):
        return "".join(f"{line[2:]}\n" for line in self.diff if not line.startswith(sign))


def _examples():
    text = Path(__file__).parents[1].joinpath("migrate", "rules.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^=== (\w+): (.+)\n", text)
    for name, command, body in zip(parts[::3], parts[1::3], parts[2::3]):
        diff = [line for line in body.splitlines() if not line.startswith(">")]
        yield name, Example(command, diff, re.findall(r"(?m)^> (.+)", body))


EXAMPLES = dict(_examples())
