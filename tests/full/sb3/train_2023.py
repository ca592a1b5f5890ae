"""A user's script for stable-baselines3 1.8 and gym 0.21. It saves models, and what they do."""

import gym
import numpy as np
import stable_baselines3
import torch
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv, VecNormalize


def save(name, model, observations):
    model.save(name)
    np.savez(
        name,
        observations=observations,
        actions=model.predict(observations, deterministic=True)[0],
        weights=model.policy.parameters_to_vector(),
        steps=model.num_timesteps,
    )


def states(size):
    return np.random.RandomState(0).normal(size=(200, size)).astype(np.float32)


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(stable_baselines3.__version__, gym.__version__)

    envs = make_vec_env("CartPole-v1", 2, seed=0, vec_env_cls=SubprocVecEnv)
    save("ppo", PPO("MlpPolicy", envs, n_steps=256, seed=0).learn(2048), states(4))
    envs.close()

    dqn = DQN("MlpPolicy", gym.make("FrozenLake-v1"), learning_starts=100, buffer_size=500, seed=0)
    save("dqn", dqn.learn(400), np.arange(16))
    dqn.save_replay_buffer("buffer.pkl")

    envs = VecNormalize(make_vec_env("Pendulum-v1", seed=0))
    sac = SAC("MlpPolicy", envs, batch_size=16, buffer_size=500, seed=0).learn(130)
    save("sac", sac, envs.normalize_obs(states(3)))
    envs.save("normalize.pkl")
    np.save("raw.npy", states(3))
