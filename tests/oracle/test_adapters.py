import copy
import inspect
import os
import pickle
import warnings

import gym
import gym.wrappers
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from same import assert_same

import compat

registry = gym.envs.registry
REGISTERED = [s.id for s in (registry.values() if isinstance(registry, dict) else registry.all())]
IDS = [
    max(known for known in REGISTERED if known.startswith(f"{name}-v"))
    for name in ("CartPole", "Pendulum", "FrozenLake", "Blackjack")
]
RESET_TAKES_SEED = "seed" in inspect.signature(gym.Env.reset).parameters
HAS_SEED_METHOD = hasattr(gym.Env, "seed")
DRAWS_WITH_PYGAME = RESET_TAKES_SEED


def own_reset(env, seed=None):
    if not RESET_TAKES_SEED:
        if seed is not None:
            env.seed(seed)
        return env.reset(), {}
    return env.reset(seed=seed, return_info=True) if HAS_SEED_METHOD else env.reset(seed=seed)


def actions_for(env, seed, count):
    space = compat.upgrade(env).action_space
    space.seed(seed)
    return [space.sample() for _ in range(count)]


@pytest.mark.parametrize("seed", [0, 7, 2**40])
@pytest.mark.parametrize("env_id", IDS)
def test_upgraded_env_gives_its_own_trajectory(env_id, seed):
    theirs, ours = gym.make(env_id), compat.upgrade(gym.make(env_id))
    assert_same(ours.reset(seed=seed), own_reset(theirs, seed))
    endings = set()
    for action in actions_for(gym.make(env_id), seed, 450):
        own_action = int(action) if isinstance(action, np.integer) else action
        observation, reward, *flags, info = theirs.step(own_action)
        if len(flags) == 1:
            at_limit = env_id.startswith("Pendulum") and theirs._elapsed_steps == 200
            timed_out = info.get("TimeLimit.truncated", at_limit)  # gym 0.10 had no key.
            flags = [flags[0] and not timed_out, timed_out]
            if timed_out:
                info.pop("TimeLimit.truncated", None)
        assert_same(ours.step(action), (observation, reward, *map(bool, flags), info))
        if any(flags):
            endings.add("truncated" if flags[1] else "terminated")
            assert_same(ours.reset(), own_reset(theirs))
    assert endings == {"truncated" if env_id.startswith("Pendulum") else "terminated"}


@pytest.mark.parametrize("env_id", IDS)
def test_check_env(env_id):
    env = compat.upgrade(gym.make(env_id))
    can_draw = (
        DRAWS_WITH_PYGAME or "DISPLAY" in os.environ or "ansi" in env.metadata["render_modes"]
    )
    check_env(env, skip_render_check=not can_draw)


@pytest.mark.parametrize("env_id", IDS)
def test_spec_makes_the_same_env(env_id):
    env = compat.upgrade(gym.make(env_id))
    assert isinstance(env.spec, gymnasium.envs.registration.EnvSpec)
    own = gym.spec(env_id)
    assert (env.spec.id, env.spec.max_episode_steps) == (own.id, own.max_episode_steps)
    assert env.spec.reward_threshold == own.reward_threshold
    assert_same(env.spec.make().reset(seed=4)[0], env.reset(seed=4)[0])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_go_on_alike(clone):
    env = compat.upgrade(gym.make("CartPole-v1"))
    env.reset(seed=1)
    twin = clone(env)
    assert_same([twin.step(1), twin.reset()], [env.step(1), env.reset()])


def test_attributes_reach_the_real_env():
    legacy = gym.make("CartPole-v1")
    env = gymnasium.wrappers.RecordEpisodeStatistics(compat.upgrade(legacy))
    env.reset(seed=0)
    assert env.np_random == legacy.unwrapped.np_random
    assert env.get_wrapper_attr("gravity") == 9.8
    env.unwrapped.gravity = 1.6
    assert legacy.unwrapped.gravity == 1.6


def test_text_frames_equal_the_envs_own():
    lake = IDS[2]
    theirs, ours = gym.make(lake), compat.upgrade(gym.make(lake), render_mode="ansi")
    if not HAS_SEED_METHOD:
        theirs = gym.make(lake, render_mode="ansi")
    own_reset(theirs, 1), ours.reset(seed=1), theirs.step(2), ours.step(2)
    text = theirs.render(mode="ansi") if HAS_SEED_METHOD else theirs.render()
    assert ours.render() == (text if isinstance(text, str) else text.getvalue())


if DRAWS_WITH_PYGAME or "DISPLAY" in os.environ:

    def own_frames(count):
        env = gym.make("CartPole-v1", **({} if HAS_SEED_METHOD else {"render_mode": "rgb_array"}))
        own_reset(env, 1)
        frames = []
        for _ in range(count):
            frames.append(env.render(mode="rgb_array") if HAS_SEED_METHOD else env.render())
            env.step(1)
        env.close()
        return frames

    MADE_WITH = [None]
    if hasattr(gym.Env, "render_mode"):
        MADE_WITH += ["rgb_array", "single_rgb_array" if HAS_SEED_METHOD else "rgb_array_list"]

    @pytest.mark.parametrize("made_with", MADE_WITH)
    @pytest.mark.parametrize("mode", ["rgb_array", "rgb_array_list"])
    def test_frames_equal_the_envs_own(mode, made_with):
        expected = own_frames(3)
        legacy = gym.make("CartPole-v1", **({"render_mode": made_with} if made_with else {}))
        with compat.upgrade(legacy, render_mode=mode) as env:
            assert env.metadata["render_fps"] == 50
            env.reset(seed=1), env.step(1), env.step(1)
            assert_same(env.render(), expected if mode.endswith("_list") else expected[-1])
            assert_same(env.render(), [] if mode.endswith("_list") else expected[-1])


