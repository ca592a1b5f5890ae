"""``atari_py`` and ``mujoco_py``, over today's ale-py and mujoco. Nothing here knows of gym."""
