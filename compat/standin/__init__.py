"""The stand-in for ``gym``. Every child process loads this, so it must import nothing heavy."""

from .activation import become_gym, install, start_arithmetic, start_process

__all__ = ["become_gym", "install", "start_arithmetic", "start_process"]
