"""``fix`` on a copy of each real package: it goes on working, and most need no stand-in."""

import importlib.util
import json
import shutil
import sys
from pathlib import Path

import pytest

from compat.migrate import commands

HERE = Path(__file__).parent
PACKAGES = json.loads((HERE / "corpus.json").read_text())["packages"]
HEADLESS = {"DISPLAY": None, "SDL_VIDEODRIVER": None, "MPLBACKEND": "Agg"}
# What fix says of each package that it leaves on gym. All the others must move.
LEFT = {
    "gym-gomoku": "extends a space",
    "gym-industrial": "holds no array of a wider dtype",
    "gym-super-mario-bros": "entry point is not seen",
    "highway-env": "must be given an env",
    "lbforaging": "so many ids",
    "ma-gym": "registry.all",
    "mo-gym": "SyncVectorEnv",
    "rware": "a `done` for each agent",
    "seals": "registry.env_specs",
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.py")}


@pytest.mark.parametrize("name", PACKAGES)
def test_fix_on_a_copy(name, tmp_path, capsys, command, process):
    entry, copy = PACKAGES[name], tmp_path / "fixed"
    gym, module = entry["native_gym"], entry["module"].partition(".")[0]
    (original,) = importlib.util.find_spec(module).submodule_search_locations
    shutil.copytree(original, copy / module, ignore=shutil.ignore_patterns("__pycache__"))

    before = contents(copy)
    commands.fix([copy], gym=gym)
    said, once = capsys.readouterr().err, contents(copy)
    commands.fix([copy], gym=gym)
    assert contents(copy) == once

    run = ["run", "--quiet", "--gym", gym]
    if name not in LEFT:
        script = [HERE / "replay_fixed.py", name, copy]
        assert "IDENTICAL" in command(*run, *script, "replay", **HEADLESS).stdout
        process(sys.executable, *script, "compare", **HEADLESS)
        return
    assert LEFT[name] in said
    if once != before:  # test_corpus.py replays the package as it was.
        done = command(*run, HERE / "replay.py", "check", name, PYTHONPATH=str(copy), **HEADLESS)
        assert done.stdout.startswith("IDENTICAL")


def test_most_packages_move():
    assert len(PACKAGES.keys() - LEFT.keys()) >= 10
