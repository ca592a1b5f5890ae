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
    "tjc-gym": "a `done` for each agent",
}
# These lose NumPy 1's arithmetic as they move, so each is compared with itself without it.
NEED_OLD_ARITHMETIC = ["gym-cartpole-swingup", "gym-conservation", "oscillator-gym"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.py")}


# gym-2048 cannot even start without the old rules.
@pytest.mark.parametrize("name", [name for name in PACKAGES if name != "gym-2048"])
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
        verdict = "NEAR" if name in NEED_OLD_ARITHMETIC else "IDENTICAL"
        assert "GYM506" in said
        assert verdict in command(*run, *script, "replay", **HEADLESS).stdout
        process(sys.executable, *script, "compare", GYM_COMPAT_WITHOUT="GYM506", **HEADLESS)
        return
    assert LEFT[name] in said
    if once != before:  # test_corpus.py replays the package as it was.
        done = command(*run, HERE / "replay.py", "check", name, PYTHONPATH=str(copy), **HEADLESS)
        assert done.stdout.startswith("IDENTICAL")
