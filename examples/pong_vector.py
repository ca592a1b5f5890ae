"""Two-player Pong with dict actions, in the vector envs of old baselines and old Tianshou.

pip install 'gym-compat[video,render,pettingzoo]' multi-agent-ale-py ale-py
"""

from pathlib import Path

import ale_py
import pettingzoo

import compat
from compat.vector import SubprocVecEnv, SubprocVectorEnv

ACTIONS = {"first_0": 1, "second_0": 4}  # Both serve, and the second player keeps to one edge.


def make_pong():
    roms = Path(ale_py.__file__).parent
    return pettingzoo.make("parallel", "atari/pong-v3", auto_rom_install_path=roms)


def film(vector_env):
    with vector_env([make_pong] * 2) as envs:
        envs.seed([1, 2])
        envs.reset()
        with compat.VideoWriter(f"{vector_env.__name__}.mp4", fps=15) as video:
            for step in range(300):
                _observations, _rewards, _dones, _infos = envs.step([ACTIONS] * len(envs))
                if step % 4 == 0:
                    video.write(envs.render("rgb_array"))


def score():
    """Up to PettingZoo 1.11, env.agents was still full after the last step."""
    env = compat.downgrade(make_pong(), pettingzoo="1.11")
    env.seed(1)
    env.reset()
    totals, dones = dict.fromkeys(env.agents, 0), {}
    while not any(dones.values()):
        _observations, rewards, dones, _infos = env.step(ACTIONS)
        for agent in env.agents:
            totals[agent] += int(rewards[agent])
    return totals


if __name__ == "__main__":
    film(SubprocVecEnv)
    film(SubprocVectorEnv)
    print(score())
