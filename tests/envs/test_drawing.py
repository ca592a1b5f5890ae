import copy

import numpy as np
import pytest
from env_play import PLAIN, env_class, play, start
from systems import can_lack_a_display

import compat
from compat.config import using_gym
from compat.display import rendering
from compat.envs.renderer import Renderer

pygame = pytest.importorskip("pygame")

# Height and width, as real gym drew them.
CONTROL = {
    "CartPole": (400, 600),
    "MountainCar": (400, 600),
    "ContinuousCar": (400, 600),
    "Pendulum": (500, 500),
    "Acrobot": (500, 500),
}
TOY = {
    "FrozenLake": (256, 256),
    "Taxi": (350, 550),
    "CliffWalking": (240, 720),
    "Blackjack": (500, 600),
}


def make(name, gym, **arguments):
    with using_gym(gym):
        return env_class("compat", name)(**arguments)


def started(name, gym, **arguments):
    env = make(name, gym, **arguments)
    start(env, 0)
    return env


@pytest.mark.parametrize(
    ("name", "gym"), [(n, "0.21") for n in CONTROL] + [(n, "0.25") for n in {**CONTROL, **TOY}]
)
def test_frames_follow_the_state(name, gym):
    env = make(name, gym)
    game = enumerate(play(env, PLAIN[name], 1, 8))
    frames = [env.render("rgb_array") for index, _ in game if index % 4 == 0]
    assert {(f.shape, f.dtype.name) for f in frames} == {((*{**CONTROL, **TOY}[name], 3), "uint8")}
    assert any((frame != frames[0]).any() for frame in frames)
    assert (copy.deepcopy(env).render("rgb_array") == env.render("rgb_array")).all()
    env.close()


@pytest.mark.parametrize("gym", ["0.21", "0.23"])
def test_the_cart_is_drawn_where_it_is(gym):
    env = make("CartPole", gym)
    assert env.render("rgb_array") is None
    env.x_threshold, env.state = 3, (1.5, 0, 0, 0)
    dark = np.flatnonzero(env.render("rgb_array")[310, :, 0] < 128)
    assert dark.mean() == pytest.approx(450, abs=1)


def test_a_lake_of_ones_own():
    env = started("FrozenLake", "0.23", desc=["SFFFFFFFFH", "FFFFFFFFFG"])
    before = env.render("rgb_array")
    env.desc[0, 5] = b"H"
    changed = np.flatnonzero((env.render("rgb_array") != before).any(axis=(0, 2)))
    assert before.shape == (128, 512, 3)
    assert 250 <= changed.min() < changed.max() <= 310


def test_a_subclass_adds_to_the_viewer():
    env = started("CartPole", "0.17")
    env.render("rgb_array")
    badge = rendering.make_circle(4)
    badge.set_color(0, 1, 0)
    badge.add_attr(env.carttrans)
    env.viewer.add_geom(badge)
    env.state = (-1.2, 0, 0, 0)
    assert env.render("rgb_array")[301, 150].tolist() == [0, 255, 0]
    env.close()
    assert env.viewer is None


@pytest.mark.parametrize(("gym", "result"), [("0.21", True), ("0.23", True), ("0.25", None)])
def test_human_frames_reach_the_window(gym, result):
    env = started("CartPole", gym)
    assert env.render() is result
    shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    assert (shown == env.render("rgb_array")).all()
    env.close()
    assert not pygame.display.get_init()


def test_gym_0_25_collects_frames():
    env = started("FrozenLake", "0.25", render_mode="ansi", is_slippery=False)
    env.step(2)
    assert [text.splitlines()[0] for text in env.render()] == ["", "  (Right)"]
    assert env.render() == []
    assert started("CartPole", "0.25", render_mode="single_rgb_array").render().ndim == 3


def test_a_renderer_with_modes_of_ones_own():
    drawn = []
    quiet = Renderer("log", drawn.append, no_returns_render={"log"})
    single = Renderer("now", str.upper, single_render={"now"})
    quiet.render_step(), single.render_step()
    assert (drawn, quiet.get_renders()) == (["log"], None)
    assert (single.render_list, single.get_renders()) == ([], "NOW")


def test_gym_0_26_draws_unasked_only_for_humans():
    env = started("CartPole", "0.26", render_mode="human")
    assert pygame.display.get_surface().get_size() == (600, 400)
    env.close()
    with pytest.warns(UserWarning, match="no render mode"):
        assert started("CartPole", "0.26").render() is None


@pytest.mark.parametrize("gym", ["0.17", "0.23", "0.25", "0.26"])
def test_upgrade_gets_a_frame(gym):
    env = compat.upgrade(make("CartPole", gym), render_mode="rgb_array")
    env.reset(seed=0)
    assert env.render().shape == (400, 600, 3)


@can_lack_a_display
def test_without_a_display(python):
    done = python(
        """
        from compat.config import using_gym
        from compat.envs.classic_control import PendulumEnv
        from compat.envs.toy_text import FrozenLakeEnv
        for gym, kind in [("0.21", PendulumEnv), ("0.23", PendulumEnv), ("0.23", FrozenLakeEnv)]:
            with using_gym(gym):
                env = kind()
            env.reset()
            env.render()
            print(env.render("rgb_array").shape[0])
            env.close()
        """,
        SDL_VIDEODRIVER=None,
        DISPLAY=None,
        WAYLAND_DISPLAY=None,
    )
    assert done.stdout.split() == ["500", "500", "256"]
    assert done.stderr.count("GYM905") == 1
