"""One script on real gym's recorders and ours. Only clocks, encoders and the journal differ."""

import json
import os
import re
from pathlib import Path

import gym
import gym.wrappers
import pytest
from filming import OldCounter, always, numbers_in, run_episodes

import compat
from compat.config import chosen_gym
from compat.recording.monitor_files import results
from compat.recording.monitor_files.stats import StatsRecorder

CLOCKS = ("timestamps", "initial_reset_timestamp", "initial_reset_timestamps")


class RealCounter(OldCounter, gym.Env):
    def __init__(self, **settings):
        super().__init__(**settings)
        self.spec = gym.spec("CartPole-v1")
        self.metadata["render_modes"] = self.metadata["render.modes"]


def comparable(value):
    if isinstance(value, dict):
        return {
            key: (len(part) if isinstance(part, list) else part is None)
            if key in CLOCKS
            else comparable(part)
            for key, part in value.items()
            if key != "encoder_version"
        }
    if isinstance(value, (list, tuple)):
        return [comparable(part) for part in value]
    # A monitor's number counts those made in the process, by either library.
    return re.sub(r".*(openaigym\.\w+)\.\d+", r"\1", value) if isinstance(value, str) else value


def contents(folder):
    return {
        comparable(path.name): numbers_in(path)
        if path.suffix == ".mp4"
        else comparable(json.loads(path.read_text()))
        for path in Path(folder).iterdir()
        if path.suffix != ".jsonl"
    }


def script(monitor_class, folder, settings, arguments):
    env = monitor_class(RealCounter(**settings), str(folder), uid="u", **arguments)
    seen = []

    def attempt(call, *args):
        try:
            seen.append(call(*args))
        except (gym.error.Error, gym.error.ResetNeeded, compat.CompatError) as error:
            seen.append("ResetNeeded" if type(error).__name__ == "ResetNeeded" else "Error")

    attempt(env.step, 0)
    run_episodes(env, 2)
    attempt(env.step, 0)
    env.stats_recorder.type = "e"
    env.reset()
    run_episodes(env, 6).reset()
    attempt(env.step, 0)
    attempt(env.reset)
    seen += [env.get_total_steps(), env.get_episode_lengths(), env.get_episode_rewards()]
    seen += [env.episode_id, env.enabled, env.file_prefix, env.write_upon_reset, list(env.videos)]
    if arguments.get("write_upon_reset"):
        seen += [json.loads(Path(env.stats_recorder.path).read_text())]
    env.close()
    attempt(monitor_class, RealCounter(), str(folder))
    return comparable([*seen, env.enabled, env.videos, env.unwrapped.closed > 0])


if hasattr(gym.wrappers, "Monitor"):

    @pytest.mark.parametrize(
        ("settings", "arguments"),
        [
            ({}, {}),
            ({"modes": ["ansi"]}, {"video_callable": always, "write_upon_reset": True}),
            ({"modes": ["human"]}, {"mode": "evaluation"}),
            ({"semantics.autoreset": True}, {"video_callable": False}),
        ],
    )
    def test_monitor(settings, arguments, tmp_path):
        theirs = script(gym.wrappers.Monitor, tmp_path / "theirs", settings, arguments)
        assert script(compat.Monitor, tmp_path / "ours", settings, arguments) == theirs
        assert contents(tmp_path / "ours") == contents(tmp_path / "theirs")
        expected = gym.wrappers.monitor.load_results(str(tmp_path / "theirs"))
        assert compat.load_results(str(tmp_path / "theirs")) == expected
        for load in (compat.load_results, gym.wrappers.monitor.load_results):
            assert comparable(load(str(tmp_path / "ours"))) == comparable(expected)

    def test_a_subclass_puts_in_its_own_stats_recorder(tmp_path):
        def play(monitor, recorder, folder):
            class Lenient(recorder):
                def before_reset(self):
                    if self.steps and not self.done:
                        self.save_complete()
                        self.done = True
                    super().before_reset()

                def close(self):
                    self.save_complete()
                    super().close()

            class Mine(monitor):
                def _start(self, directory, *arguments):
                    super()._start(directory, *arguments)
                    self.stats_recorder = Lenient(directory, self.stats_recorder.file_prefix)
                    self._set_mode("evaluation")

            env = Mine(RealCounter(length=9), str(folder), False, uid="u")
            for length in (2, 3):
                env.reset()
                for _ in range(length):
                    env.step(0)
            env.close()
            return contents(folder), compat.load_results(folder)["episode_lengths"]

        real_recorder = gym.wrappers.monitoring.stats_recorder.StatsRecorder
        theirs = play(gym.wrappers.Monitor, real_recorder, tmp_path / "theirs")
        assert play(compat.Monitor, StatsRecorder, tmp_path / "ours") == theirs

    def test_the_parts_of_load_results(tmp_path):
        for length in (2, 3):
            monitor = compat.Monitor(RealCounter(length=length), tmp_path, False, resume=True)
            run_episodes(monitor, 2).close()
        assert monitor.file_infix == f"{monitor._monitor_id}.{os.getpid()}"
        paths, infos = sorted(tmp_path.glob("*.stats.json"))[::-1], [monitor._env_info()] * 2
        real = gym.wrappers.monitor
        assert results.merge_stats_files(paths) == real.merge_stats_files(paths)
        assert results.collapse_env_infos(infos, "") == real.collapse_env_infos(infos, "")

    def test_frames_added_by_hand(tmp_path):
        real = gym.wrappers.monitoring.video_recorder.VideoRecorder
        for cls, name in [(real, "theirs.mp4"), (compat.VideoRecorder, "ours.mp4")]:
            env = RealCounter()
            env.reset()
            recorder = cls(env, str(tmp_path / name))
            recorder.capture_frame()
            recorder._encode_image_frame(recorder.last_frame)
            recorder.close()
        assert numbers_in(tmp_path / "ours.mp4") == numbers_in(tmp_path / "theirs.mp4") != []


if hasattr(gym.wrappers, "RecordVideo") and hasattr(gym.wrappers, "Monitor"):

    @pytest.mark.parametrize(
        "arguments",
        [{"episode_trigger": always}, {"step_trigger": lambda n: n % 7 == 0, "video_length": 2}],
    )
    def test_record_video(arguments, tmp_path):
        for cls, name in [(gym.wrappers.RecordVideo, "theirs"), (compat.RecordVideo, "ours")]:
            run_episodes(cls(RealCounter(length=10), str(tmp_path / name), **arguments), 2).close()
        assert contents(tmp_path / "ours") == contents(tmp_path / "theirs") != {}


def test_a_real_env_is_recorded(tmp_path):
    lake = "FrozenLake-v1" if chosen_gym().lake_v1 else "FrozenLake-v0"
    with run_episodes(compat.Monitor(gym.make(lake), tmp_path)) as env:
        (length,) = env.get_episode_lengths()
    ((video, _),) = env.videos
    is_text = video.endswith(".json")
    frames = json.loads(Path(video).read_text())["stdout"] if is_text else numbers_in(video)
    assert len(frames) == length + 1
