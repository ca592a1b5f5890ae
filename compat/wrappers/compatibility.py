"""gym 0.26's EnvCompatibility."""

from __future__ import annotations

from typing import Any, Protocol, runtime_checkable

from ..core import Env
from .step_conversion import convert


@runtime_checkable
class LegacyEnv(Protocol):
    """The shape of an env written for gym 0.21."""

    observation_space: Any
    action_space: Any

    def reset(self) -> Any:
        """Give the first observation."""

    def step(self, action: Any) -> Any:
        """Give four values."""

    def render(self, mode: str | None = "human") -> Any:
        """Draw in the mode given."""

    def close(self) -> Any:
        """Free what the env holds."""

    def seed(self, seed: int | None = None) -> Any:
        """Restart the env's random stream."""


class EnvCompatibility(Env):
    """Gives an env written for gym 0.21 the conventions of 0.26. It is its own ``unwrapped``."""

    def __init__(self, old_env: Any, render_mode: str | None = None) -> None:
        self.env, self.render_mode = old_env, render_mode
        self.observation_space, self.action_space = old_env.observation_space, old_env.action_space
        self.metadata = getattr(old_env, "metadata", {"render_modes": []})
        for name in ("reward_range", "spec"):
            setattr(self, name, getattr(old_env, name, None))

    def reset(self, seed: int | None = None, options: Any = None) -> Any:
        """Seed and reset the old env. ``options`` are ignored."""
        if seed is not None:
            self.env.seed(seed)
        self._show()  # Before the reset, as in gym: rendering may draw random numbers.
        return self.env.reset(), {}

    def step(self, action: Any) -> Any:
        """Step the old env, and give five values."""
        step = self.env.step(action)
        self._show()
        return convert(step, True, self._gym_release)

    def render(self) -> Any:
        """Render the old env in the mode chosen at construction."""
        return self.env.render(mode=self.render_mode)

    def close(self) -> None:
        """Close the old env."""
        self.env.close()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{self.env}>"

    __str__ = __repr__
