"""``gym.utils.ezpickle``: pickle an object as the arguments that made it."""

from __future__ import annotations

from typing import Any

from ..config import chosen_gym, using_gym


class EzPickle:
    """A mixin for envs that cannot be pickled as they are. A copy starts afresh."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._ezpickle_args, self._ezpickle_kwargs = args, kwargs

    def __getstate__(self) -> dict[str, Any]:
        state = {name: getattr(self, name) for name in ("_ezpickle_args", "_ezpickle_kwargs")}
        if hasattr(self, "_gym_release"):  # As a string, which any gym can load and ignore.
            state["_gym_release"] = self._gym_release.version
        return state

    def __setstate__(self, d: dict[str, Any]) -> None:
        with using_gym(chosen_gym(d.get("_gym_release"))):
            remade = type(self)(*d["_ezpickle_args"], **d["_ezpickle_kwargs"])
        vars(self).update(vars(remade))
