"""Real legacy packages against trajectories recorded on their own gym release."""

import importlib.metadata
import json
import sys
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
PACKAGES = json.loads((HERE / "corpus.json").read_text())["packages"]
# NumPy itself breaks these: the first three from version 2, and gym-2048 from 1.23.
NEED_NUMPY_1 = ["gym-super-mario-bros", "gym-cartpole-swingup", "gym-industrial"]
ON_NUMPY_2 = [name for name in PACKAGES if name not in (*NEED_NUMPY_1, "gym-2048")]
NAMES = NEED_NUMPY_1 if np.__version__.startswith("1.") else ON_NUMPY_2
HEADLESS = {"DISPLAY": None, "SDL_VIDEODRIVER": None, "MPLBACKEND": "Agg"}


@pytest.mark.parametrize("name", NAMES)
def test_unchanged_under_run(name, command):
    gym = PACKAGES[name]["native_gym"]
    done = command("run", "--gym", gym, HERE / "replay.py", "check", name, **HEADLESS)
    assert done.stdout.startswith(f"IDENTICAL {name}")


@pytest.mark.parametrize("name", NAMES)
def test_through_make(name, process):
    render = PACKAGES[name]["render"]
    draws = render["declares_rgb_array"] and "its own pyglet" not in render["how"]
    done = process(
        sys.executable, HERE / "replay_upgraded.py", name, *["--draw"] * draws, **HEADLESS
    )
    assert "IDENTICAL" in done.stdout
    assert not draws or f"{render['native_frame']} drawn" in done.stdout


def test_there_is_no_gym():
    with pytest.raises(importlib.metadata.PackageNotFoundError):
        importlib.metadata.version("gym")


def test_pip_takes_the_wheel_for_a_pin(command, process, tmp_path):
    python = tmp_path / "venv" / "bin" / "python"
    process(sys.executable, "-m", "venv", "venv")
    command("wheel", "0.21.0", "-o", "wheels")
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "setup.py").write_text(
        "from setuptools import setup\nsetup(name='old', install_requires=['gym[box2d]==0.21.0'])"
    )
    wheel = next((tmp_path / "wheels").iterdir())
    process(python, "-m", "pip", "install", HERE.parents[1], wheel)
    process(python, "-m", "pip", "install", "./old")
    (tmp_path / "compat.py").write_text("MINE = True")
    train = "import gym, compat; print(compat.MINE, gym.make('CartPole-v1').seed(3))"
    (tmp_path / "train.py").write_text(train)
    assert process(python, "train.py", PYTHONPATH=None).stdout == "True [3]\n"
