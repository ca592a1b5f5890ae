"""A 2022 script, unchanged, that films MAgent through SuperSuit.

pip install magent2 supersuit
gym-compat run --gym 0.23 --pettingzoo 1.18 examples/tiger_deer_2022.py
"""

import gym
import supersuit as ss
from pettingzoo.magent import tiger_deer_v4

env = tiger_deer_v4.parallel_env()
env = ss.pad_observations_v0(env)
env = ss.pad_action_space_v0(env)
env = ss.pettingzoo_env_to_vec_env_v1(env)
env = ss.concat_vec_envs_v1(env, 1, num_cpus=4, base_class="gym")
env.reset(seed=1)
env = gym.wrappers.RecordVideo(env, "videos")
env.is_vector_env = True

for _ in range(12):
    actions = [env.action_space.sample() for _ in range(env.num_envs)]
    observations, rewards, dones, infos = env.step(actions)
    env.render(mode="human")
env.close()
