"""gym's registry: ``register``, ``spec`` and ``make``."""

from .registry import EnvRegistry
from .spec import EnvSpec
from .tree import EnvSpecTree

__all__ = ["EnvRegistry", "EnvSpec", "EnvSpecTree"]
