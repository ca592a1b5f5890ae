"""Old code that looks into an env, or shares its private names, prints what it did on real gym."""

import gym

SCRIPT = """
import copy, functools, inspect, pickle
import gym
from gym.envs.classic_control import CartPoleEnv, MountainCarEnv
from gym.spaces import Discrete
from gym.utils import EzPickle, seeding

def started(env):
    env.reset()
    env.step(0)
    return env

class Plain(gym.Env):
    def _release(self): return "let go"
    def seed(self, seed=None): self.np_random, _ = seeding.np_random(seed)

class Private(gym.Wrapper):
    def __init__(self, env):
        gym.Wrapper.__init__(self, env)
        self._action_space, self._spec = env.action_space, {}
        self.action_space = Discrete(7)

class Defaults:
    action_space, render_mode = Discrete(3), "text"
    def __new__(cls, size): return object.__new__(cls)
class Mixed(gym.Env, Defaults):
    def __init__(self, size): pass

class Proxy(gym.Wrapper):
    def __init__(self, env): self._env = env
    def __getattr__(self, name): return getattr(self._env, name)

class Headless(CartPoleEnv):
    def __getstate__(self): return {**self.__dict__, "viewer": None}

def remade(base):
    class Remade(base, EzPickle):
        def __init__(self):
            base.__init__(self)
            EzPickle.__init__(self)
            self.level = 3
    env = Remade()
    env.level = 5
    twin = copy.deepcopy(env)
    return twin.level, twin.action_space.n

def members(env):
    return len([getattr(env, name) for name in dir(env)]) > 0, len(inspect.getmembers(env)) > 0

def generator_in_dict():
    env = Plain()
    env.seed(0)
    return sorted(name for name in vars(env) if "np_random" in name)

def with_a_lambda_registered():
    gym.envs.register("Lambda-v0", entry_point=lambda: Plain())
    return pickle.loads(pickle.dumps(functools.partial(gym.make, "CartPole-v1")))().spec.id

wrapper = Private(gym.make("CartPole-v1"))
print(wrapper._action_space.n, wrapper.action_space.n, wrapper.spec.id)
print(Plain()._release(), generator_in_dict())
print(getattr(Mixed(1).action_space, "n", None), Mixed(1).render_mode)
if not gym.__version__.startswith("0.10."):  # Then a None on the class hid the env.
    print(type(Proxy(gym.make("CartPole-v1")).env).__name__)
print(pickle.loads(pickle.dumps(started(Headless()))).step(0)[1])
print(remade(CartPoleEnv), remade(MountainCarEnv))
print(members(CartPoleEnv()), members(started(CartPoleEnv())))
try:
    print(len(inspect.getmembers(gym.wrappers.TimeLimit(CartPoleEnv(), max_episode_steps=3))) > 0)
except TypeError:
    print("the clock has not started")
print(with_a_lambda_registered(), copy.deepcopy(gym.make) is gym.make)
print(isinstance(getattr(gym.Wrapper, "action_space", None), property))
"""


def test_the_same_is_printed(python, command):
    real = python(SCRIPT).stdout.splitlines()
    ours = command("run", "--gym", gym.__version__, "script.py")
    assert "standing in for gym" in ours.stderr
    assert ours.stdout.splitlines() == real
