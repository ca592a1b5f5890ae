import gymnasium
import numpy as np
import pygame
import pytest
from legacy import NewEnv, OldEnv, OldWrapper, picture, play_old
from same import assert_same

import compat
from compat import spaces

KEY = "TimeLimit.truncated"
CONVENTIONS = ["step", "reset", "seed", "render", "metadata"]


def test_seed_reaches_the_next_reset_only():
    modern = NewEnv()
    env = compat.downgrade(gymnasium.Wrapper(modern))
    assert env.seed(7) == [7]
    assert modern.np_random.random() == np.random.default_rng(7).random()
    stream = np.random.default_rng(7)
    assert_same([env.reset(), env.reset()], [stream.random(2), stream.random(2)])
    assert modern.seeds == [7, None]


def test_seed_with_no_argument_draws_one():
    env = compat.downgrade(NewEnv())
    (chosen,) = env.seed()
    assert_same(env.reset(), np.random.default_rng(chosen).random(2))
    assert env.seed() != [chosen]


def test_a_seed_given_to_reset_wins():
    env = compat.downgrade(NewEnv(), "0.23")
    env.seed(1), env.reset(seed=2), env.reset()
    assert env.unwrapped.seeds == [2, None]
    assert env.reset(return_info=True, options={"a": 1})[1] == {"options": {"a": 1}}


def test_the_seed_warning_says_that_numbers_differ(warned):
    compat.downgrade(NewEnv()).seed(1)
    assert "not numbers" in str(warned.only("GYM103").message)
    assert "gym-compat run" in str(warned.only("GYM103").message)


def test_seed_over_an_upgraded_env_is_the_envs_own():
    env, own = compat.downgrade(gymnasium.Wrapper(compat.upgrade(OldEnv()))), OldEnv()
    assert env.seed(2**64 + 5) == own.seed(2**64 + 5) == [5]
    assert env.np_random.rand() == own.np_random.rand()
    assert_same(env.reset(), own.reset())


def test_a_negative_seed():
    with pytest.raises(ValueError, match="NewEnv was given the negative seed -1") as raised:
        compat.downgrade(NewEnv()).seed(-1)
    assert isinstance(raised.value, compat.CompatError)


def test_np_random_has_the_old_methods_on_the_envs_stream():
    env, stream = compat.downgrade(NewEnv()), np.random.default_rng(3)
    env.seed(3)
    assert env.np_random.randint(1000) == stream.integers(1000)
    assert env.unwrapped.np_random.random() == stream.random()


@pytest.mark.parametrize(
    ("gym", "before_limit", "on_limit", "limit_only"),
    [
        ("0.10", {}, {}, {}),
        ("0.15", {}, {KEY: False}, {KEY: True}),
        ("0.24", {}, {KEY: False}, {KEY: True}),
        ("0.25", {KEY: False}, {KEY: False}, {KEY: True}),
    ],
)
def test_the_truncation_key(gym, before_limit, on_limit, limit_only):
    for length, expected in [(2, before_limit), (3, on_limit), (4, limit_only)]:
        env = compat.downgrade(gymnasium.wrappers.TimeLimit(NewEnv(length), 3), gym)
        env.reset()
        steps = [env.step(0)[2:] for _ in range(min(length, 3))]
        assert_same(steps, [(False, {})] * (len(steps) - 1) + [(True, expected)])


def test_flags_become_bools_and_the_envs_info_is_not_changed():
    modern, info = NewEnv(), {"a": 1}
    results = [(0, 0, np.False_, np.False_, info)] * 2 + [(0, 0, np.False_, np.True_, info)]
    modern.step = lambda action: results.pop(0)
    env = compat.downgrade(modern)
    assert_same([env.step(0)[2] for _ in range(3)], [False, False, True])
    assert info == {"a": 1}


