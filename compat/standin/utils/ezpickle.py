"""``gym.utils.ezpickle``. Pickles of users' classes name ``EzPickle`` at this path too."""

from ...envs.ezpickle import EzPickle

__all__ = ["EzPickle"]
