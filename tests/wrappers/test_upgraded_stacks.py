"""``upgrade`` reads wrappers' signatures and bytecode, so it must see through each of ours."""

import numpy as np
import pytest
from same import assert_same
from toy_envs import Library, box, toy, toy_atari
from wrapper_cases import boxes, images, plain

import compat
from compat import wrappers as w
from compat.config import using_gym

VERSIONS = ["0.10", "0.17", "0.21", "0.23", "0.24", "0.25", "0.26"]
STACKS = {
    "make's": lambda lib: w.TimeLimit(
        w.OrderEnforcing(w.StepAPICompatibility(w.PassiveEnvChecker(toy(lib)))), max_episode_steps=3
    ),
    "vectors": lambda lib: w.FrameStack(
        w.NormalizeObservation(w.TimeAwareObservation(w.FlattenObservation(toy(lib)))), 2
    ),
    "rewards": lambda lib: w.RecordEpisodeStatistics(
        w.NormalizeReward(w.SignReward(w.ClipReward(w.TransformReward(toy(lib), abs), 0, 1)))
    ),
    "actions": lambda lib: w.ClipAction(w.RescaleAction(toy(lib, actions=box(lib)), -1, 1)),
    "dicts": lambda lib: w.TransformObservation(
        w.FlattenDictWrapper(w.FilterObservation(toy(lib, boxes(lib))), ["a"]), np.negative
    ),
    "images": lambda lib: w.GrayScaleObservation(w.ResizeObservation(toy(lib, images(lib)), 2)),
    "pixels": lambda lib: w.PixelObservationWrapper(toy(lib, mode="rgb_array"), False),
    "atari": lambda lib: w.AtariPreprocessing(toy_atari(lib), 0, screen_size=4),
}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", STACKS)
def test_the_seed_arrives_and_the_info_comes_back(name, version):
    lib = Library.ours(version)
    with using_gym(version):
        old, twin = STACKS[name](lib), STACKS[name](lib)
    env = compat.upgrade(old)
    observation, info = env.reset(seed=7)
    if lib.release.reset_takes_seed:
        asking = {"return_info": True} if lib.release.bare_reset else {}
        expected, expected_info = twin.reset(seed=7, **asking)
        assert "episode number" in expected_info
    else:
        twin.seed(7)
        expected, expected_info = twin.reset(), {}
    assert_same(plain([observation, info]), plain([expected, expected_info]))
    assert_same(plain(env.step(0)[:2]), plain(twin.step(0)[:2]))


@pytest.mark.parametrize("wrapper", [w.HumanRendering, w.RenderCollection, w.AutoResetWrapper])
def test_the_last_releases_wrappers(wrapper):
    with using_gym("0.26"):
        old = wrapper(toy(Library.ours("0.26"), mode="rgb_array"))
    env = compat.upgrade(old)
    assert env.reset(seed=7, options={"a": 1})[1] == {"episode number": 0}
    assert old.unwrapped.calls[0] == ("reset", 7, True, {"a": 1})
    env.close()


@pytest.mark.parametrize("version", VERSIONS)
def test_the_limit_truncates_and_frames_come_through(version):
    lib = Library.ours(version)
    mode = "rgb_array" if not lib.release.render_mode_per_call else None
    with using_gym(version):
        old = w.OrderEnforcing(w.PassiveEnvChecker(toy(lib, mode=mode)))
        env = compat.upgrade(w.TimeLimit(old, max_episode_steps=1), render_mode="rgb_array")
    env.reset()
    assert env.step(0)[2:4] == (False, True)
    assert env.render().shape == (2, 4, 3)
