"""Real legacy packages against trajectories recorded on their own gym release."""

import importlib.metadata
import json
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PACKAGES = json.loads((HERE / "corpus.json").read_text())["packages"]
HEADLESS = {"DISPLAY": None, "SDL_VIDEODRIVER": None, "MPLBACKEND": "Agg"}


@pytest.mark.parametrize("name", PACKAGES)
def test_unchanged_under_run(name, command):
    gym = PACKAGES[name]["native_gym"]
    done = command("run", "--gym", gym, HERE / "replay.py", "check", name, **HEADLESS)
    assert done.stdout.startswith(f"IDENTICAL {name}")


@pytest.mark.parametrize("name", PACKAGES)
def test_through_make(name, process):
    render = PACKAGES[name].get("render", {})
    draws = bool(render.get("declares_rgb_array")) and "its own pyglet" not in render["how"]
    done = process(
        sys.executable, HERE / "replay_upgraded.py", name, *["--draw"] * draws, **HEADLESS
    )
    assert "IDENTICAL" in done.stdout
    assert not draws or f"{render['native_frame']} drawn" in done.stdout


def test_mario_plays_through_its_own_wrappers(command):
    command("run", "--gym", "0.21.0", HERE / "mario.py", **HEADLESS)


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
    train += "\nimport numpy; print(numpy.uint8(200) + 100)"
    (tmp_path / "train.py").write_text(train)
    assert process(python, "train.py", PYTHONPATH=None).stdout == "True [3]\n300\n"
