"""gym's spaces, and conversion between them and Gymnasium's.

Each class subclasses Gymnasium's and behaves as the release that was active when it was made.
"""

from .box import Box
from .containers import Dict, Tuple
from .convert import to_gym, to_gymnasium
from .discrete import Discrete
from .graph import Graph
from .multi_binary import MultiBinary
from .multi_discrete import MultiDiscrete
from .sequence import Sequence
from .space import Space
from .text import Text

__all__ = [
    "Box",
    "Dict",
    "Discrete",
    "Graph",
    "MultiBinary",
    "MultiDiscrete",
    "Sequence",
    "Space",
    "Text",
    "Tuple",
    "to_gym",
    "to_gymnasium",
]
