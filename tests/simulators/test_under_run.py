"""Scripts in the style of their day, under ``run``."""

import pytest

ATARI = """
import gym
import numpy as np

class NoopReset(gym.Wrapper):
    def reset(self, **kwargs):
        self.env.reset(**kwargs)
        self.noops = self.unwrapped.np_random.randint(1, 31)
        for _ in range(self.noops):
            obs, _, done, _ = self.env.step(0)
        return obs

class LifeIsAnEpisode(gym.Wrapper):
    lives = 0

    def step(self, action):
        obs, reward, done, info = self.env.step(action)
        before, self.lives = self.lives, self.env.unwrapped.ale.lives()
        assert info["ale.lives"] == self.lives
        return obs, reward, done or self.lives < before, info

def play():
    env = LifeIsAnEpisode(NoopReset(gym.make("PongNoFrameskip-v4")))
    env.seed(0)
    obs, done, total = env.reset(), False, 0
    while not done:
        obs, reward, done, info = env.step(np.int(0))
        total += reward
    return env.noops, obs.shape, total

assert play() == play() == (gym.utils.seeding.np_random(0)[0].randint(1, 31), (210, 160, 3), -21)
"""
PHYSICS = """
import gym

def play(id, seed):
    env = gym.make(id)
    env.seed(seed), env.action_space.seed(seed)
    env.reset()
    total, done = 0, False
    while not done:
        obs, reward, done, info = env.step(env.action_space.sample())
        total += reward
    assert obs.shape == env.observation_space.shape
    env.close()
    return total

for id in ("LunarLander-v2", "BipedalWalker-v3", "Hopper-v2", "Walker2d-v3"):
    assert play(id, 0) == play(id, 0) != play(id, 1), id
"""


@pytest.mark.parametrize("script", [ATARI, PHYSICS], ids=["atari", "physics"])
def test_whole_episodes_repeat(script, command, tmp_path):
    (tmp_path / "script.py").write_text(script)
    command("run", "--gym", "0.17", "script.py")
