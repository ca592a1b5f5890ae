"""The adapters of AEC and parallel envs, and their episodes. This imports PettingZoo, if it can."""

from .downgraded import DowngradedAEC, DowngradedGame, DowngradedParallel
from .episodes import AECEpisodes, ParallelEpisodes
from .from_lists import UpgradedTeam
from .upgraded import UpgradedAEC, UpgradedGame, UpgradedParallel

__all__ = [
    "AECEpisodes",
    "DowngradedAEC",
    "DowngradedGame",
    "DowngradedParallel",
    "ParallelEpisodes",
    "UpgradedAEC",
    "UpgradedGame",
    "UpgradedParallel",
    "UpgradedTeam",
]
