"""The envs that gym 0.20 handed to other packages, which run on the stand-in as they are."""

from __future__ import annotations

import importlib
import importlib.util
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from ..errors import MissingModuleError

PACKAGES = {"gym_algorithmic": "gym-algorithmic", "gym_toytext": "gym-legacy-toytext"}
# Name: entry point, step limit, reward threshold, arguments.
_ENVS: dict[str, tuple[str, int | None, float | None, dict[str, int]]] = {
    "Copy": ("gym_algorithmic:CopyEnv", 200, 25.0, {}),
    "RepeatCopy": ("gym_algorithmic:RepeatCopyEnv", 200, 75.0, {}),
    "ReversedAddition": ("gym_algorithmic:ReversedAdditionEnv", 200, 25.0, {"rows": 2}),
    "ReversedAddition3": ("gym_algorithmic:ReversedAdditionEnv", 200, 25.0, {"rows": 3}),
    "DuplicatedInput": ("gym_algorithmic:DuplicatedInputEnv", 200, 9.0, {}),
    "Reverse": ("gym_algorithmic:ReverseEnv", 200, 25.0, {}),
    "KellyCoinflip": ("gym_toytext:KellyCoinflipEnv", None, 246.61, {}),
    "KellyCoinflipGeneralized": ("gym_toytext:KellyCoinflipGeneralizedEnv", None, None, {}),
    "Roulette": ("gym_toytext:RouletteEnv", 100, None, {}),
    "GuessingGame": ("gym_toytext:GuessingGame", 200, None, {}),
    "HotterColder": ("gym_toytext:HotterColder", 200, None, {}),
}
_TEXT_MODULES = ("guessing_game", "hotter_colder", "kellycoinflip", "roulette")


def moved_specs() -> Iterator[tuple[str, dict[str, Any]]]:
    """Give each id with the keywords for ``register``."""
    for name, (entry_point, limit, threshold, kwargs) in _ENVS.items():
        keywords = {"max_episode_steps": limit, "reward_threshold": threshold}
        yield f"{name}-v0", {"entry_point": entry_point, "kwargs": dict(kwargs), **keywords}


def module_with(name: str) -> str | None:
    """Give the module that now has the env of this name."""
    return _ENVS[name][0].partition(":")[0] if name in _ENVS else None


def new_path(path: str) -> str | None:
    """Give where one of gym's modules went."""
    package, _, module = path.removeprefix("gym.envs.").partition(".")
    if package == "algorithmic":
        return f"gym_algorithmic.{module}".removesuffix(".")
    return f"gym_toytext.{module}" if package == "toy_text" and module in _TEXT_MODULES else None


def how_to_get(module: str) -> str:
    """Say how to install one of the packages."""
    return f"It is in {PACKAGES[module]}: `pip install --no-deps {PACKAGES[module]}`"


def import_moved(path: str) -> ModuleType:
    """Import a module, naming its package if it is one of these and is missing."""
    top = path.partition(".")[0]
    if top in PACKAGES and importlib.util.find_spec(top) is None:
        raise MissingModuleError(f"gym 0.20 dropped this env. {how_to_get(top)}.", name=top)
    return importlib.import_module(path)
