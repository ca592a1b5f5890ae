"""Env classes that are extended, copied, or reached other than through an instance."""

import pytest

GRID = """
import gym, numpy as np
class Grid(gym.Env):
    metadata = {"render.modes": ["human", "ansi"]}
    action_space = observation_space = gym.spaces.Discrete(2)
    def reset(self): return 0
    def step(self, action): return 1, 0.0, True, {}
    def render(self, mode="human"): return mode
"""
SAME = {
    "super reaches the added constructor": """
class Big(Grid):
    def __init__(self, n=3):
        super().__init__()
        self.n = n
print(Big().render(mode="ansi"))
""",
    "a base that is called by name": """
class Big(Grid):
    def __init__(self, n=3):
        Grid.__init__(self)
print(Big().render(mode="ansi"))
""",
    "keywords that are kept": """
class Big(Grid):
    def __init__(self, **kw):
        super().__init__()
        self.kw = kw
e = Big(a=1); print(e.render(mode="ansi"), e.kw)
""",
    "keywords that are handed on": """
class Big(Grid):
    def __init__(self, *a, **kw):
        super().__init__(*a, **kw)
print(Big().render(mode="ansi"))
""",
    "keywords that are kept and handed on": """
class Base(Grid):
    def __init__(self, n=1): self.n = n
class Big(Base):
    def __init__(self, **kw):
        self.conf = dict(kw)
        super().__init__(**kw)
e = Big(n=2); print(e.render(mode="ansi"), e.conf)
""",
    "other keywords that are handed on": """
class Base(Grid):
    def __init__(self, n=1): self.n = n
class Big(Base):
    def __init__(self, **kw):
        conf = {"n": kw["n"]}
        super().__init__(**conf)
e = Big(n=2); print(e.render(mode="ansi"))
""",
    "a mixin after the env": """
class Loud:
    def __init__(self):
        super().__init__(); self.loud = True
class Big(Grid, Loud):
    def __init__(self): super().__init__()
e = Big(); print(e.render(mode="ansi"), e.loud)
""",
    "a constructor that is skipped": """
class Mid(Grid):
    def __init__(self, n): self.n = n
class Big(Mid):
    def __init__(self): Grid.__init__(self)
print(Big().render(mode="ansi"))
""",
    "EzPickle before the env": """
class Base(Grid):
    def __init__(self): pass
class Big(gym.utils.EzPickle, Base):
    def __init__(self):
        super().__init__()
print(Big().render(mode="ansi"))
""",
    "a reset that builds the env again": """
class S(Grid):
    def __init__(self, n=1): self.n = n
    def reset(self):
        self.__init__(self.n)
        return 0
e = S(); e.reset(); print(e.render(mode="ansi"))
""",
    "a caller that builds the env again": """
class S(Grid):
    def __init__(self, n=1): self.n = n
e = S(); e.__init__(2); print(e.render(mode="ansi"))
""",
    "a constructor that keeps its locals": """
class Big(Grid):
    def __init__(self, n=1):
        self.conf = {k: v for k, v in locals().items() if k != "self"}
e = Big(); print(e.render(mode="ansi"), e.conf)
""",
    "a reset with a seed and keywords": """
class R(Grid):
    def reset(self, seed=None, **kwargs):
        return len(kwargs)
print(R().reset(seed=3))
""",
    "another env from type": """
env = Grid()
other = type(env)()
print(other.reset())
""",
    "another env from __class__": """
env = Grid()
other = env.__class__()
print(other.reset())
""",
    "an env that makes its like": """
class S(Grid):
    def clone(self): return self.__class__()
print(S().clone().reset())
""",
    "an env from __new__": """
env = Grid.__new__(Grid)
print(env.reset())
""",
    "an env from object.__new__": """
class S(Grid):
    def fork(self):
        other = object.__new__(type(self))
        return other
print(S().fork().reset())
""",
    "a deepcopy of its own": """
import copy
class S(Grid):
    def __deepcopy__(self, memo):
        cls = self.__class__
        new = cls.__new__(cls)
        memo[id(self)] = new
        for k, v in self.__dict__.items(): setattr(new, k, copy.deepcopy(v, memo))
        return new
    def __repr__(self): return "<%s %s>" % (type(self).__name__, self.__class__.__module__)
e = copy.deepcopy(S()); print(e.reset(), e, type(e))
""",
}
LEFT = [
    (
        """
class R(Grid):
    def reset(self, **kwargs):
        return int(np.random.RandomState(kwargs.get("seed", 0)).randint(1000))
print(R().reset(seed=3))
""",
        "its ** may hold",
    ),
    (
        """
class R(Grid):
    def reset(self, seed=None, options=None):
        return int(np.random.RandomState(seed or 0).randint(1000)) + (options or 0)
class S(R):
    def reset(self, **kwargs):
        return super().reset(**kwargs)
print(S().reset(seed=3, options=2))
""",
        "its ** may hold",
    ),
    (
        """
def step(self, action): return 5, 1.0, False, {}
Grid.step = step
o, r, d, i = Grid().step(0); print(o, d)
""",
        "through an env's class",
    ),
    (
        """
env = Grid()
print(Grid.reset(env), Grid.step(env, 0))
""",
        "through an env's class",
    ),
    (
        """
first = Grid.reset
print(first(Grid()))
""",
        "through an env's class",
    ),
    (
        """
setattr(Grid, "reset", lambda self: 7)
print(Grid().reset())
""",
        "through an env's class",
    ),
    (
        """
old = gym.Wrapper.step
def step(self, a):
    o, r, d, i = old(self, a)
    return o, r * 2, d, i
gym.Wrapper.step = step
class W(gym.Wrapper): pass
o, r, d, i = W(Grid()).step(0); print(r)
""",
        "through an env's class",
    ),
    (
        """
class S(Grid):
    def reset(self):
        up = super().reset
        return up() + 1
print(S().reset())
""",
        "through an env's class",
    ),
    (
        """
class S(Grid):
    restart = Grid.reset
print(S().restart())
""",
        "through an env's class",
    ),
    (
        """
class S(Grid):
    def reset(self): return 9
env = S()
print(super(S, env).reset())
""",
        "through an env's class",
    ),
    (
        """
from unittest import mock
with mock.patch.object(Grid, "step", return_value=(3, 0, False, {})):
    o, r, d, i = Grid().step(0); print(o)
""",
        "through an env's class",
    ),
    (
        """
from unittest import mock
with mock.patch("__main__.Grid.step", return_value=(3, 0, False, {})):
    o, r, d, i = Grid().step(0); print(o)
""",
        "perhaps to patch it",
    ),
    (
        """
class S(Grid):
    def reset(self): return 4
    restart = reset
print(S().restart())
""",
        "not one plain method",
    ),
    (
        """
env = gym.make("MountainCar-v0")
print(env.__dict__["env"].reset().shape)
""",
        "`__dict__`",
    ),
    (
        """
env = Grid()
print(env.__getattribute__("reset")())
""",
        "`__getattribute__`",
    ),
    (
        """
env = Grid().__enter__()
print(env.reset())
""",
        "`__enter__`",
    ),
]


def test_programs_print_the_same(prints_the_same):
    prints_the_same({name: GRID + text for name, text in SAME.items()})


@pytest.mark.parametrize(("code", "why"), LEFT)
def test_left_alone(code, why, folder):
    folder.is_left(GRID + code, why)
