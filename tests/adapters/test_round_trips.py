"""There and back changes nothing that the older API can express, with no shortcut to take."""

import gymnasium
from hypothesis import given
from hypothesis import strategies as st
from legacy import NewEnv, OldEnv, play, play_old
from recipes import build, recipes, seeds
from same import assert_same

import compat
from compat import spaces
from compat.config import chosen_gym, using_gym

KEY = "TimeLimit.truncated"
lengths = st.integers(1, 4)
actions = st.lists(st.integers(0, 2), max_size=12)


def opaque_old(env):
    """Hide an env in a closure, where no adapter can find it."""

    class Opaque:
        observation_space, action_space = env.observation_space, env.action_space
        metadata = dict(env.metadata.items())

        def seed(self, seed=None):
            return env.seed(seed)

        def reset(self):
            return env.reset()

        def step(self, action):
            return env.step(action)

        def render(self, mode="human"):
            return env.render(mode)

    return Opaque()


def opaque_new(env):
    class Opaque(gymnasium.Env):
        observation_space, action_space = env.observation_space, env.action_space
        metadata, render_mode = env.metadata, env.render_mode

        def reset(self, *, seed=None, options=None):
            return env.reset(seed=seed, options=options)

        def step(self, action):
            return env.step(action)

        def render(self):
            return env.render()

    return Opaque()


@given(st.sampled_from(["0.10", "0.17", "0.21", "0.23", "0.25"]), lengths, lengths, seeds, actions)
def test_up_from_down(gym, length, limit, seed, script):
    own, inner = (gymnasium.wrappers.TimeLimit(NewEnv(length), limit) for _ in range(2))
    own.unwrapped.render_mode = "rgb_array"
    env = compat.upgrade(opaque_old(compat.downgrade(inner, gym)), render_mode="rgb_array")
    for got, expected in zip(play(env, seed, script), play(own, seed, script)):
        assert_same(got[0], expected[0])
        if len(expected) == 5:
            _, reward, terminated, truncated, info = expected
            if gym == "0.10":  # Its done said nothing of why.
                terminated = terminated or truncated
            # Four values cannot say both flags; the key that says "not a timeout" remains.
            assert got[4].pop(KEY, False) is False
            assert_same(got[1:], (reward, terminated, truncated and not terminated, info))
    assert_same(env.render(), own.render())
    assert env.metadata == own.metadata


class Limited(OldEnv):
    def __init__(self, length, limit, release):
        super().__init__(length)
        self.limit, self.release = limit, release

    def step(self, action):
        observation, reward, done, info = super().step(action)
        at_limit = self.steps >= self.limit
        if self.release != "0.10" and (at_limit or (done and self.release == "0.25")):
            info[KEY] = not done
        return observation, reward, done or at_limit, info


@given(st.sampled_from(["0.10", "0.17", "0.21", "0.25"]), lengths, lengths, seeds, actions)
def test_down_from_up(gym, length, limit, seed, script):
    own, inner = Limited(length, limit, gym), Limited(length, limit, gym)
    hidden = opaque_new(compat.upgrade(inner, render_mode="ansi"))
    env = compat.downgrade(hidden, gym, modern=["render"] if gym == "0.25" else [])
    assert_same(play_old(env, seed, script), play_old(own, seed, script))
    assert_same(inner.actions, own.actions)
    assert (env.render() if gym == "0.25" else env.render("ansi")) == own.render("ansi")
    if chosen_gym(gym).dotted_metadata_keys:
        assert {key: env.metadata[key] for key in own.metadata} == own.metadata


@given(st.sampled_from(["0.17", "0.21", "0.23", "0.26"]), recipes, seeds)
def test_an_old_space_goes_on_with_its_stream(gym, recipe, seed):
    legacy = OldEnv()
    with using_gym(gym):
        legacy.action_space = own = build(recipe, spaces)
    own.seed(seed)
    space = compat.downgrade(opaque_new(compat.upgrade(legacy)), gym).action_space
    assert (type(space), repr(space)) == (type(own), repr(own))
    assert_same([space.sample() for _ in range(3)], [own.sample() for _ in range(3)])


@given(st.sampled_from(["0.21", "0.23", "0.26"]), recipes, seeds)
def test_a_modern_space_goes_on_with_its_stream(gym, recipe, seed):
    modern = NewEnv()
    modern.action_space = own = build(recipe, gymnasium.spaces)
    own.seed(seed)
    space = compat.upgrade(opaque_old(compat.downgrade(modern, gym))).action_space
    assert (type(space), space, repr(space)) == (type(own), own, repr(own))
    assert_same([space.sample() for _ in range(3)], [own.sample() for _ in range(3)])
