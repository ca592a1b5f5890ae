"""gym's registry: ``register``, ``spec`` and ``make``."""

from .registry import EnvRegistry
from .spec import EnvSpec

__all__ = ["EnvRegistry", "EnvSpec"]
