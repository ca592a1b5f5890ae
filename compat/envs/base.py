"""The calling conventions of every release, for the built-in envs to inherit.

An env supplies ``_begin_episode``, a ``step`` that ends in ``_step_result``, and ``_frame_in``.
No helper is called ``_step`` or ``_reset``, since ``make`` gave those names a meaning.
"""

from __future__ import annotations

import importlib
import inspect
from typing import TYPE_CHECKING, Any

import numpy as np

from ..core import Env, PerRelease
from ..deprecations import catalogue, warn, watches_lines
from ..errors import ArgumentError
from ..spaces import Discrete
from ..wrappers.advice import advise
from ..wrappers.old_calls import warning_first
from . import errors
from .declarations import resets
from .painter import Painter
from .renderer import Renderer

if TYPE_CHECKING:
    from ..display import Window

INTEGERS = (int, np.int64)
_PACKAGE = __name__.removesuffix("base")
_HOOKS = ("step", "reset", "seed", "render", "close")


def _as_hook(name: str) -> Any:
    """Make the ``_name`` that subclasses called up to gym 0.9.5: the built-in env's own method."""

    def hook(self: Any, *args: Any, **kwargs: Any) -> Any:
        owners = (cls for cls in type(self).__mro__ if cls.__module__.startswith(_PACKAGE))
        method = next((vars(cls)[name] for cls in owners if name in vars(cls)), None)
        return method and method.__get__(self)(*args, **kwargs)

    return PerRelease(public_methods_call_hooks=hook)


_warns_of_seed = warning_first(lambda env, *call: env.spec and catalogue.SEED_METHOD)
warns_of_render = warning_first(lambda env, *call: env.spec and catalogue.RENDER_MODE_PER_CALL)


class BuiltinEnv(Env):
    """Seeds, resets and reports steps as the env's release did.

    ``make`` leaves some envs bare, so one with a ``spec`` warns for itself. Its constructor's own
    calls come before it has one.
    """

    _steps_plainly = _resets_plainly = False

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        """Let a subclass's underscored methods take over, in the releases that called them."""
        env = super().__new__(cls)
        if env._gym_release.public_methods_call_hooks:
            users = [vars(c) for c in cls.__mro__ if not c.__module__.startswith(_PACKAGE)]
            for name in _HOOKS:
                hooked: Any = next((own for own in users if name in own or f"_{name}" in own), {})
                if f"_{name}" in hooked and name not in hooked:
                    setattr(env, name, getattr(env, f"_{name}"))
        return env

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_modern" in state and "_lent_generator" in state:
            importlib.import_module(".borrowed", __package__).restore(self, state)
            return
        if mixed_in := getattr(super(), "__setstate__", None):  # Such as EzPickle's.
            mixed_in(state)
            return
        # Real gym's pickles hold np_random and state, which are properties here.
        for name, value in state.items():
            if isinstance(inspect.getattr_static(type(self), name, None), property):
                setattr(self, name, value)
            else:
                vars(self)[name] = value

    def _begin_episode(self, options: Any) -> Any:
        """Draw a first state and give its observation."""
        raise NotImplementedError

    def _reset_info(self) -> dict[str, Any]:
        return {}

    def _seed_on_construction(self) -> None:
        # Through seed(), which subclasses override. Later releases make a generator at first use.
        if not self._gym_release.reset_takes_seed:
            self.seed()

    def _refuse_if_invalid(self, action: Any) -> None:
        space = self.action_space
        if type(action) in INTEGERS and type(space) is Discrete:
            if space.start <= action < space.start + space.n:
                return
        elif space.contains(action):
            return
        raise errors.bad_action(self, action)

    def _step_result(self, observation: Any, reward: Any, done: Any, info: Any) -> Any:
        if self._steps_plainly:
            return observation, reward, done, info
        if not self._gym_release.envs_step_in_five_values:
            if self.spec is not None:
                warn(catalogue.FOUR_VALUE_STEP, about_caller=True)
            self._steps_plainly = not watches_lines()
            return observation, reward, done, info
        self._after_change()
        return observation, reward, done, False, info

    def _after_change(self, *, new_episode: bool = False) -> None:
        """Draw, if the env was made with a mode that draws without being asked."""

    def _reset_bare(self) -> Any:
        """Start an episode and give its first observation."""
        if not self._resets_plainly and self.spec is not None:
            warn(catalogue.BARE_RESET, about_caller=True)
            self._resets_plainly = not watches_lines()
        return self._begin_episode(None)

    def _reset_with_optional_info(
        self, *, seed: int | None = None, return_info: bool = False, options: Any = None
    ) -> Any:
        """Start an episode and give its first observation, with an ``info`` on request."""
        result = self._reset_with_info(seed=seed, options=options)
        return result if return_info else result[0]

    def _reset_with_info(self, *, seed: int | None = None, options: Any = None) -> Any:
        """Start an episode and give its first observation and an ``info``."""
        self._reset_generator(seed=seed)
        observation = self._begin_episode(options)
        if self._gym_release.envs_have_render_mode:
            self._after_change(new_episode=True)
        return observation, self._reset_info()

    reset: Any = resets(_reset_bare, _reset_with_optional_info, _reset_with_info)
    seed: Any = PerRelease(seed_method=_warns_of_seed(Env._seed_generator))
    _step, _reset, _seed, _close = map(_as_hook, ("step", "reset", "seed", "close"))


