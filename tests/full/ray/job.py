"""Do the same work here and on Ray, and compare: ``job.py RUNTIME_ENV``, as a Python expression."""

import os
import sys
from functools import partial

import gym
import gymnasium
import numpy as np
import ray
from filming import decode
from gym import Env
from gym.spaces import Box, Discrete
from gym.utils.seeding import np_random

import compat


class Walk(Env):
    """A user's env. Ray ships it by value, and nothing in it names the module ``gym``."""

    def __init__(self):
        self.action_space, self.observation_space = Discrete(3), Box(-1, 1, (2,))

    def seed(self, seed=None):
        self.np_random, seed = np_random(seed)
        self.observation_space.seed(seed)

    def reset(self):
        return self.observation_space.sample()

    def step(self, action):
        draw = self.np_random.uniform()
        return self.observation_space.sample(), draw * action, draw < 0.1, {}


def old_steps(env, count=40):
    steps = []
    for _ in range(count):
        observation, reward, done, _info = env.step(env.action_space.sample())
        steps.append((np.asarray(env.reset() if done else observation).tolist(), reward, done))
    return steps


def started(env):
    env.seed(3), env.action_space.seed(3), env.reset()
    return env


def old_loop(make):
    return old_steps(started(make()))


def new_loop(make):
    env = make()
    env.action_space.seed(3)
    result = compat.evaluate(lambda _: env.action_space.sample(), env, 3, seed=3)
    return result.returns, result.lengths


def vector():
    envs = gym.vector.make("CartPole-v0", 2)  # Its processes are children of Ray's worker.
    envs.seed(3), envs.reset()
    observations = [envs.step([0, 1])[0].tolist() for _ in range(30)]
    envs.close()
    return observations


class Player:
    def __init__(self, make):
        self.env = started(make())

    def play(self):
        return old_steps(self.env)

    def hand_over(self):
        return self.env

    def close(self):
        self.env.close()


def monitored(folder):
    return gym.wrappers.Monitor(gym.make("CartPole-v0"), folder, lambda n: n == 0, resume=True)


def recorded(folder):
    return compat.record(compat.downgrade(gymnasium.make("CartPole-v1")), folder)


def on_disk(folder):
    results = compat.load_results(folder)
    films = [np.array(decode(path)).tobytes() for path, _ in results["videos"]]
    return sorted(results["episode_rewards"]), sorted(films)


@ray.remote
def call(work):
    return os.getpid(), work()


def report(name, here, there):
    print(f"{name}: {'same' if here and here == there else 'DIFFERENT'}")


TASKS = {
    # These two come first, to workers that have yet to import gym.
    "own env": partial(old_loop, Walk),
    "make": partial(new_loop, lambda: compat.make("CartPole-v1")),
    "built-in env": partial(old_loop, lambda: gym.make("Pendulum-v1")),
    "upgrade": partial(new_loop, lambda: compat.upgrade(Walk())),
    "downgrade": partial(old_loop, lambda: compat.downgrade(gymnasium.make("CartPole-v1"))),
    "vector env": vector,
    "shipped env": partial(old_steps, started(gym.make("Taxi-v3"))),
    "shipped adapter": partial(old_steps, started(compat.downgrade(compat.make("Acrobot-v1")))),
}

ray.init(runtime_env=eval(sys.argv[1]))
for name, work in TASKS.items():
    process, there = ray.get(call.remote(work))
    assert process != os.getpid()
    report(name, work(), there)

Actor = ray.remote(num_cpus=0)(Player)
here, there = Player(Walk), Actor.remote(Walk)
report("actor", [here.play(), here.play()], ray.get([there.play.remote(), there.play.remote()]))
report("env from an actor", here.play(), old_steps(ray.get(there.hand_over.remote())))

for make in (monitored, recorded):
    ours, theirs = (os.path.abspath(f"{make.__name__}-{place}") for place in ("here", "there"))
    for _ in range(2):  # Two actors share a folder.
        here, there = Player(partial(make, ours)), Actor.remote(partial(make, theirs))
        here.play(), here.close()
        ray.get([there.play.remote(), there.close.remote()])
    report(make.__name__, on_disk(ours), on_disk(theirs))
