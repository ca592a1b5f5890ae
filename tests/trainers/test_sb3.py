"""Stable-Baselines3's vector envs, evaluation and training."""

import os
from functools import partial

import gymnasium
import numpy as np
import pytest
from filming import NewCounter, decode, number_on
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import EvalCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecMonitor, VecNormalize

import compat

COUNTERS = [partial(NewCounter, 2), partial(NewCounter, 3)]


class Idle:
    def predict(self, observation, state=None, episode_start=None, deterministic=True):
        return np.zeros(len(observation), int), None


def numbers(episodes):
    return [[number_on(frame) for frame in frames] for frames in episodes]


def test_the_example(example, tmp_path):
    names = example("sb3_evaluation_frames.py")
    results = compat.load_results(tmp_path / "evaluations")
    assert len(list(tmp_path.glob("evaluations/*.mp4"))) == len(results["videos"]) == 4
    assert [len(decode(path)) - 1 for path, _ in results["videos"]] == results["episode_lengths"]
    assert np.mean(results["episode_rewards"][2:]) == names["callback"].last_mean_reward
    assert [len(frames) - 1 for frames in names["envs"].episodes] == names["lengths"]


def test_first_and_last_frames_are_the_envs_own():
    envs = compat.EpisodeFrames(make_vec_env("CartPole-v1", seed=4))
    evaluate_policy(Idle(), envs, 2)
    env, expected = gymnasium.make("CartPole-v1", render_mode="rgb_array"), []
    for seed in (4, None):
        env.reset(seed=seed)
        expected.append([env.render()])
        while not env.step(0)[2]:
            expected[-1].append(env.render())
        expected[-1].append(env.render())
    np.testing.assert_equal(envs.episodes, expected)


def test_the_mode_is_found_through_wrappers_that_hide_it():
    envs = compat.EpisodeFrames(VecMonitor(DummyVecEnv(COUNTERS)), tiled=False)
    assert evaluate_policy(Idle(), envs, 4, return_episode_rewards=True)[1] == [2, 3, 2, 3]
    assert numbers(envs.episodes)[:4] == [[0, 1, 2], [0, 1, 2, 3], [3, 4, 5], [4, 5, 6, 7]]


def test_training_and_evaluating_with_normalization(tmp_path):
    train, test = (VecNormalize(make_vec_env("CartPole-v1", n, seed=0)) for n in (2, 1))
    test.training = False
    recorded = compat.record(train, tmp_path / "train", episode_trigger=False)
    filmed = compat.record(test, tmp_path / "test", episode_trigger=True)
    model = PPO("MlpPolicy", recorded, n_steps=32, n_epochs=1, seed=0)
    callback = EvalCallback(filmed, eval_freq=16, n_eval_episodes=1, deterministic=False, verbose=0)
    model.learn(64, callback=callback)
    recorded.close()
    filmed.close()
    assert np.array_equal(test.obs_rms.mean, train.obs_rms.mean)
    lengths = compat.load_results(tmp_path / "train")["episode_lengths"]
    assert lengths == [episode["l"] for episode in model.ep_info_buffer] != []
    results = compat.load_results(tmp_path / "test")
    assert len(list(tmp_path.glob("test/*.mp4"))) == 2
    assert [len(decode(path)) - 1 for path, _ in results["videos"]] == results["episode_lengths"]
    assert compat.evaluate(model, make_vec_env("CartPole-v1", 2), 3).lengths[2] > 0


def test_workers(warned):
    makers = [partial(make, render_mode="rgb_array") for make in COUNTERS]
    envs = SubprocVecEnv(makers, "fork")
    result = compat.evaluate(Idle(), envs, 2, frames=True, tiled=False)
    envs.close()
    assert numbers(result.frames) == [[0, 1], [0, 1, 2]]
    assert warned.only("GYM906")
    envs = SubprocVecEnv(COUNTERS, "fork")
    with pytest.raises(compat.CompatError, match="Make each with render_mode='rgb_array'"):
        compat.EpisodeFrames(envs)
    envs.close()


def test_upgraded_it_is_gymnasiums_same_step_env():
    make = partial(gymnasium.make, "CartPole-v1", max_episode_steps=12)
    ours = compat.upgrade(VecMonitor(DummyVecEnv([make] * 3)))
    theirs = gymnasium.vector.SyncVectorEnv([make] * 3, autoreset_mode="SameStep")
    assert np.array_equal(ours.reset(seed=2)[0], theirs.reset(seed=2)[0])
    theirs.action_space.seed(0)
    for _ in range(40):
        actions = theirs.action_space.sample()
        got, expected = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(got[:3], expected[:3])
        assert np.array_equal(got[3], expected[3] & ~expected[2])
        np.testing.assert_equal(*(list(step[4].get("final_obs", [])) for step in (got, expected)))
    with pytest.raises(compat.CompatError, match="takes one seed"):
        ours.reset(seed=[5, 1, 9])


OLD_ENVS = """
import gym, numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

class Walk(gym.Env):
    observation_space, action_space = gym.spaces.Box(-9, 9, (1,)), gym.spaces.Discrete(2)

    def reset(self):
        return np.zeros(1, np.float32)

    def step(self, action):
        return np.ones(1, np.float32), 1.0, False, {}

gym.register("Walk-v0", entry_point=Walk, max_episode_steps=4)
if __name__ == "__main__":
    in_workers = make_vec_env("Walk-v0", 2, vec_env_cls=SubprocVecEnv)
    for env in ("Walk-v0", in_workers, gym.make("Walk-v0")):
        model = PPO("MlpPolicy", env, n_steps=8, batch_size=8, n_epochs=1).learn(8)
        assert {episode["r"] for episode in model.ep_info_buffer} == {4.0}
    PPO("MlpPolicy", "Pendulum-v0", n_steps=8, batch_size=8, n_epochs=1).learn(8)

    from stable_baselines3.common.monitor import Monitor
    print("trained")
    Monitor(gym.make("Walk-v0"))
"""


@pytest.mark.parametrize("has_shimmy", [False, True])
def test_old_envs_reach_the_trainer_with_no_edit(has_shimmy, command, tmp_path):
    (tmp_path / "train.py").write_text(OLD_ENVS)
    path = os.environ["SHIMMY"] if has_shimmy else None
    done = command("run", "--gym", "0.21", "train.py", check=False, PYTHONPATH=path)
    assert done.stdout == "trained\n", done.stderr
    assert "Stable-Baselines3 1.x" in done.stderr.splitlines()[-1]
