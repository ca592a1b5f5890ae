"""Where the pickles of 0.1.0 look for this class."""

from ..atari.atari_env import AtariEnv

__all__ = ["AtariEnv"]
