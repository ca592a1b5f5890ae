"""``soak.py NAME``: work in ten rounds, and print what the process holds after each."""

import gc
import json
import os
import sys
import threading
from functools import partial
from pathlib import Path

import gym
import gymnasium
import psutil

import compat


def holdings():
    gc.collect()
    process = psutil.Process()
    return {
        "bytes": process.memory_info().rss,
        "objects": len(gc.get_objects()),
        "files": process.num_fds(),
        "threads": threading.active_count(),
        "native threads": process.num_threads(),
        "processes": len(process.children(recursive=True)),
        "temporary files": len(os.listdir(os.environ["TMPDIR"])),
    }


def play(env, steps):
    for step in range(steps):
        if any(env.step(step % 2)[2:-1]):
            env.reset()


def steps():
    """A million steps through a built-in env, gym's wrappers and both adapters."""
    old = gym.wrappers.RecordEpisodeStatistics(gym.make("CartPole-v1"))
    env = compat.downgrade(gymnasium.wrappers.TimeLimit(compat.upgrade(old), 30))
    env.seed(0), env.reset()
    for _ in range(10):
        play(env, 100_000)
        yield


def recorded_steps():
    """Steps under ``record``, which keeps each episode's statistics and films some."""
    with compat.record(compat.make("CartPole-v1"), "results") as env:
        env.reset(seed=0)
        for _ in range(10):
            play(env, 20_000)
            yield
    assert 199_500 < sum(compat.load_results("results")["episode_lengths"]) <= 200_000


def always(episode):
    return True


RECORDERS = [
    lambda folder: compat.record(compat.make("CartPole-v1"), folder),
    lambda folder: compat.record(compat.downgrade(gymnasium.make("CartPole-v1")), folder),
    lambda folder: gym.wrappers.Monitor(gym.make("MountainCar-v0"), folder),
    lambda folder: gym.wrappers.RecordVideo(gym.make("Acrobot-v1"), folder, always),
]


def cycles():
    """A thousand times: make an env, film it and close it."""
    for number in range(1000):
        env = RECORDERS[number % len(RECORDERS)](f"results/{number}")
        env.reset()
        play(env, 2)
        env.close()
        if number % 100 == 99:
            yield
    assert len(list(Path("results").glob("*/*.mp4"))) == 1000


def workers():
    """A hundred vector envs with worker processes, each filmed and closed."""
    make = partial(gym.make, "CartPole-v1")
    for number in range(100):
        kind = gym.vector.AsyncVectorEnv if number % 2 else compat.vector.SubprocVecEnv
        envs = compat.record(kind([make, make]), f"results/{number}")
        envs.reset(), envs.step([0, 1])
        envs.close()
        if number % 10 == 9:
            yield
    assert len(list(Path("results").glob("*/*.mp4"))) == 100


def leak():
    """Hold on to things, to show that the measure sees it."""
    kept = []
    for _ in range(10):
        kept += [compat.record(compat.make("CartPole-v1"), "results") for _ in range(3)]
        for env in kept[-3:]:
            env.reset(), env.step(0)
        yield


if __name__ == "__main__":
    print(json.dumps([holdings() for _ in globals()[sys.argv[1]]()]))
