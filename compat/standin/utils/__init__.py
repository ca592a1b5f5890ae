"""The modules of ``gym.utils``, and ``gym.logger``."""
