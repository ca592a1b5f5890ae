"""What both vector adapters share."""

from __future__ import annotations

from typing import Any

from ...conventions.seed import value_for_each
from ...conventions.stack import name_of, owner_of
from ...errors import CompatAttributeError
from ...gym_errors import NoAsyncCallError
from ..base import Adapter, derived
from .driver import VectorDriver
from .render import VectorRenderer
from .stack import vector_layers


class VectorAdapter(Adapter):
    """Stands for the vector env in ``_inner``. Its spaces are converted once."""

    num_envs: int = 0
    observation_space: Any = None
    action_space: Any = None
    single_observation_space: Any = None
    single_action_space: Any = None
    metadata: Any = None
    closed = False
    is_vector_env = True
    _started: Any = None

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        self.num_envs = self._source.count

    def reset(self, *, seed: Any = None, options: Any = None) -> Any:
        """Reset every env."""
        raise NotImplementedError

    def step(self, actions: Any) -> Any:
        """Step every env."""
        raise NotImplementedError

    @derived
    def _layers(self) -> list[Any]:
        return vector_layers(self._inner)

    @derived
    def _source(self) -> VectorDriver:
        return VectorDriver(self._inner)

    @derived
    def _env_renderer(self) -> VectorRenderer:  # type: ignore[override]
        return VectorRenderer(self._inner)

    # Old wrappers call these halves. The env may have none, so the second does the work.

    def step_async(self, actions: Any) -> None:
        """Keep the actions for ``step_wait``."""
        self._started = (actions,)

    def step_wait(self, timeout: float | None = None) -> Any:
        """Step every env."""
        if self._started is None:
            raise NoAsyncCallError("step_wait() has no actions. Call step_async() first.", "step")
        (actions,), self._started = self._started, None
        return self.step(actions)

    def reset_async(self, **arguments: Any) -> None:
        """Do nothing until ``reset_wait``."""

    def reset_wait(self, timeout: float | None = None, **arguments: Any) -> Any:
        """Reset every env."""
        return self.reset(**arguments)

    def call(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """Call a method of every env, or read an attribute, and give the results."""
        if (owner := owner_of(self._layers, "call")) is not None:
            return owner.call(name, *args, **kwargs)
        if owner_of(self._layers, "env_method") is not None:
            return tuple(self._inner.env_method(name, *args, **kwargs))
        found = (getattr(env, name) for env in self._envs_within("call"))
        return tuple(one(*args, **kwargs) if callable(one) else one for one in found)

    def get_attr(self, name: str) -> Any:
        """Read an attribute of every env."""
        owner = owner_of(self._layers, "get_attr")
        return self.call(name) if owner is None else tuple(owner.get_attr(name))

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of every env, to one value or to the items of a list or tuple."""
        if (owner := owner_of(self._layers, "call")) is not None:
            owner.set_attr(name, values)
        elif owner_of(self._layers, "env_method") is not None:
            for index, value in enumerate(value_for_each(values, self.num_envs)):
                self._inner.set_attr(name, value, index)
        else:
            envs = self._envs_within("set_attr")
            for env, value in zip(envs, value_for_each(values, len(envs))):
                setattr(env, name, value)

    def close(self, **kwargs: Any) -> None:
        """Close the envs, and any window opened for them."""
        if "_env_renderer" in self._derived:
            self._env_renderer.close()
        if not self.closed:
            self._inner.close(**kwargs)
            self.closed = True

    def __del__(self) -> None:
        """Leave the env open: it may be in use, and closes itself when it is not."""

    def _envs_within(self, caller: str) -> list[Any]:
        envs = [game.env for game in self._source.games]
        if any(env is None for env in envs):
            raise CompatAttributeError(
                f"{caller}() cannot reach the envs within {name_of(self)}, which has no such "
                "method itself. Use a vector env that keeps its envs in this process."
            )
        return envs
