"""The public classes, on envs of every era."""

from functools import partial

import gymnasium
import numpy as np
import pytest
import vector_envs as toys
from same import assert_same

import compat
from compat import vector
from compat.vector import DummyVecEnv, DummyVectorEnv, SubprocVecEnv, SubprocVectorEnv, tile_images

RESETTING, MANUAL = [DummyVecEnv, SubprocVecEnv], [DummyVectorEnv, SubprocVectorEnv]
counters = pytest.mark.parametrize("env", [toys.OldCounter, toys.NewCounter])
duels = pytest.mark.parametrize(
    "env", [toys.DuelWithSeedMethod, toys.DuelWithBareReset, toys.DuelOfToday]
)


def of_lengths(env, *lengths):
    return [partial(env, length) for length in lengths]


def test_public_names():
    assert set(vector.__all__) == {thing.__name__ for thing in (*RESETTING, *MANUAL, tile_images)}


@counters
@pytest.mark.parametrize(("kind", "dtype"), [(DummyVecEnv, "f4"), (SubprocVecEnv, "f8")])
def test_an_ended_episode_is_reset_in_the_same_step(kind, dtype, env):
    with kind(of_lengths(env, 1, 2)) as envs:
        assert (len(envs), envs.num_envs, envs.action_space) == (2, 2, env.action_space)
        assert envs.seed(5) == [5, 6]
        assert envs.reset().tolist() == [[5, 0], [6, 0]]
        envs.step_async([3, 4])
        observations, rewards, dones, infos = envs.step_wait()
    assert_same(observations, np.array([[5, 0], [6, 1]], dtype))
    assert_same(rewards, np.array([3, 4], dtype))
    assert_same(dones, np.array([True, False]))
    assert infos[0].pop("terminal_observation").tolist() == [5, 1]
    assert infos == [{"TimeLimit.truncated": True} if env is toys.NewCounter else {}, {}]


@counters
@pytest.mark.parametrize("kind", MANUAL)
def test_the_caller_resets_by_number(kind, env):
    with kind(of_lengths(env, 1, 2, 1)) as envs:
        assert (envs.length, envs.action_space) == ([1, 2, 1], [env.action_space] * 3)
        assert envs.seed([7, 8, np.int64(9)]) == [[7], [8], [9]]
        envs.reset()
        observations, _, dones, _ = envs.step(np.array([0, 0, 0]))
        assert observations.tolist() == [[7, 1], [8, 1], [9, 1]]
        assert envs.reset(np.flatnonzero(dones)).tolist() == [[7, 0], [9, 0]]
        observations, rewards, _, infos = envs.step([4, 5], id=[2, 1])
        assert (observations.tolist(), rewards.tolist()) == ([[9, 1], [8, 2]], [4, 5])
        assert (infos.dtype, [info["env_id"] for info in infos]) == (object, [2, 1])
        assert not hasattr(envs, "breadth")
        envs.set_env_attr("length", 6, id=0)
        assert envs.length == [6, 2, 1]


@duels
@pytest.mark.parametrize("kind", RESETTING)
def test_agents_are_reset_only_when_all_are_done(kind, env):
    with kind([env, env]) as envs:
        assert envs.action_space["b"].n == 3
        envs.seed([10, 20])
        assert envs.reset().tolist() == [{"a": 10, "b": 10}, {"a": 20, "b": 20}]
        observations, rewards, dones, _ = envs.step([{"a": 1, "b": 2}] * 2)
        assert (observations[1], rewards[1]) == ({"a": 21, "b": 21}, {"a": 1, "b": 2})
        assert dones.tolist() == [{"a": True, "b": False}] * 2
        observations, _, dones, infos = envs.step([{"b": 0}] * 2)
        assert (observations[1], dones[1]) == ({"a": 20, "b": 20}, {"b": True})
        assert infos[1]["terminal_observation"] == {"b": 22}
        assert_same(envs.render("rgb_array"), np.vstack([toys.picture(10), toys.picture(20)]))


@duels
@pytest.mark.parametrize("kind", MANUAL)
def test_agents_and_their_spaces_come_as_lists(kind, env):
    with kind([env, env]) as envs:
        assert envs.agents[0] == ["a", "b"]
        assert envs.action_spaces[1] == toys.DuelWithSeedMethod.action_spaces
        envs.reset()
        envs.step([{"a": 0, "b": 0}], id=0)
        assert envs.agents == [["b"], ["a", "b"]]
        assert envs.step([{"b": 0}], id=0)[2].tolist() == [{"b": True}]
        with pytest.raises(compat.CompatError, match="Reset this env first"):
            envs.step([{}], id=0)


