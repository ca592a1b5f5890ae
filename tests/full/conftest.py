"""What the slow checks share: the manual's recipes, and new environments."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Environment:
    """A virtual environment. With ``layered``, it also sees this one's packages, after its own."""

    def __init__(self, folder, *, layered=False):
        self.folder = folder
        self.python, self.command = folder / "bin" / "python", folder / "bin" / "gym-compat"
        self.run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
        if layered:
            (packages,) = folder.glob("lib/*/site-packages")
            (packages / "row.pth").write_text(sysconfig.get_path("purelib"))

    def run(self, *arguments, cwd=None):
        done = subprocess.run(
            list(map(str, arguments)),
            cwd=cwd or self.folder,
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    def install(self, *arguments):
        pip = [sys.executable, "-m", "pip", "--python", self.python]
        self.run(*pip, "install", "-q", "--no-compile", *arguments)
        return self


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    return lambda name, **settings: Environment(tmp_path_factory.mktemp(name), **settings)


@pytest.fixture
def recipe():
    """Give the block of docs/trainers.md whose fence has this file name."""
    page = (ROOT / "docs" / "trainers.md").read_text()
    return dict(re.findall(r"```python (\S+)\n(.*?)```", page, re.S)).__getitem__
