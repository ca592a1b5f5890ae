"""``check`` beside a bare parse and walk of the same files, on one and ten times as much code.

Usage: ``python benchmarks/check.py [LINES...]``. Start-up is not counted on either side.
"""

import ast
import contextlib
import importlib.util
import io
import re
import sys
import tempfile
import time
from pathlib import Path

from report import heading, table

from compat.migrate import commands

PROGRAMS = Path(__file__).parents[1] / "tests" / "migrate" / "programs.txt"


def library_code():
    """Gymnasium's source under gym's name: real code, full of env classes and wrappers."""
    (folder,) = importlib.util.find_spec("gymnasium").submodule_search_locations
    for path in sorted(Path(folder).rglob("*.py")):
        text = path.read_text(encoding="utf-8").replace("import gymnasium as gym", "import gym")
        yield path.relative_to(folder), text.replace("gymnasium", "gym")


def training_scripts():
    """The legacy programs of the tests, where about one line in four is a legacy use."""
    _, *parts = re.split(r"(?m)^=== (\w+): \w+\n", PROGRAMS.read_text())
    for program, bundle in zip(parts[::2], parts[1::2]):
        _, *files = re.split(r"(?m)^# file: (.+)\n", f"# file: main.py\n{bundle}")
        yield from ((Path(program, name), text) for name, text in zip(files[::2], files[1::2]))


def write_project(folder, files, lines):
    (folder / "setup.cfg").touch()
    written, copy = 0, 0
    while written < lines:
        copy += 1
        for name, text in files:
            if written < lines:
                path = folder / f"copy{copy}" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text.replace("Dice-v0", f"Dice{copy}-v0"), encoding="utf-8")
                written += text.count("\n")


def parse_and_walk(folder):
    for path in folder.rglob("*.py"):
        for _ in ast.walk(ast.parse(path.read_bytes())):
            pass


def check(folder):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert commands.check([folder], gym="0.23") == 1


def cpu_seconds(function, folder, repeats):
    def once():
        start = time.process_time()
        function(folder)
        return time.process_time() - start

    return min(once() for _ in range(repeats))


def rows(sizes):
    for code in (library_code, training_scripts):
        for lines in sizes:
            with tempfile.TemporaryDirectory() as name:
                write_project(Path(name), list(code()), lines)
                repeats = 3 if lines <= 50_000 else 1
                bare, ours = (cpu_seconds(f, Path(name), repeats) for f in (parse_and_walk, check))
            label = code.__name__.replace("_", " ")
            yield label, f"{lines:,}", f"{bare:.2f}", f"{ours:.2f}", f"{ours / bare:.1f}"


if __name__ == "__main__":
    heading("gymnasium")
    sizes = list(map(int, sys.argv[1:])) or [50_000, 500_000]
    table(["Code", "Lines", "Parse and walk, CPU s", "`check`, CPU s", "Ratio"], rows(sizes))
