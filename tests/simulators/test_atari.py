"""Atari's ROM folders, snapshots and self-checks."""

import shutil

import numpy as np
import pytest

from compat import CompatError
from compat.simulators import atari_py
from compat.simulators.atari_py import games, streams


@pytest.mark.parametrize("gym", ["0.17", "0.21"])
def test_a_full_snapshot_replays_sticky_actions(gym, make):
    env = make("BreakoutNoFrameskip-v0", gym).unwrapped
    env.seed(0), env.reset()
    state = env.clone_full_state()

    def play():
        env.restore_full_state(state)
        return [env.step(2 + step % 2)[0] for step in range(40)]

    assert np.array_equal(play(), play())


def test_a_project_names_its_own_roms(command, tmp_path):
    (tmp_path / "my roms").mkdir()
    shutil.copy(games.TODAYS_FOLDER / "boxing.bin", tmp_path / "my roms" / "boxing.bin")
    (tmp_path / "pyproject.toml").write_text('[tool.gym-compat]\ngym = "0.17"\nroms = "my roms"')
    (tmp_path / "play.py").write_text(
        "import gym\nfor id in 'Boxing-v0', 'Pong-v0': print(gym.make(id).unwrapped.game_path)"
    )
    assert command("run", "play.py").stdout.splitlines() == [
        str(tmp_path / "my roms" / "boxing.bin"),
        str(games.TODAYS_FOLDER / "pong.bin"),
    ]


def test_a_rom_folder_that_is_missing_is_named(monkeypatch, make):
    monkeypatch.setenv("GYM_COMPAT_ROMS", "nowhere")
    with pytest.raises(CompatError, match="nowhere is not a folder"):
        make("Pong-v0", "0.17")


@pytest.mark.parametrize(
    ("name", "words"), [("absent.bin", "no ROM at"), ("junk.bin", "cannot run")]
)
def test_a_bad_rom_does_not_end_the_process(name, words, tmp_path):
    (tmp_path / "junk.bin").write_bytes(bytes(4096))
    with pytest.raises(CompatError, match=words):
        atari_py.ALEInterface().loadROM(tmp_path / name)


def test_a_changed_layout_of_snapshots_warns_and_plays_on(monkeypatch, make, differences):
    monkeypatch.setattr(streams, "_BODY_STARTS", streams._BODY_STARTS + 4)
    env = make("Pong-v0", "0.17")
    assert env.reset().shape == env.step(0)[0].shape == (210, 160, 3)
    (text,) = differences()
    assert "changed the layout" in text


def test_a_snapshot_from_atari_py_is_refused(make):
    with pytest.raises(CompatError, match="atari-py"):
        make("Pong-v0", "0.17").unwrapped.restore_state(np.arange(1021, dtype=np.uint8))