@pytest.mark.parametrize("usual_steps", [0, 1])
def test_a_step_of_the_wrong_shape(usual_steps):
    env = compat.downgrade(NewEnv())
    for _ in range(usual_steps):
        env.step(0)
    env.unwrapped.step = lambda action: (0, 0, False)
    with pytest.raises(compat.CompatError, match=r"NewEnv.step\(\) returned 3 values"):
        env.step(0)


def test_an_env_that_is_old_already():
    legacy = OldEnv()
    env = compat.downgrade(legacy)
    assert_same(play_old(env, 3, [0] * 7), play_old(OldEnv(), 3, [0] * 7))
    assert env.unwrapped is legacy


def test_downgrading_again_changes_the_release():
    modern = NewEnv()
    env = compat.downgrade(compat.downgrade(modern), "0.26")
    assert (len(env.reset()), len(env.step(0)), env.unwrapped) == (2, 5, modern)


def screen():
    return pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)


@pytest.mark.parametrize("made_with", [None, "rgb_array", "human", "rgb_array_list"])
@pytest.mark.parametrize("first", ["human", "rgb_array"])
def test_modes_mix_on_one_env(made_with, first):
    reference = gymnasium.make("CartPole-v1", render_mode="rgb_array")
    reference.reset(seed=1)
    modern = gymnasium.make("CartPole-v1", render_mode=made_with)
    with compat.downgrade(modern) as env:
        env.seed(1), env.reset(), env.render(mode=first)
        for _ in range(3):
            env.step(1), reference.step(1)
            env.render()
            assert np.array_equal(screen(), reference.render())
            assert np.array_equal(env.render("rgb_array"), reference.render())
        assert env.render_mode == modern.render_mode == made_with


def test_text_and_pictures_from_one_env():
    with compat.downgrade(gymnasium.make("FrozenLake-v1")) as env:
        env.reset()
        assert "FHFH" in env.render(mode="ansi")
        assert env.render(mode="rgb_array").shape == (256, 256, 3)


def test_step_draws_nothing():
    env = compat.downgrade(NewEnv(render_mode="rgb_array"))
    env.reset(), env.step(0), env.step(0)
    assert env.unwrapped.drawn == []


def test_gym_0_25_lists_frames_if_the_env_has_a_mode():
    env = compat.downgrade(NewEnv(render_mode="rgb_array"), "0.25")
    env.reset(), env.step(0), env.step(0)
    assert_same([env.render(), env.render()], [[picture(0), picture(1), picture(2)], []])
    per_call = compat.downgrade(NewEnv(), "0.25")
    assert_same(
        [per_call.render("rgb_array"), per_call.render("single_rgb_array")], [picture(0)] * 2
    )


@pytest.mark.parametrize("wrap", [lambda env: env, gymnasium.Wrapper])
def test_render_over_an_upgraded_env_is_the_envs_own(wrap):
    legacy = OldEnv()
    env = compat.downgrade(wrap(compat.upgrade(legacy)))
    env.render(), env.render("ansi"), env.step(0)
    assert legacy.drawn == ["human", "ansi"]


def test_render_close_shuts_the_window():
    env = compat.downgrade(NewEnv())
    env.render()
    assert pygame.display.get_surface() is not None
    env.render(close=True)
    assert not pygame.display.get_init()


def test_an_env_that_cannot_change_mode():
    class ChoosesOnce(NewEnv):
        def __init__(self):
            super().__init__()
            self.canvas = picture(0) if self.render_mode else None

        def render(self):
            return self.canvas

    class ReadOnly(NewEnv):
        render_mode = property(lambda self: None)

        def __init__(self):
            pass

    for modern in (ChoosesOnce(), ReadOnly()):
        with pytest.raises(compat.CompatError, match=r"ake it with render_mode='rgb_array'"):
            compat.downgrade(modern).render("rgb_array")


def test_bad_render_arguments():
    env = compat.downgrade(NewEnv())
    with pytest.raises(ValueError, match="NewEnv has no render mode 'rgb'"):
        env.render("rgb")
    with pytest.raises(TypeError, match="was given width"):
        env.render("rgb_array", width=64)