class Walk:
    """Ends by itself after so many steps."""

    metadata = {"render.modes": []}

    def __init__(self, length):
        self.length, self.at = length, 0

    def advance(self):
        self.at += 1
        return self.at, 1.0, self.at >= self.length


class OldWalk(Walk, gym.Env):
    action_space = observation_space = gym.spaces.Discrete(9)

    def reset(self):
        self.at = 0
        return 0 if HAS_SEED_METHOD else (0, {})

    def step(self, action):
        return (*self.advance(), {}) if HAS_SEED_METHOD else (*self.advance(), False, {})


class NewWalk(Walk, gymnasium.Env):
    action_space = observation_space = gymnasium.spaces.Discrete(9)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.at = 0
        return 0, {}

    def step(self, action):
        return (*self.advance(), False, {})


@pytest.mark.parametrize("length", [2, 3, 4], ids=["before the limit", "on it", "after it"])
def test_downgraded_time_limit_equals_the_real_one(length):
    theirs = gym.wrappers.TimeLimit(OldWalk(length), max_episode_steps=3)
    ours = compat.downgrade(gymnasium.wrappers.TimeLimit(NewWalk(length), 3), gym.__version__)
    there_and_back = compat.downgrade(
        gymnasium.Wrapper(compat.upgrade(copy.deepcopy(theirs))), gym.__version__
    )
    expected = [theirs.reset()] + [theirs.step(0) for _ in range(min(length, 3))]
    for env in (ours, there_and_back):
        assert_same([env.reset()] + [env.step(0) for _ in range(min(length, 3))], expected)


def test_downgraded_metadata_has_the_releases_keys():
    ours = compat.downgrade(gymnasium.make("CartPole-v1"), gym.__version__).metadata
    for key, value in gym.make("CartPole-v1").metadata.items():
        assert ours[key] == value


def test_real_wrappers_accept_a_downgraded_env():
    old = compat.downgrade(gymnasium.make("Blackjack-v1"), gym.__version__)
    assert isinstance(old.observation_space, gym.spaces.Tuple)
    assert isinstance(old.action_space, gym.spaces.Discrete)
    env = gym.wrappers.TimeLimit(old, max_episode_steps=1)
    expected = gymnasium.make("Blackjack-v1").reset(seed=3)[0]
    assert own_reset(env, 3)[0] == expected
    assert any(env.step(1)[2:-1])
    if hasattr(gym.wrappers, "FlattenObservation"):
        assert gym.wrappers.FlattenObservation(old).observation_space.shape == (45,)


def test_old_wrapper_over_the_releases_env_is_seeded():
    class Doubled(gym.Wrapper):
        def reset(self):
            result = self.env.reset()
            return 2 * (result if HAS_SEED_METHOD else result[0])

    env = compat.upgrade(Doubled(gym.make("CartPole-v1")))
    assert_same(env.reset(seed=5)[0], 2 * own_reset(gym.make("CartPole-v1"), 5)[0])


def test_underscore_methods_on_the_real_base_class():
    class Dice(gym.Env):
        action_space = observation_space = gym.spaces.Discrete(1000)

        def _seed(self, seed=None):
            self.rolls = np.random.RandomState(seed)

        def _reset(self):
            return self.rolls.randint(1000)

        def _step(self, action):
            return self.rolls.randint(1000), 0.0, False, {}

    env, rolls = compat.upgrade(gym.Wrapper(Dice())), np.random.RandomState(3)
    assert [env.reset(seed=3)[0], env.step(0)[0]] == [rolls.randint(1000), rolls.randint(1000)]


def test_the_base_classes_seed_does_not_pass_for_a_real_one():
    class Noisy(OldWalk):
        def reset(self):
            self.noise = np.random.rand()
            return super().reset()

    with warnings.catch_warnings():
        warnings.simplefilter("error", compat.DifferenceWarning)
        with pytest.raises(compat.DifferenceWarning, match=r"GYM901.*seed_globals=True"):
            compat.upgrade(gym.Wrapper(Noisy(3))).reset(seed=0)
        for env_id in IDS:
            env = compat.upgrade(gym.make(env_id))
            env.reset(seed=0)
            env.step(env.action_space.sample())


if hasattr(gym, "GoalEnv"):

    def test_goal_env():
        class Reach(OldWalk, gym.GoalEnv):
            def compute_reward(self, achieved_goal, desired_goal, info):
                return -abs(achieved_goal - desired_goal)

        assert compat.upgrade(gym.Wrapper(Reach(3))).compute_reward(1, 4, {}) == -3
