"""The stand-in for ``gym``. Every child process loads this, so it must import nothing heavy."""

from .activation import become_gym, install, start_process, start_under_wheel

__all__ = ["become_gym", "install", "start_process", "start_under_wheel"]
