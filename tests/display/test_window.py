import sys

import numpy as np
import pygame
import pytest
from legacy import picture
from systems import can_lack_a_display

import compat
from compat.display import Window


@pytest.fixture
def window():
    window = Window("test")
    yield window
    window.close()


def test_frames_of_any_size_and_depth(window):
    for frame in (picture(9), np.full((8, 2), 9, np.uint8), np.full((3, 5, 4), 9, np.uint8)):
        assert window.show(frame)
        screen = pygame.display.get_surface()
        assert (screen.get_size()[::-1], screen.get_at((0, 0))[:3]) == (frame.shape[:2], (9, 9, 9))


def test_it_opens_again_after_an_env_has_quit_pygame(window):
    window.show(picture(1))
    pygame.quit()
    window.show(picture(2))
    assert pygame.display.get_surface().get_at((0, 0))[0] == 2


def test_it_stays_shut_once_the_user_shuts_it(window):
    window.show(picture(1))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert [window.show(picture(1)), window.show(picture(1))] == [False, False]
    assert not pygame.display.get_init()


@can_lack_a_display
def test_with_no_display_it_warns_once_and_the_run_goes_on(python):
    script = """
        import compat, gymnasium
        env = compat.downgrade(gymnasium.make("CartPole-v1"))
        env.reset()
        for _ in range(3):
            env.render()
        print(env.render("rgb_array").shape)
    """
    done = python(script, SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert (done.stderr.count("GYM905"), done.stdout) == (1, "(400, 600, 3)\n")


def test_without_pygame(window, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    with pytest.raises(ImportError, match=r"pip install 'gym-compat\[render\]'") as raised:
        window.show(picture(1))
    assert isinstance(raised.value, compat.CompatError)
