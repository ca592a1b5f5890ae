"""Old Box2D, MuJoCo and Atari ids on today's simulators."""

import copy

import gymnasium
import numpy as np
import pytest

import compat
from compat.registry import EnvRegistry
from compat.releases import gym_release

pytestmark = pytest.mark.filterwarnings("ignore")
IDS = [id for id, keywords in borrowed_specs() if keywords["kwargs"].get("game", "pong") == "pong"]


def make(id, gym):
    return EnvRegistry.of(gym_release(gym)).make(id)


@pytest.mark.parametrize("id", IDS)
def test_each_id_runs_repeats_and_warns_once(id, warned):
    def run():
        env = make(id, "0.19")
        env.seed(1), env.action_space.seed(1)
        steps = [env.reset(), *(env.step(env.action_space.sample())[0] for _ in range(2))]
        assert steps[-1].shape == env.observation_space.shape
        return steps

    first, second = (run() for _ in range(2))
    assert np.array_equal(first, second)
    assert warned.codes.count("GYM909") == 1


@pytest.mark.parametrize("gym", ["0.10", "0.21", "0.23", "0.25", "0.26"])
@pytest.mark.parametrize("id", ["LunarLander-v2", "PongNoFrameskip-v4"])
def test_through_make_in_each_era(id, gym):
    with compat.make(id, gym=gym, render_mode="rgb_array") as env:
        env.reset(seed=1), env.step(0)
        assert env.render().std() > 0


def test_old_atari_wrappers_find_what_they_need():
    env = make("BreakoutNoFrameskip-v4", "0.17")
    assert env.seed(0) == [0, compat.seeding.hash_seed(1) % 2**31]
    env.reset()
    base = env.unwrapped
    assert base.np_random.randint(1, 31) == compat.seeding.np_random(0)[0].randint(1, 31)
    assert (base.get_action_meanings()[1], base.ale.lives()) == ("FIRE", 5)
    assert env.step(1)[3] == {"ale.lives": 5}
    state, screen = base.clone_full_state(), env.step(3)[0]
    env.step(3), base.restore_full_state(state)
    assert np.array_equal(env.step(3)[0], screen)
    assert copy.deepcopy(env).reset().shape == (210, 160, 3)


def test_the_modules_old_names(python):
    python("""
        import ale_py, compat
        compat.install("0.17")
        import gym
        from gym.envs.atari.atari_env import ACTION_MEANING
        from gym.envs.box2d.lunar_lander import FPS, heuristic
        assert ACTION_MEANING == {a.value: n for n, a in ale_py.Action.__members__.items()}
        env = gym.make("LunarLander-v2")
        assert heuristic(env, env.reset()) in env.action_space and FPS == 50
    """)


def test_mujoco_keeps_its_sizes_and_attributes():
    assert make("Ant-v2", "0.17").reset().shape == (111,)
    env, modern = make("Hopper-v3", "0.23"), gymnasium.make("Hopper-v4")
    assert np.array_equal(env.reset(seed=1), modern.reset(seed=1)[0])
    assert env.sim.data.qpos is not None
    assert env.dt == modern.unwrapped.dt
