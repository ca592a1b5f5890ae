"""Random search on CartPole, in the style of 2019. It runs as it is on real gym 0.15 too."""

import gym
import numpy as np
from gym.wrappers import Monitor


def run_episode(env, weights):
    observation, done, total = env.reset(), False, 0
    while not done:
        observation, reward, done, _info = env.step(np.int(observation @ weights > 0))
        total += reward
    return total


env = gym.make("CartPole-v0")
env.seed(0)
np.random.seed(0)
best = max(np.random.uniform(-1, 1, (30, 4)), key=lambda weights: run_episode(env, weights))

env = Monitor(env, "results", force=True)
print("Reward:", run_episode(env, best))
print("Last frame:", env.render(mode="rgb_array").shape)
env.close()
print("Video:", env.videos[0][0])
