"""Large old libraries go through ``check`` and ``fix``, and what is rewritten still imports."""

import os
import shutil
import sys
from pathlib import Path

import pytest

IMPORT_ALL = """
import importlib, pathlib, sys
for path in sys.argv[1:]:
    importlib.import_module(".".join(pathlib.Path(path).with_suffix("").parts))
"""


@pytest.mark.parametrize("flags", [[], ["--to", "same-numbers"], ["--to", "gymnasium"]], ids=str)
@pytest.mark.parametrize("name", ["stable_baselines3", "tianshou"])
def test_a_library(name, flags, tmp_path, command):
    shutil.copytree(Path(os.environ["OLD_LIBRARIES"], name), tmp_path / name)
    assert command("check", "--gym", "0.21", ".", check=False).returncode == 1
    rewritten = command("fix", "--gym", "0.21", *flags, ".").stdout.splitlines()
    paths = [line.removesuffix(": rewritten") for line in rewritten]
    command("run", "--gym", "0.21", sys.executable, "-c", IMPORT_ALL, f"{name}/__init__.py", *paths)
