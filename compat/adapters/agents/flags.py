"""The step convention for each agent: ``dones`` against ``terminations`` and ``truncations``."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ..steps import TRUNCATED

Flags = dict[Any, bool]


def split_dones(dones: Mapping[Any, Any], infos: Mapping[Any, Any]) -> tuple[Flags, Flags]:
    """Give terminations and truncations. An old env tells them apart only through its infos."""
    truncations = {
        agent: bool(done and isinstance(info := infos.get(agent), Mapping) and info.get(TRUNCATED))
        for agent, done in dones.items()
    }
    terminations = {agent: bool(done) and not truncations[agent] for agent, done in dones.items()}
    return terminations, truncations


def join_dones(terminations: Mapping[Any, Any], truncations: Mapping[Any, Any]) -> Flags:
    """Give dones."""
    return {agent: bool(ended or truncations.get(agent)) for agent, ended in terminations.items()}


class WrittenThrough(dict[Any, Any]):
    """Values by agent that were worked out from others. Wrappers end games by writing to such."""

    def __init__(self, values: Mapping[Any, Any], write: Callable[[Any, Any], None]) -> None:
        super().__init__(values)
        self._write = write

    def __setitem__(self, agent: Any, value: Any) -> None:
        super().__setitem__(agent, value)
        self._write(agent, value)

    def update(self, *args: Any, **kwargs: Any) -> None:
        """Write several values."""
        for agent, value in dict(*args, **kwargs).items():
            self[agent] = value

    def __ior__(self, values: Any) -> Any:  # type: ignore[misc]
        self.update(values)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
