"""Where the pickles of 0.1.0 look for these classes."""

from ...restored.old_distutils import LooseVersion, StrictVersion

__all__ = ["LooseVersion", "StrictVersion"]
