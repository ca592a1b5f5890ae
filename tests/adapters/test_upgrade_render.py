import io

import gymnasium
import pygame
import pytest
from legacy import DrawsFromNumpy, NewEnv, OldEnv, OldWrapper, picture
from same import assert_same

import compat


def run(env, steps=2):
    env.reset()
    for _ in range(steps):
        env.step(0)
    return env


@pytest.mark.parametrize("wrap", [lambda env: env, OldWrapper])
def test_frames_are_drawn_only_when_asked_for(wrap):
    legacy = OldEnv()
    env = run(compat.upgrade(wrap(legacy), render_mode="rgb_array"))
    assert legacy.drawn == []
    assert_same(env.render(), picture(2))


def test_human_draws_at_each_reset_and_step():
    env = run(compat.upgrade(OldEnv(), render_mode="human"))
    assert env.legacy_env.drawn == ["human"] * 3
    assert env.render() is None


def test_list_modes_give_the_frames_since_the_last_call_or_reset():
    env = run(run(compat.upgrade(OldEnv(), render_mode="rgb_array_list")))
    assert_same([env.render(), env.render()], [[picture(0), picture(1), picture(2)], []])
    assert "rgb_array_list" in env.metadata["render_modes"]
    texts = run(compat.upgrade(OldEnv(), render_mode="ansi_list"), 1).render()
    assert texts == ["step 0\n", "step 1\n"]


def test_listed_frames_outlive_a_reused_buffer():
    class OneCanvas(OldEnv):
        canvas = picture(0)

        def render(self, mode="human"):
            self.canvas[:] = self.steps
            return self.canvas

    frames = run(compat.upgrade(OneCanvas(), render_mode="rgb_array_list")).render()
    assert_same(frames, [picture(0), picture(1), picture(2)])


def test_no_mode_draws_nothing_and_says_so(warned):
    env = run(compat.upgrade(OldEnv()))
    assert (env.render_mode, env.render(), env.legacy_env.drawn) == (None, None, [])
    assert warned.only("GYM904").filename == __file__


class TakesNoMode(OldEnv):
    def render(self):
        self.drawn.append("drawn")
        return picture(self.steps)


@pytest.mark.parametrize("wrap", [lambda env: env, OldWrapper])
@pytest.mark.parametrize("mode", [None, "rgb_array"])
def test_a_render_that_takes_no_mode(mode, wrap):
    assert_same(run(compat.upgrade(wrap(TakesNoMode()), render_mode=mode)).render(), picture(2))


def test_a_render_that_takes_no_mode_is_called_for_human():
    assert run(compat.upgrade(TakesNoMode(), render_mode="human")).drawn == ["drawn"] * 3


@pytest.mark.parametrize(
    "render",
    [
        lambda self, render_mode="human": render_mode,
        lambda self, how: how,
        lambda self, *, mode: mode,
        lambda self, close=False, mode="human": mode,
        lambda self, **kwargs: kwargs["mode"],
    ],
)
def test_ways_to_take_the_mode(render):
    legacy = type("Drawing", (OldEnv,), {"render": render})()
    assert compat.upgrade(legacy, render_mode="ansi").render() == "ansi"


def test_text_in_a_buffer_becomes_a_string():
    legacy = OldEnv()
    legacy.render = lambda mode: io.StringIO("board\n")
    assert compat.upgrade(legacy, render_mode="ansi").render() == "board\n"


def test_an_env_made_with_a_mode_keeps_it_and_draws_for_itself():
    env = run(compat.upgrade(NewEnv(render_mode="human")))
    assert (env.render_mode, env.drawn) == ("human", [])


def test_an_env_made_without_a_mode_is_lent_one():
    env = run(compat.upgrade(NewEnv(), render_mode="ansi"))
    assert (env.render(), env.legacy_env.render_mode) == ("step 2\n", None)


def test_an_unrelated_render_mode_attribute_is_not_adopted():
    legacy = OldEnv()
    legacy.render_mode = "human"
    assert run(compat.upgrade(legacy)).drawn == []


def test_human_from_an_env_that_only_gives_frames():
    class FramesOnly(OldEnv):
        metadata = {"render.modes": ["rgb_array"]}

        def render(self, mode):
            return picture(50 * self.steps)

    with run(compat.upgrade(FramesOnly(), render_mode="human")):
        assert_same(
            pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1).copy(),
            picture(100),
        )
    assert not pygame.display.get_init()


def test_a_mode_that_is_drawn_but_not_declared():
    legacy = OldEnv()
    legacy.metadata = {"render.modes": ["human"]}
    assert_same(compat.upgrade(legacy, render_mode="rgb_array").render(), picture(0))


@pytest.mark.parametrize(
    ("legacy", "mode", "builtin", "words"),
    [
        (OldEnv, "rgb", ValueError, r"OldEnv has no render mode 'rgb'; it declares \['human', "),
        (OldEnv, "depth_array_list", ValueError, "no render mode 'depth_array'"),
        (OldEnv, True, TypeError, "OldEnv was given the bool True"),
        (DrawsFromNumpy, "human", ValueError, r"DrawsFromNumpy cannot render .* no render\(\)"),
    ],
)
def test_an_unknown_mode(legacy, mode, builtin, words):
    with pytest.raises(builtin, match=words) as raised:
        compat.upgrade(legacy(), render_mode=mode)
    assert isinstance(raised.value, compat.CompatError)


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [
        (OldEnv.metadata, {"render_modes": ["human", "rgb_array", "ansi"], "render_fps": 12}),
        (None, {"render_modes": []}),
        ({"render.modes": "human", "name": "x"}, {"render_modes": ["human"], "name": "x"}),
        ({"render_modes": [], "render.modes": ("ansi",)}, {"render_modes": ["ansi"]}),
        ({"render_modes": ["rgb_array", "single_rgb_array"]}, {"render_modes": ["rgb_array"]}),
    ],
)
def test_metadata(metadata, expected):
    legacy = OldEnv()
    legacy.metadata = metadata
    assert compat.upgrade(legacy).metadata == expected
    assert legacy.metadata is metadata


def test_gymnasiums_own_collector_works_on_top():
    env = gymnasium.wrappers.RenderCollection(compat.upgrade(OldEnv(), render_mode="rgb_array"))
    assert_same(run(env, 1).render(), [picture(0), picture(1)])


def test_a_render_that_only_prints_is_no_source_of_frames():
    legacy = type("Prints", (OldEnv,), {"render": lambda self: None, "metadata": {}})()
    with pytest.raises(compat.CompatError, match="gave no frame in the mode 'rgb_array'"):
        compat.upgrade(legacy, render_mode="rgb_array").render()


def test_an_env_that_notes_its_last_mode_does_not_draw_by_itself():
    class Notes(OldEnv):
        render_mode = "human"

        def render(self, mode="human"):
            self.render_mode = mode
            return super().render(mode)

    assert run(compat.upgrade(Notes())).drawn == []
    assert run(compat.upgrade(Notes(), render_mode="human")).drawn == ["human"] * 3
