"""The vector envs of baselines, old Stable-Baselines3 and old Tianshou, for envs of any release.

This room also holds what the stand-in serves as ``gym.vector``.
"""

from ..display.tiling import tile_images
from .baselines import DummyVecEnv, SubprocVecEnv
from .tianshou import DummyVectorEnv, SubprocVectorEnv

__all__ = ["DummyVecEnv", "DummyVectorEnv", "SubprocVecEnv", "SubprocVectorEnv", "tile_images"]
