"""The frames of each episode that Stable-Baselines3 evaluates, with no display.

pip install 'gym-compat[video,render]' stable-baselines3
"""

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

import compat

# During training: a video of every evaluation episode.
filmed = compat.record(gymnasium.make("CartPole-v1"), "evaluations", episode_trigger=True)
callback = EvalCallback(Monitor(filmed), eval_freq=64, n_eval_episodes=2, deterministic=False)
model = PPO("MlpPolicy", "CartPole-v1", n_steps=64, seed=0).learn(128, callback=callback)
filmed.close()

# Afterwards: each episode's frames, in memory. The last one is taken before the env is reset.
envs = compat.EpisodeFrames(make_vec_env("CartPole-v1", seed=0))
returns, lengths = evaluate_policy(model, envs, 3, deterministic=False, return_episode_rewards=True)
print("steps:", lengths, "frames:", [len(frames) for frames in envs.episodes])
