"""What the vector envs of baselines and of Tianshou have in common."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from ..config import chosen_gym
from ..conventions.seed import checked_seed, seed_for_each
from ..display.tiling import tile_images
from ..errors import CompatError, CompatRuntimeError, CompatTypeError, CompatValueError
from .arguments import checked_factories
from .member import Member
from .serving import serve
from .workers import Workers, context_for

_Self = TypeVar("_Self", bound="Group")


class _NoSuchEnv(CompatError, IndexError):
    pass


class InProcess:
    """Envs in this process, behind the methods of ``Workers``."""

    def __init__(self, env_fns: Any) -> None:
        self.members = [Member(env_fn()) for env_fn in checked_factories(env_fns)]
        if len({id(member.env) for member in self.members}) < len(self.members):
            raise CompatValueError(
                "Several functions in env_fns returned the same env. Make the env within the "
                "function: `lambda: MyEnv()`, not `lambda: env`."
            )
        self._request: tuple[str, Sequence[Any]] = ("", ())

    def __len__(self) -> int:
        return len(self.members)

    def send(self, command: str, data: Sequence[Any], indices: Sequence[int]) -> None:
        """Keep a command for ``receive``."""
        self._request = command, data

    def receive(self, indices: Sequence[int]) -> list[Any]:
        """Carry the command out."""
        command, data = self._request
        return [getattr(self.members[index], command)(one) for index, one in zip(indices, data)]

    def close(self, timeout: float | None) -> None:
        """Close every env, however long that takes."""
        for member in self.members:
            member.close()


def in_subprocesses(env_fns: Any, start_method: str | None, name: str) -> Workers:
    """Start a worker for each env."""
    factories = checked_factories(env_fns)
    return Workers(_worker, factories, context_for(start_method), chosen_gym(), name=name)


def _worker(index: int, env_fn: Any, pipe: Any, parent_pipe: Any, _: None, errors: Any) -> None:
    serve(lambda: Member(env_fn()), index, pipe, parent_pipe, errors)


class Group:
    """Several envs that are seeded, drawn and closed together."""

    closed = True  # Until there is something to close.
    viewer: Any = None
    _is_stepping = False

    def __init__(self, runner: InProcess | Workers) -> None:
        self._runner, self._every = runner, range(len(runner))
        self.closed = False
        try:
            self._descriptions = self._ask("describe")
        except BaseException:
            self.close()
            raise

    def __len__(self) -> int:
        return len(self._every)

    def get_images(self) -> list[Any]:
        """Give each env's current frame."""
        return self._ask("render", ("rgb_array", {}))

    def get_viewer(self) -> Any:
        """Give the viewer that ``render("human")`` shows frames in, with its ``imshow``."""
        if self.viewer is None:
            from ..display.rendering import SimpleImageViewer

            self.viewer = SimpleImageViewer()
        return self.viewer

    def render(self, mode: str = "human", **kwargs: Any) -> Any:
        """Draw every env.

        "rgb_array" gives the frames as one tiled picture. "human" shows that picture, and says
        whether its window is still open. Any other mode gives a list of what each env returns.
        """
        if mode not in ("human", "rgb_array"):
            return self._ask("render", (mode, kwargs))
        frames = self._ask("render", ("rgb_array", kwargs)) if kwargs else self.get_images()
        if mode == "rgb_array":
            return tile_images(frames)
        viewer = self.get_viewer()
        viewer.imshow(tile_images(frames))
        return viewer.isopen

    def close(self, timeout: float | None = None) -> None:
        """Close the envs and the window, and end any workers. It can be repeated.

        A worker that has not ended after ``timeout`` seconds, by default 30, is ended by force.
        """
        if not self.closed:
            self.closed = True
            self._runner.close(timeout)
            if self.viewer is not None:
                self.viewer.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(self) -> None:
        if not self.closed and isinstance(self._runner, Workers):
            self._runner.close(timeout=1)

    def _keep_last_frames(self, mode: str | None) -> list[Any]:
        """For recorders: give the frames kept before resets, and have the next step keep some."""
        return self._ask("keep_last_frame", mode)

    def _seed(self, seed: Any) -> list[int]:
        seeds = [
            secrets.randbits(31) if one is None else checked_seed(one, self)
            for one in seed_for_each(seed, len(self))
        ]
        self._ask_each("seed", seeds, self._every)
        return seeds

    def _send(self, command: str, data: Sequence[Any], indices: Sequence[int]) -> None:
        self._require_open()
        if self._is_stepping:
            raise CompatRuntimeError("A step is under way. Call step_wait() first.")
        self._runner.send(command, data, indices)

    def _ask_each(self, command: str, data: Sequence[Any], indices: Sequence[int]) -> list[Any]:
        self._send(command, data, indices)
        return self._runner.receive(indices)

    def _ask(self, command: str, datum: Any = None, which: Any = None) -> list[Any]:
        indices = self._indices(which)
        return self._ask_each(command, [datum] * len(indices), indices)

    def _require_open(self) -> None:
        if self.closed:
            raise CompatRuntimeError(f"This {type(self).__name__} is closed. Make a new one.")

    def _indices(self, which: Any) -> Sequence[int]:
        if which is None:
            return self._every
        remedy = f"Give one number from 0 to {len(self) - 1}, or a list of different ones."
        given = list(which) if np.iterable(which) else [which]
        try:
            if any(isinstance(one, (bool, np.bool_)) for one in given):
                raise TypeError  # A mask would pass for the numbers 0 and 1.
            indices = [self._every[operator.index(one)] for one in given]
        except TypeError:
            raise CompatTypeError(f"{which!r} does not number envs. {remedy}") from None
        except IndexError:
            raise _NoSuchEnv(f"{which!r} names an env that is not there. {remedy}") from None
        if len(set(indices)) < len(indices):
            raise CompatValueError(f"{which!r} names an env twice. {remedy}")
        return indices


def one_action_each(actions: Any, count: int) -> list[Any]:
    """List the actions, of which there must be one for each env."""
    remedy = "Give a list with an action for each env: a dict by agent, if the env has agents."
    if isinstance(actions, Mapping) or not np.iterable(actions):
        raise CompatTypeError(f"The actions are one {type(actions).__name__}. {remedy}")
    listed = list(actions)
    if len(listed) != count:
        raise CompatValueError(f"{count} envs were given {len(listed)} actions. {remedy}")
    return listed


def stacked(values: Iterable[Any], dtype: Any = None) -> np.ndarray[Any, Any]:
    """Stack one value from each env. Dicts, and values of unequal shapes, stay objects."""
    items = list(values)
    if all(map(_is_regular, items)) and len(set(map(np.shape, items))) == 1:
        return np.array(items, dtype)
    return np.fromiter(items, object, len(items))


def _is_regular(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return all(map(_is_regular, value)) and len(set(map(np.shape, value))) <= 1
    return not isinstance(value, Mapping)
