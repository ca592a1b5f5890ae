import json
import math
import os
import shutil
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from filming import OldCounter, always, numbers_in, run_episodes
from legacy import Scripted, TwoAgents

import compat
from compat.errors import ResetNeeded

SAMPLES = Path(__file__).parent / "samples"


def lengths(folder):
    return compat.load_results(folder)["episode_lengths"]


def only(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def test_statistics(tmp_path):
    start = time.time()
    with compat.Monitor(OldCounter(), tmp_path / "new" / "deep", False) as env:
        run_episodes(env).set_monitor_mode("evaluation")
        run_episodes(env).reset()
        env.step(0)
    assert (env.get_episode_lengths(), env.get_total_steps(), env.episode_id) == ([3, 3], 7, 3)
    assert env.get_episode_rewards() == [3 * float(np.float32(0.1))] * 2
    results = compat.load_results(env.directory)
    assert results["episode_types"] == ["t", "e"]
    assert start <= results["initial_reset_timestamp"] <= results["timestamps"][0] <= time.time()
    assert env.file_infix.endswith(f".{os.getpid()}")


def test_the_order_of_calls(tmp_path):
    with compat.Monitor(OldCounter(), tmp_path, False) as env:
        with pytest.raises(ResetNeeded, match="before its first reset"):
            env.step(0)
        env.reset(), env.reset(), env.step(0)
        with pytest.raises(compat.CompatError, match="reset before its episode ended"):
            env.reset()
        env.stats_recorder.save_complete()
        env.stats_recorder.done = True
        with pytest.raises(ResetNeeded, match="after its episode ended"):
            run_episodes(env).step(0)
    run_episodes(env)  # Once closed, it passes calls on unrecorded.
    assert lengths(tmp_path) == [1, 3]


def test_odd_rewards(tmp_path):
    rewards = [np.nan, np.float16(2), np.int8(3), np.array([1.5]), -np.inf]
    legacy = Scripted(*[(0, reward, np.True_, {}) for reward in rewards])
    with run_episodes(compat.Monitor(legacy, tmp_path, False), 5):
        from_journal = compat.load_results(tmp_path)["episode_rewards"]
    for found in (from_journal, compat.load_results(tmp_path)["episode_rewards"]):
        assert math.isnan(found[0])
        assert found[1:] == [2, 3, 1.5, -np.inf]


def test_a_reward_and_flag_for_each_agent(tmp_path):
    with compat.Monitor(TwoAgents(), tmp_path, False) as env:
        env.reset(), env.step(0), env.step(0)
    assert (env.get_episode_lengths(), env.get_episode_rewards()) == ([2], [6.0])


def test_an_env_that_resets_itself_or_draws_now_and_then(tmp_path, warned):
    class Endless(OldCounter):
        def advance(self):
            shown, reward, _ = super().advance()
            return shown, reward, shown % 3 == 0

        def render(self, mode="human"):
            return None if self.shown == 1 else super().render(mode)

    legacy = Endless(**{"semantics.autoreset": True, "semantics.async": True})
    with compat.Monitor(legacy, tmp_path, always) as env:
        env.reset()
        for _ in range(7):
            env.step(0)
    assert [numbers_in(video) for video, _ in env.videos] == [[0, 2], [3, 4, 5], [6, 7]]
    assert (lengths(tmp_path), "GYM906" in warned.codes) == ([3, 3], False)


def test_text_is_whole_json_after_every_frame(tmp_path):
    with compat.Monitor(OldCounter(modes=["ansi"]), tmp_path) as env:
        env.reset()
        for count in (2, 3):
            env.step(0)
            cast = json.loads(Path(env.video_recorder.path).read_text())
            assert (len(cast["stdout"]), cast["duration"]) == (count, count / 2)
    assert cast["stdout"][2] == [0.5, "\x1b[2J\x1b[1;1Hat\r\n2 é\r\n"]


def test_earlier_results(tmp_path):
    def run(length, **arguments):
        run_episodes(compat.Monitor(OldCounter(length), tmp_path, **arguments)).close()

    run(1)
    with pytest.raises(compat.CompatError, match=r"resume=True .* force=True"):
        run(2)
    run(3, resume=True)
    assert lengths(tmp_path) == [1, 3]
    others = {"notes.txt", "openaigym.notes.txt", "openaigym.video.best.mp4"}
    for name in others:
        (tmp_path / name).write_text("mine")
    run(4, force=True, resume=True)
    assert lengths(tmp_path) == [4]
    assert (len(os.listdir(tmp_path)), others <= set(os.listdir(tmp_path))) == (8, True)


def test_bad_arguments_delete_nothing(tmp_path):
    run_episodes(compat.Monitor(OldCounter(), tmp_path)).close()
    for arguments in ({"video_callable": True}, {"mode": "test"}):
        with pytest.raises(compat.CompatError):
            compat.Monitor(OldCounter(), tmp_path, force=True, **arguments)
    assert lengths(tmp_path) == [3]


def test_write_upon_reset_is_prompt_at_first_and_then_amortised(tmp_path):
    stored, rewritten = [], 0
    with compat.Monitor(OldCounter(1), tmp_path, False, write_upon_reset=True) as env:
        for _ in range(1500):
            run_episodes(env)
            stored.append(os.path.getsize(env.stats_recorder.path))
            if stored[-2:-1] != stored[-1:]:
                content = json.loads(Path(env.stats_recorder.path).read_text())
                assert len(content["timestamps"]) == env.episode_id - 1
                rewritten += env.episode_id
            assert len(content["timestamps"]) >= 0.9 * env.episode_id - 1
        assert len(lengths(tmp_path)) == 1500
    assert len(set(stored[:100])) == 100
    assert rewritten < 15 * 1500


def test_without_pyav(tmp_path, monkeypatch, warned):
    monkeypatch.setitem(sys.modules, "av", None)
    run_episodes(compat.Monitor(OldCounter(), tmp_path), 2).close()
    assert "pip install 'gym-compat[video]'" in str(warned.only("GYM908").message)
    assert (lengths(tmp_path), list(tmp_path.glob("*video*"))) == ([3, 3], [])


def test_no_results(tmp_path):
    assert compat.load_results(tmp_path) is compat.load_results(tmp_path / "missing") is None


def test_results_of_different_envs(tmp_path):
    for name in ("A-v0", "B-v0"):
        legacy = OldCounter()
        legacy.spec = SimpleNamespace(id=name)
        compat.Monitor(legacy, tmp_path, False, resume=True).close()
    with pytest.raises(ValueError, match="different envs: A-v0, B-v0"):
        compat.load_results(tmp_path)


@pytest.mark.parametrize("folder", sorted(SAMPLES.glob("gym-*/*")), ids=lambda f: str(f)[-20:])
def test_folders_written_by_real_gym(folder):
    files = [json.loads(path.read_text()) for path in sorted(folder.glob("*.stats.json"))]
    results = compat.load_results(folder)
    for key in ("timestamps", "episode_lengths", "episode_rewards"):
        assert results[key] == [value for content in files for value in content[key]]
    assert results["env_info"]["gym_version"] == folder.parent.name.removeprefix("gym-")
    assert len(results["episode_types"]) == len(results["data_sources"]) > 0


def test_a_version_1_journal():
    results = compat.load_results(SAMPLES / "journal-1")
    assert (results["episode_lengths"], results["episode_types"]) == ([3, 4], ["t", "e"])
    assert (results["episode_rewards"], results["initial_reset_timestamp"]) == ([0.5, -1], 100.0)


@pytest.mark.parametrize("pattern", ["*.stats.json", "*.manifest.json", "*.jsonl"])
@pytest.mark.parametrize("content", [b'{"stats": \n{}\n', b"[]\n", b"{}\n", b"\xff\xfe\x00\n"])
def test_a_damaged_file_is_named(pattern, content, tmp_path):
    run_episodes(compat.Monitor(OldCounter(), tmp_path, False)).close()
    path = only(tmp_path, pattern)
    path.write_bytes(content)
    with pytest.raises(ValueError, match=f"{path.name} is damaged") as raised:
        compat.load_results(tmp_path)
    assert isinstance(raised.value, compat.CompatError)


def test_files_that_an_editor_has_saved(tmp_path):
    run_episodes(compat.Monitor(OldCounter(), tmp_path, False), 2).close()
    expected = compat.load_results(tmp_path)
    for path in tmp_path.iterdir():
        path.write_text(path.read_text().strip().replace("\n", "\r\n"), encoding="utf-8-sig")
    assert compat.load_results(tmp_path) == expected
    only(tmp_path, "*.manifest.json").unlink()
    assert lengths(tmp_path) == [3, 3]


def test_a_journal_from_a_later_release(tmp_path):
    shutil.copytree(SAMPLES / "journal-1", tmp_path, dirs_exist_ok=True)
    path = only(tmp_path, "*.jsonl")
    path.write_text(path.read_text().replace('"version": 1', '"version": 2'))
    with pytest.raises(compat.CompatError, match="Upgrade gym-compat"):
        compat.load_results(tmp_path)
