"""Plots: a live one while playing, and a learning curve afterwards."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import CompatValueError, import_extra
from .files import failure, freed_name, local_path, made_folder
from .monitor_files.results import load_results

if TYPE_CHECKING:
    from ..protocols import StrPath


class PlayPlot:
    """Plots numbers from the latest steps; give its ``callback`` to ``play``.

    Args:
        callback: Gets what a ``play`` callback gets, and returns one number for each plot.
        horizon_timesteps: How many steps to show.
        plot_names: The plots' titles.
    """

    def __init__(
        self, callback: Callable[..., Any], horizon_timesteps: int, plot_names: Sequence[str]
    ) -> None:
        pyplot = import_extra("matplotlib.pyplot", extra="plot", purpose="PlayPlot")
        self.data_callback, self.horizon_timesteps = callback, horizon_timesteps
        self.plot_names, self.t = plot_names, 0
        self.fig, axes = pyplot.subplots(len(plot_names), squeeze=False, layout="constrained")
        self.ax = list(axes[:, 0])
        self.data: list[deque[Any]] = [deque(maxlen=horizon_timesteps) for _ in plot_names]
        self.cur_plot = [axis.plot([], [], "o", markersize=4)[0] for axis in self.ax]
        for axis, name in zip(self.ax, plot_names):
            axis.set_title(name)

    def callback(self, *step: Any, **named: Any) -> None:
        """Add the step's numbers, and redraw."""
        points = list(self.data_callback(*step, **named))
        if len(points) < len(self.data):
            raise CompatValueError(
                f"PlayPlot's callback gave {len(points)} numbers for {len(self.data)} plots. "
                "Return one for each name."
            )
        self.t += 1
        for axis, dots, series, point in zip(self.ax, self.cur_plot, self.data, points):
            series.append(point)
            dots.set_data(range(self.t - len(series), self.t), list(series))
            axis.relim()
            axis.autoscale_view(scalex=False)
            axis.set_xlim(self.t - len(series), self.t)
        canvas = self.fig.canvas
        if canvas.required_interactive_framework:  # With no screen there is nothing to refresh.
            if self.t == 1:
                self.fig.show()
            canvas.draw_idle()
            canvas.flush_events()


def plot_results(folder: StrPath, path: StrPath | None = None, *, window: int | None = None) -> str:
    """Draw a Monitor folder's learning curve, and give the picture's path. It needs no display.

    Args:
        folder: What ``load_results`` reads.
        path: Where to write, in the format of its extension. The default is
            ``learning-curve.png`` in the folder. An older file gets a numbered suffix.
        window: How many episodes to average over. The default is a tenth of them, up to 100.
    """
    figures = import_extra("matplotlib.figure", extra="plot", purpose="plot_results")
    results = load_results(folder)
    if results is None or not results["episode_rewards"]:
        raise CompatValueError(
            f"{folder} holds no finished episodes. Give the folder of a Monitor or compat.record."
        )
    rewards, steps = np.array(results["episode_rewards"]), np.cumsum(results["episode_lengths"])
    if window is None:
        window = int(np.clip(len(rewards) // 10, 1, 100))
    if not isinstance(window, int) or window < 1:
        raise CompatValueError(f"Cannot average over {window!r} episodes. Give one or more.")

    figure = figures.Figure(figsize=(7, 4), dpi=150, layout="constrained")
    axis = figure.add_subplot(xlabel="Steps", ylabel="Episode reward")
    axis.set_title(results["env_info"].get("env_id", ""))
    axis.plot(steps, rewards, ".", color="C0", alpha=0.35, markersize=3, label="Episode")
    axis.plot(steps, _trailing_mean(rewards, window), color="C0", label=f"Mean of last {window}")
    axis.grid(alpha=0.3)
    axis.legend(loc="upper left")

    target = local_path(os.path.join(folder, "learning-curve.png") if path is None else path)
    stem, extension = os.path.splitext(target)
    if extension[1:].lower() not in figure.canvas.get_supported_filetypes():
        raise CompatValueError(f"Cannot draw {target}. End its name in .png, .svg or .pdf.")
    made_folder(os.path.dirname(target))
    with freed_name(stem, [extension]) as free:
        target = free + extension
        try:
            figure.savefig(target)
        except OSError as error:
            raise failure(error, target) from error
    return target


def _trailing_mean(values: Any, window: int) -> Any:
    """Average the finite values among each one and those just before it."""
    finite = np.isfinite(values)
    sums, counts = (
        np.convolve(series, np.ones(window))[: len(values)]
        for series in (np.where(finite, values, 0), finite)
    )
    return np.divide(sums, counts, out=np.full(len(values), np.nan), where=counts > 0)
