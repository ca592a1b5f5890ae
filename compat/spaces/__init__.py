"""gym's spaces, and conversion between them and Gymnasium's.

Each class subclasses Gymnasium's and behaves as the release that was active when it was made.
"""

from typing import TYPE_CHECKING

from ..lazy import offer_lazily

if TYPE_CHECKING:
    from .box import Box as Box
    from .containers import Dict as Dict
    from .containers import Tuple as Tuple
    from .convert import to_gym as to_gym
    from .convert import to_gymnasium as to_gymnasium
    from .discrete import Discrete as Discrete
    from .graph import Graph as Graph
    from .multi_binary import MultiBinary as MultiBinary
    from .multi_discrete import MultiDiscrete as MultiDiscrete
    from .sequence import Sequence as Sequence
    from .space import Space as Space
    from .text import Text as Text

offer_lazily(
    __name__,
    {
        "box": "Box",
        "containers": "Dict Tuple",
        "convert": "to_gym to_gymnasium",
        "discrete": "Discrete",
        "graph": "Graph",
        "multi_binary": "MultiBinary",
        "multi_discrete": "MultiDiscrete",
        "sequence": "Sequence",
        "space": "Space",
        "text": "Text",
    },
)
