"""The adapters of vector envs, their episodes, and the rendering of the envs within."""

from .downgraded import DowngradedVector
from .episodes import VectorEpisodes
from .render import VectorRenderer, joined
from .stack import can_be_intercepted, vector_layers
from .upgraded import UpgradedVector

__all__ = [
    "DowngradedVector",
    "UpgradedVector",
    "VectorEpisodes",
    "VectorRenderer",
    "can_be_intercepted",
    "joined",
    "vector_layers",
]
