"""Small names of gym's that have no other home."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from .. import gym_errors, seeding
from ..config import chosen_gym
from .utils import logger as logger
from .utils.closer import Closer

ObsType = TypeVar("ObsType")
ActType = TypeVar("ActType")
RenderFrame = TypeVar("RenderFrame")
_seed = seeding.create_seed
error = gym_errors
env_closer = Closer()
env_id_re = re.compile(r"^(?:[\w:-]+/)?([\w:.-]+)-v(\d+)$")


def undo_logger_setup() -> None:
    """Do nothing: unlike gym up to 0.9.5, the stand-in sets up no logging."""


def touch(path: str) -> None:
    """Make an empty file, unless there is one."""
    Path(path).touch()


def __getattr__(name: str) -> Any:
    if name == "VERSION":
        return chosen_gym().version
    if name in ("RandomNumberGenerator", "RNG"):
        has_methods = chosen_gym().generator_has_old_methods
        return seeding.RandomNumberGenerator if has_methods else np.random.Generator
    raise AttributeError(name)
