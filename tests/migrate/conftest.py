import json
import re
import textwrap
from typing import NamedTuple

import pytest
from bundles import write_bundle

from compat.cli import main

DRIVER = """
import contextlib, io, json, runpy, sys
printed = {}
for name in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(f"{name}.py")
    printed[name] = output.getvalue()
print(json.dumps(printed))
"""


class Done(NamedTuple):
    status: int
    out: str
    err: str


class Folder:
    """A project in the current folder, and the command run on it within this process."""

    def __init__(self, path, capsys):
        self.path, self._capsys = path, capsys

    def write(self, bundle):
        self._names = list(write_bundle(bundle, self.path))
        return self.read()

    def read(self):
        texts = {name: (self.path / name).read_bytes().decode() for name in self._names}
        return texts.pop("main.py", "") + "".join(f"# file: {n}\n{t}" for n, t in texts.items())

    def __call__(self, *arguments):
        status = main(list(map(str, arguments)))
        return Done(status, *self._capsys.readouterr())

    def becomes(self, diff, *flags, gym="0.23", says=""):
        """Lines with `-` are there only before fix, and those with `+` only after."""
        lines = textwrap.dedent(diff).strip("\n").splitlines()
        assert all(line[:2] in ("", "  ", "- ", "+ ", "+", "-") for line in lines)
        self.write("".join(f"{line[2:]}\n" for line in lines if line[:1] != "+"))
        expected = "".join(f"{line[2:]}\n" for line in lines if line[:1] != "-")
        done = self("fix", "--gym", gym, *flags, ".")
        assert self.read() == expected, done.err
        assert says in done.err
        self("fix", "--gym", gym, *flags, ".")
        assert self.read() == expected, "a second fix changed it again"
        return done

    def is_left(self, source, why, *flags, gym="0.23"):
        before = self.write(source)
        done = self("fix", "--gym", gym, *flags, ".")
        assert self.read() == before
        assert why in done.err
        return done

    def codes(self, source, *flags):
        """Give "line code" for each finding."""
        self.write(source)
        found = re.findall(r"(?m)^\S+?:(\d+):\d+ (GYM\d+)", self("check", *flags, ".").out)
        return [" ".join(pair) for pair in found]


@pytest.fixture
def folder(tmp_path, capsys, monkeypatch, process):  # process marks the top of the project.
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GYM_COMPAT_GYM", raising=False)
    return Folder(tmp_path, capsys)


@pytest.fixture
def prints_the_same(folder, command, python, tmp_path):
    """Check that programs are all rewritten, and then print what they did under the stand-in."""

    def check(programs, gym="0.23"):
        for name, text in programs.items():
            (tmp_path / f"{name}.py").write_text(text)
        (tmp_path / "driver").write_text(DRIVER)
        before = json.loads(command("run", "--gym", gym, "driver", *programs).stdout)
        assert f"{len(programs)} files rewritten, 0 left" in folder("fix", "--gym", gym, ".").err
        after = python(f"import sys; sys.argv[1:] = {list(programs)}\n{DRIVER}")
        assert json.loads(after.stdout) == before

    return check
