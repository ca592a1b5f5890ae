"""gym's small pixel envs, made for testing agents. No other package has them."""

from .cube_crash import CubeCrash, CubeCrashScreenBecomesBlack, CubeCrashSparse
from .memorize_digits import MemorizeDigits

__all__ = ["CubeCrash", "CubeCrashScreenBecomesBlack", "CubeCrashSparse", "MemorizeDigits"]
