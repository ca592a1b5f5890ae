"""``verify`` passes a correct migration by hand, and catches each mistake that is planted in it."""

from pathlib import Path

import pytest

from compat.migrate.proof.copies import Version
from compat.migrate.proof.prover import Prover
from compat.migrate.proof.runs import Setup

OLD = {
    "learner": """\
import gym
import numpy as np

env = gym.make("Taxi-v3")
env.seed(3)
env.action_space.seed(4)
random = np.random.RandomState(0)
values = np.zeros((500, 6))
for episode in range(3):
    state, done = env.reset(), False
    while not done:
        explores = random.rand() < 0.3
        action = env.action_space.sample() if explores else values[state].argmax()
        after, reward, done, info = env.step(action)
        is_final = done and not info.get("TimeLimit.truncated")
        values[state, action] += reward + (1 - is_final) * values[after].max() - 1
        state = after
print(f"{values.sum():.3f}")
""",
    "faller": """\
import gym

env = gym.make("CartPole-v0")
env.seed(1)
for episode in range(3):
    obs, steps = env.reset(), 0
    while True:
        obs, reward, done, info = env.step(int(obs[2] > 0))
        steps += 1
        if done:
            break
    print(steps, "out of time" if "TimeLimit.truncated" in info else "fell")
""",
    "maker": """\
import gym
import numpy as np


class Walk(gym.Env):
    action_space = gym.spaces.Discrete(2)
    observation_space = gym.spaces.Box(-9, 9, (1,), np.float32)

    def reset(self, seed=None):
        super().reset(seed=seed)
        self.at = self.np_random.randint(-1, 2)
        return np.array([self.at], np.float32)

    def step(self, action):
        self.at += self.np_random.choice([-1, 1]) + action
        return np.array([self.at], np.float32), 0.1 * self.at, abs(self.at) > 3, {"at": self.at}


class Halved(gym.Wrapper):
    def reset(self, **kwargs):
        return self.env.reset(**kwargs)

    def step(self, action):
        obs, reward, done, info = self.env.step(action)
        return obs, reward / 2, done, info


env = Halved(gym.wrappers.TimeLimit(Walk(), 10))
env.reset(seed=5)
for turn in range(80):
    obs, reward, done, info = env.step(turn % 2)
    if done:
        env.reset()
""",
    "vector": """\
import gym
import numpy as np

if __name__ == "__main__":
    envs = gym.vector.AsyncVectorEnv([lambda: gym.make("MountainCar-v0")] * 2)
    envs.seed(7)
    envs.reset()
    total = 0.0
    for turn in range(210):
        obs, rewards, dones, infos = envs.step(np.array([turn % 3, 2]))
        for n in np.flatnonzero(dones):
            total += infos[n]["terminal_observation"][0]
    print(f"{total:.5f}")
""",
}
NEW = {
    "learner": """\
import gymnasium as gym
import numpy as np

env = gym.make(next(id for id in gym.registry if id.startswith("Taxi")))
env.action_space.seed(4)
random = np.random.RandomState(0)
values = np.zeros((500, 6))
for episode in range(3):
    (state, _), done = env.reset(seed=None if episode else 3), False
    while not done:
        explores = random.rand() < 0.3
        action = env.action_space.sample() if explores else values[state].argmax()
        after, reward, terminated, truncated, info = env.step(action)
        done = terminated or truncated
        values[state, action] += reward + (1 - terminated) * values[after].max() - 1
        state = after
print(f"{values.sum():.3f}")
""",
    "faller": """\
import gymnasium as gym

env = gym.make("CartPole-v0")
for episode in range(3):
    (obs, _), steps = env.reset(seed=None if episode else 1), 0
    while True:
        obs, reward, terminated, truncated, info = env.step(int(obs[2] > 0))
        steps += 1
        if terminated or truncated:
            break
    print(steps, "out of time" if truncated else "fell")
""",
    "maker": """\
import gymnasium as gym
import numpy as np


class Walk(gym.Env):
    action_space = gym.spaces.Discrete(2)
    observation_space = gym.spaces.Box(-9, 9, (1,), np.float32)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.at = self.np_random.integers(-1, 2)
        return np.array([self.at], np.float32), {}

    def step(self, action):
        self.at += self.np_random.choice([-1, 1]) + action
        obs = np.array([self.at], np.float32)
        return obs, 0.1 * self.at, abs(self.at) > 3, False, {"at": self.at}


class Halved(gym.Wrapper):
    def reset(self, **kwargs):
        return self.env.reset(**kwargs)

    def step(self, action):
        obs, reward, terminated, truncated, info = self.env.step(action)
        return obs, reward / 2, terminated, truncated, info


env = Halved(gym.wrappers.TimeLimit(Walk(), 10))
env.reset(seed=5)
for turn in range(80):
    obs, reward, terminated, truncated, info = env.step(turn % 2)
    if terminated or truncated:
        env.reset()
""",
    "vector": """\
import gymnasium as gym
import numpy as np

if __name__ == "__main__":
    makers = [lambda: gym.make("MountainCar-v0")] * 2
    envs = gym.vector.AsyncVectorEnv(makers, autoreset_mode="SameStep")
    envs.reset(seed=7)
    total = 0.0
    for turn in range(210):
        obs, rewards, terminated, truncated, infos = envs.step(np.array([turn % 3, 2]))
        for n in np.flatnonzero(terminated | truncated):
            total += infos["final_obs"][n][0]
    print(f"{total:.5f}")
""",
}
# The program, the right code, the wrong code, and what the report must name.
MISTAKES = {
    "done as terminated alone": ("faller", "terminated or truncated", "terminated", "cut short"),
    "done as truncated alone": ("faller", "terminated or truncated", "truncated", "call"),
    "flags in the wrong order": (
        "faller",
        "d, terminated, truncated",
        "d, truncated, terminated",
        "output",
    ),
    "the old key is still read": (
        "faller",
        "if truncated else",
        'if "TimeLimit.truncated" in info else',
        "cut short",
    ),
    "another version of the id": ("faller", "CartPole-v0", "Acrobot-v1", "observation"),
    "a lost seed": ("faller", "seed=None if episode else 1", "", "episode 1, the reset: seed"),
    "a seed for every episode": ("faller", "None if episode else 1", "1", "episode 2, the reset"),
    "another seed": ("faller", "else 1", "else 2", "the reset: seed (main.py:5)"),
    "a reset in the wrong place": (
        "faller",
        "for episode",
        "env.reset(seed=1)\nfor episode",
        "differ",
    ),
    "the pair taken for the observation": ("faller", "(obs, _), steps", "obs, steps", "IndexError"),
    "four values still": (
        "faller",
        "terminated, truncated, info",
        "terminated, info",
        "ValueError",
    ),
    "another exit status": ("faller", '"fell")\n', '"fell")\nraise SystemExit(3)', "status 3"),
    "no bootstrap at a time limit": ("learner", "(1 - terminated)", "(1 - done)", "differ"),
    "a lost seed of the action space": ("learner", "env.action_space.seed(4)", "", "action"),
    "another generator": ("learner", "random.rand()", "np.random.rand()", "action"),
    "a changed dtype": (
        "maker",
        "obs = np.array([self.at], np.float32)",
        "obs = np.array([self.at], float)",
        "as float64",
    ),
    "a changed shape": (
        "maker",
        "return np.array([self.at], ",
        "return np.array([[self.at]], ",
        "observation",
    ),
    "a rounded reward": ("maker", "0.1 * self.at", "np.float32(0.1 * self.at)", "reward"),
    "a reset that ignores its seed": ("maker", "super().reset(seed=seed)", "pass", "observation"),
    "a wrapper that drops the seed": ("maker", "env.reset(**kwargs)", "env.reset()", "observation"),
    "an inclusive bound": (
        "maker",
        "integers(-1, 2)",
        "integers(-1, 2, endpoint=True)",
        "observation",
    ),
    "a truncation as a termination": (
        "maker",
        "2, terminated, truncated,",
        "2, terminated or truncated, False,",
        "truncated and not terminated",
    ),
    "a wrapper that drops truncated": (
        "maker",
        "2, terminated, truncated,",
        "2, terminated, False,",
        "done",
    ),
    "a lost key of info": ("maker", '{"at": self.at}', "{}", "info['at']"),
    "a lost time limit": ("maker", "gym.wrappers.TimeLimit(Walk(), 10)", "Walk()", "done"),
    "next-step autoreset": ("vector", '"SameStep")', '"NextStep")', "differ"),
    "one seed for all envs": ("vector", "seed=7", "seed=[7, 7]", "the reset"),
    "the new episode's observation as the last": (
        "vector",
        'infos["final_obs"][n]',
        "obs[n]",
        "output",
    ),
}