class DrawnEnv(BuiltinEnv):
    """Renders and closes as the env's release did."""

    renderer: Renderer
    _own_painter: Painter | None = None
    _own_window: Window | None = None

    def _frame_in(self, mode: str) -> Any:
        """Draw the env as it is now."""
        raise NotImplementedError

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_ezpickle_args" in state and isinstance(vars(self).get("renderer"), Renderer):
            self.renderer.render = self._render  # It drew the twin that EzPickle made.

    def _adopt_render_mode(self, mode: str | None) -> None:
        self.render_mode = mode
        if self._gym_release.render_mode_gives_lists:
            self.renderer = Renderer(mode, self._render)

    def _after_change(self, *, new_episode: bool = False) -> None:
        if self._gym_release.render_mode_gives_lists:
            if new_episode:
                self.renderer.reset()
            self.renderer.render_step()
        elif self.render_mode == "human":
            self.render()

    def _unknown_mode(self, mode: Any) -> Exception:
        modes = self.metadata.get("render_modes", self.metadata.get("render.modes"))
        return ArgumentError(
            f"{type(self).__name__} has no render mode {mode!r} in {self._gym_release}. "
            f"Choose one of {modes}."
        )

    def _painter(self, path: str, **arguments: Any) -> Painter:
        """Give a painter over the Gymnasium env at ``path``, made anew if its arguments change."""
        if self._own_painter is None or self._own_painter.arguments != arguments:
            self._own_painter = Painter(path, arguments)
        return self._own_painter

    def _present(self, frame: Any, mode: str) -> Any:
        """Show a picture in the mode "human", and give it back in any other."""
        if mode != "human":
            return frame
        if self._own_window is None:
            from ..display import Window

            self._own_window = Window(type(self).__name__)
        self._own_window.show(frame, self.metadata.get("render_fps"))
        return None

    def _render_per_call(self, mode: str = "human") -> Any:
        """Draw the env in ``mode``."""
        return self._frame_in(mode)

    def _render_or_shut(self, mode: str = "human", close: bool = False) -> Any:
        """Draw the env in ``mode``, or shut its window."""
        return DrawnEnv.close(self) if close else self._frame_in(mode)

    def _render_declared(self, mode: str = "human") -> Any:
        modes = self.metadata["render_modes"]
        if mode not in modes and not (mode == "single_rgb_array" and "rgb_array" in modes):
            raise self._unknown_mode(mode)
        return self._frame_in(mode.removeprefix("single_"))

    def _render_collected(self, mode: str = "human") -> Any:
        """Give the frames since the last call or, if the env has no mode, draw it in ``mode``."""
        return self._render(mode) if self.render_mode is None else self.renderer.get_renders()

    def _render_own_mode(self) -> Any:
        """Draw the env in its ``render_mode``."""
        if self.render_mode is not None:
            return self._frame_in(self.render_mode)
        advise(
            f"{type(self).__name__}.render() drew nothing, because the env has no render mode. "
            'Make it with one, such as render_mode="rgb_array".'
        )
        return None

    render: Any = PerRelease(
        _render_own_mode,
        public_methods_call_hooks=warns_of_render(_render_or_shut),
        render_mode_gives_lists=_render_collected,
        render_mode_per_call=warns_of_render(_render_per_call),
    )
    _render: Any = PerRelease(
        public_methods_call_hooks=_render_or_shut, render_mode_gives_lists=_render_declared
    )

    def close(self) -> None:
        """Shut the env's window. A later frame opens it again."""
        if self._own_window is not None:
            self._own_window.close()
        self._own_window = self._own_painter = None