def test_metadata():
    metadata = compat.downgrade(NewEnv()).metadata
    assert metadata["render.modes"] == ["human", "rgb_array", "ansi"]
    assert metadata.get("video.frames_per_second") == 12
    assert compat.downgrade(NewEnv(), "0.23").metadata == NewEnv.metadata
    assert "render.modes" not in NewEnv.metadata


def test_spaces_are_the_releases():
    env = compat.downgrade(NewEnv(), "0.17")
    assert isinstance(env.action_space, spaces.Discrete)
    env.action_space.seed(11)
    assert_same(env.action_space.sample(), compat.seeding.np_random(11)[0].randint(3))


def test_attributes(warned):
    modern = gymnasium.make("CartPole-v1")
    env = compat.downgrade(modern)
    assert not isinstance(env, gymnasium.Env)
    assert env.unwrapped is modern.unwrapped
    assert (env.spec.id, env.reward_range) == ("CartPole-v1", (-np.inf, np.inf))
    assert (env._max_episode_steps, warned.codes) == (500, [])
    assert env.gravity == 9.8
    env.gravity, env._max_episode_steps = 1.6, 1
    assert (modern.unwrapped.gravity, warned.codes) == (1.6, ["GYM108"] * 2)
    env.reset()
    assert env.step(0)[3] == {KEY: True}


def test_env_dot_env_lifts_the_limit_and_stays_old():
    env = compat.downgrade(gymnasium.wrappers.TimeLimit(NewEnv(), 1))
    inner = env.env
    assert inner.reset().shape == (2,)
    assert inner.step(0)[2:] == (False, {})
    assert not hasattr(inner, "env")


def test_an_old_wrapper_works_on_top():
    env = OldWrapper(compat.downgrade(NewEnv()))
    env.seed(1)
    assert_same(env.reset(), np.random.default_rng(1).random(2))
    assert env.render("ansi") == "step 0\n"


def conventions_that_are_modern(env):
    def refuses_a_mode():
        try:
            env.render(mode="ansi")
        except compat.CompatError:
            return env.render() == "step 1\n"
        return False

    found = {
        "reset": isinstance(env.reset(), tuple),
        "step": len(env.step(0)) == 5,
        "seed": not hasattr(env, "seed"),
        "render": refuses_a_mode(),
        "metadata": "render.modes" not in env.metadata,
    }
    return {name for name, is_modern in found.items() if is_modern}


@pytest.mark.parametrize("moved", [[], *([name] for name in CONVENTIONS), CONVENTIONS])
def test_modern(moved):
    env = compat.downgrade(NewEnv(render_mode="ansi"), modern=moved)
    assert conventions_that_are_modern(env) == set(moved)


def test_gym_0_26_is_modern_throughout(warned):
    env = compat.downgrade(NewEnv(render_mode="ansi"), "0.26")
    assert conventions_that_are_modern(env) == set(CONVENTIONS)
    assert warned.codes == []


@pytest.mark.parametrize(
    ("arguments", "builtin", "words"),
    [
        ({"gym": 0.21}, TypeError, "Put it in quotes"),
        ({"gym": "0.27"}, ValueError, "no release 0.27"),
        ({"pettingzoo": 1.18}, TypeError, "PettingZoo release is a string"),
        ({"modern": ["steps"]}, ValueError, "'steps'. Choose from step, reset"),
        ({"modern": True}, ValueError, "given True"),
    ],
)
def test_bad_arguments(arguments, builtin, words):
    with pytest.raises(builtin, match=words) as raised:
        compat.downgrade(NewEnv(), **arguments)
    assert isinstance(raised.value, compat.CompatError)


@pytest.mark.parametrize(("gym", "faces", "kind"), [("0.21", 6, float), ("0.23", 5, np.ndarray)])
def test_np_random_follows_the_releases_rules(gym, faces, kind):
    generator = compat.downgrade(NewEnv(), gym).np_random
    assert set(generator.random_integers(1, 6, 500)) == set(range(1, faces + 1))
    assert type(generator.rand()) is type(generator.randn()) is kind