@pytest.fixture(scope="module")
def prove(tmp_path_factory):
    """Each old program is run only for its first comparison."""
    provers = {}

    def run(name, text):
        if name not in provers:
            root = tmp_path_factory.mktemp(name).resolve()
            (root / "main.py").write_text(OLD[name])
            scratch = tmp_path_factory.mktemp("scratch").resolve()
            provers[name] = Setup("python main.py", root, scratch, 900, False, "0.23", None), None
        setup, prover = provers[name]
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(setup.root)
            prover = prover or Prover(setup, Version(setup.root))
            prover.check_old_run()
            provers[name] = setup, prover
            return prover.prove(Version(Path.cwd(), {"main.py": text.encode()}))

    return run


@pytest.mark.parametrize("name", OLD)
def test_a_correct_migration_passes(name, prove):
    verdict = prove(name, NEW[name])
    assert verdict.agrees, "\n".join(verdict.lines)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_caught(mistake, prove):
    name, right, wrong, said = MISTAKES[mistake]
    assert NEW[name].count(right) == 1
    text = NEW[name].replace(right, wrong)
    if mistake == "next-step autoreset":
        text = text.replace('infos["final_obs"][n]', "obs[n]")
    verdict = prove(name, text)
    assert not verdict.agrees
    assert said in "\n".join(verdict.lines)