def test_nested_observations_are_batched_part_by_part():
    with DummyVecEnv([partial(gymnasium.make, "Blackjack-v1")] * 2) as envs:
        envs.seed(3)
        hands = [gymnasium.make("Blackjack-v1").reset(seed=seed)[0] for seed in (3, 4)]
        assert_same(envs.reset(), tuple(np.array(part) for part in zip(*hands)))


@pytest.mark.parametrize("kind", RESETTING)
def test_attributes_and_methods_are_reached_through_wrappers(kind):
    with kind([lambda: gymnasium.Wrapper(toys.NewCounter())] * 2) as envs:
        envs.set_attr("length", 1, indices=1)
        assert envs.get_attr("length") == [2, 1]
        envs.reset()
        assert envs.step([0, 0])[2].tolist() == [False, True]
        assert envs.env_method("reset", seed=4, indices=[0])[0][0].tolist() == [4, 0]


@counters
@pytest.mark.parametrize("kind", RESETTING + MANUAL)
def test_render(kind, env):
    with kind(of_lengths(env, 1, 2, 3)) as envs:
        envs.reset()
        assert_same(envs.get_images(), [toys.picture(shade) for shade in (1, 2, 3)])
        assert envs.render(mode="rgb_array")[::2, ::4, 0].tolist() == [[1, 2], [3, 0]]
        assert envs.render("ansi") == ["length 1", "length 2", "length 3"]
        with pytest.raises(ValueError, match="no render mode 'sepia'"):
            envs.render("sepia")


def test_human_mode_shows_the_tiles():
    pygame = pytest.importorskip("pygame")
    with DummyVecEnv(of_lengths(toys.OldCounter, 50, 90)) as envs:
        assert envs.render() is True
        shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
        assert_same(shown, envs.render("rgb_array"))
    assert not envs.get_viewer().isopen


@pytest.mark.parametrize(
    ("count", "rows", "columns"),
    [(1, 1, 1), (2, 2, 1), (4, 2, 2), (5, 3, 2), (10, 4, 3), (17, 5, 4)],
)
def test_tiles_fill_row_by_row(count, rows, columns):
    tiled = tile_images(np.arange(1, count + 1, dtype=np.int16).reshape(-1, 1, 1, 1))
    expected = [*range(1, count + 1), *[0] * (rows * columns - count)]
    assert_same(tiled, np.array(expected, np.int16).reshape(rows, columns, 1))


@pytest.mark.parametrize("shapes", [[], [(2, 2)], [(2, 2, 3), (2, 3, 3)]])
def test_frames_that_cannot_be_tiled(shapes):
    with pytest.raises(ValueError, match="one shape"):
        tile_images([np.zeros(shape) for shape in shapes])


class Turns(toys.OldCounter):
    agent_iter = None


@pytest.mark.parametrize(
    ("env_fns", "message"),
    [
        ([], "empty"),
        (toys.OldCounter, "list of functions"),
        ([toys.OldCounter()], "holds a OldCounter"),
        ([lambda: None], "returned None"),
        ([Turns], "parallel_env"),
        ([lambda env=toys.OldCounter(): env] * 2, "same env"),  # noqa: B008
    ],
)
def test_bad_factories(env_fns, message):
    with pytest.raises(compat.CompatError, match=message):
        DummyVecEnv(env_fns)


@pytest.mark.parametrize(
    ("kind", "misuse", "message"),
    [
        (DummyVecEnv, lambda envs: envs.seed([1]), "2 envs were given 1 seeds"),
        (DummyVecEnv, lambda envs: envs.seed(0.5), "whole number"),
        (DummyVecEnv, lambda envs: envs.seed(-2), "negative"),
        (DummyVecEnv, lambda envs: envs.step([0]), "2 envs were given 1 actions"),
        (DummyVecEnv, lambda envs: envs.step({"a": 0, "b": 0}), "one dict"),
        (DummyVecEnv, lambda envs: envs.step_wait(), "step_async"),
        (DummyVecEnv, lambda envs: (envs.step_async([0, 0]), envs.reset()), "step_wait"),
        (DummyVecEnv, lambda envs: (envs.close(), envs.reset()), "closed"),
        (DummyVectorEnv, lambda envs: envs.reset(2), "not there"),
        (DummyVectorEnv, lambda envs: envs.reset([1, 1]), "twice"),
        (DummyVectorEnv, lambda envs: envs.reset([True, False]), "does not number"),
    ],
)
def test_misuse(kind, misuse, message):
    with kind([toys.OldCounter] * 2) as envs, pytest.raises(compat.CompatError, match=message):
        misuse(envs)
