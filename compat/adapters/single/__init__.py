"""The adapters of single envs, and their episodes."""

from .downgraded import Downgraded
from .episodes import Episodes
from .upgraded import Upgraded

__all__ = ["Downgraded", "Episodes", "Upgraded"]
