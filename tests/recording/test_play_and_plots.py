import sys

import matplotlib
import matplotlib.pyplot
import numpy as np
import pygame
import pytest
from filming import NewCounter, OldCounter, number_on, run_episodes
from PIL import Image

import compat
from compat.recording.plots import _trailing_mean

matplotlib.use("Agg")


@pytest.mark.parametrize(("cls", "values"), [(OldCounter, 6), (NewCounter, 7)])
def test_play(cls, values):
    down, up = pygame.KEYDOWN, pygame.KEYUP
    keys = [(down, "d"), (down, "a"), (up, "d"), (up, "a"), (down, "\x1b")]
    steps, screens = [], []

    def press_a_key(*step):
        steps.append(step)
        screens.append(pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1))
        kind, key = keys.pop(0)
        pygame.event.post(pygame.event.Event(kind, key=ord(key)))

    actions = {"a": 1, (ord("d"),): 2, ("d", "a"): 3}
    compat.play(cls(), fps=1000, zoom=2, callback=press_a_key, keys_to_action=actions, noop=9)
    assert [step[:3] for step in steps] == [(1, 2, 9), (2, 3, 2), (3, 4, 3), (5, 6, 1), (6, 7, 9)]
    assert {len(step) for step in steps} == {values}
    assert [number_on(screen[::2, ::2]) for screen in screens] == [1, 2, 3, 5, 6]


def test_play_needs_keys():
    with pytest.raises(compat.CompatError, match="Give keys_to_action"):
        compat.play(OldCounter())


def test_play_plot():
    plot = compat.PlayPlot(lambda *step: [step[3], -step[3]], 3, ["reward", "cost"])
    for reward in range(5):
        plot.callback(0, 0, 0, reward, False, {})
    assert [axis.get_title() for axis in plot.ax] == ["reward", "cost"]
    assert plot.ax[1].lines[0].get_xydata().tolist() == [[2, -2], [3, -3], [4, -4]]
    matplotlib.pyplot.close(plot.fig)


def test_learning_curve(tmp_path):
    with pytest.raises(compat.CompatError, match="no finished episodes"):
        compat.plot_results(tmp_path)
    run_episodes(compat.Monitor(OldCounter(), tmp_path, False), 30).close()
    path = compat.plot_results(tmp_path)
    pixels = np.asarray(Image.open(path)).astype(int)
    assert path == str(tmp_path / "learning-curve.png")
    assert np.count_nonzero(pixels[..., 2] - pixels[..., 0] > 100) > 1000


def test_the_curve_passes_over_nan():
    means = _trailing_mean(np.array([1, 3, np.nan, np.nan, 8]), 2)
    assert np.array_equal(means, [1, 2, 3, np.nan, 8], equal_nan=True)


def test_without_matplotlib(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(ImportError, match=r"gym-compat\[plot\]"):
        compat.plot_results(tmp_path)
