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
    "an attribute named reward": """
class E(Grid):
    reward = 3
gym.register("E-v0", entry_point=E)
print(gym.make("E-v0").reward)
""",
    "a helper named observation": """
class E(Grid):
    def observation(self): return 3
class W(gym.Wrapper):
    def reset(self):
        self.env.reset()
        return self.observation()
print(W(E()).reset())
""",
    "an inner wrapper's action": """
class W(gym.ActionWrapper):
    def action(self, a): return a
class V(gym.Wrapper): pass
print(V(W(Grid())).action(1))
""",
    "a seed that may be None": """
class E(Grid):
    def seed(self, seed=None): self.rng = np.random.RandomState(seed)
    def reset(self): return self.rng.rand() < 2
def run(seed=None):
    e = E()
    e.seed(seed)
    print(e.reset())
run()
""",
    "a task drawn before the inner reset": """
class E(Grid):
    def __init__(self): self.seed(0)
    def seed(self, s=None): self.rng = np.random.RandomState(s)
    def sample_task(self): self.goal = self.rng.uniform()
    def reset(self): return self.goal
class W(gym.Wrapper):
    def reset(self, **kw):
        self.env.sample_task()
        return self.env.reset(**kw)
e = W(E())
e.seed(1)
print(e.reset())
""",
    "a global draw before the inner reset": """
class E(Grid):
    def seed(self, s=None): np.random.seed(s)
    def reset(self): return 0
class W(gym.Wrapper):
    def reset(self, **kw):
        noise = np.random.rand()
        return self.env.reset(**kw) + noise
e = W(E())
e.seed(1)
print(e.reset())
""",
    "a state that is picked by hand": """
import copy
class E(Grid):
    def __init__(self, n=1): self.n = n
    def __getstate__(self): return {"n": self.n}
    def __setstate__(self, s): self.n = s["n"]
print(copy.deepcopy(E()).render("ansi"))
""",
    "a setting named render_mode": """
class E(Grid):
    def __init__(self, **config): self.config = config
e = E(**{"n": 2, "render_mode": "fast"}); print(e.config, e.render())
""",
    "a mode that is not listed": """
class E(Grid):
    metadata = {"render.modes": ["rgb_array"]}
gym.register("E-v0", entry_point=E)
e = gym.make("E-v0"); e.reset(); print(e.render(mode="human"))
""",
    "a mode for an env that cannot draw": """
class E(gym.Env):
    def reset(self): return 0
try: E().render(mode="rgb_array")
except NotImplementedError: print("cannot draw")
""",
    "a step that gives None": """
class E(Grid):
    over = False
    def step(self, a):
        if self.over:
            return None
        self.over = True
        return 1, 0, True, {}
e = E()
e.step(0)
e.step(0)
print("ok")
""",
}
IGNORED_SEEDS = {
    "one of NumPy's": """
for s in np.arange(2):
    e = Grid()
    e.seed(s)
    print(e.reset())
""",
    "beside a private generator": """
class E(Grid):
    def __init__(self): self._np_random = np.random.RandomState(1)
    def reset(self): return self._np_random.uniform()
e = E()
e.seed(3)
print(e.reset())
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
# What Gymnasium's base classes, wrappers and registry would do otherwise.
CHANGED = [
    (
        """
class E(Grid):
    def __init__(self): self.np_random = np.random.RandomState(0)
    def reset(self): return self.np_random.randint(100)
e = E()
e.seed(4)
print(e.reset())
""",
        "`randint` cannot",
        "0.23",
    ),
    (
        """
from gym.utils import seeding
class E(Grid):
    def __init__(self): self.np_random = None
    def seed(self, seed=None): self.np_random, _ = seeding.np_random(seed)
    def reset(self):
        if self.np_random is None: self.seed(0)
        return self.np_random.uniform()
print(E().reset())
""",
        "when it is first read",
        "0.21",
    ),
    (
        """
class E(Grid):
    def reset(self):
        if not hasattr(self, "np_random"): self.np_random = np.random.RandomState(0)
        return self.np_random.uniform()
print(E().reset())
""",
        "when it is first read",
        "0.21",
    ),
    (
        """
class E(Grid):
    def reset(self, seed=42): return int(np.random.RandomState(seed).randint(10**6))
gym.register("E-v0", entry_point=E, max_episode_steps=5)
print(gym.make("E-v0").reset())
""",
        "hides this default",
        "0.21",
    ),
    (
        """
class W(gym.Wrapper):
    def render(self, mode="ansi"):
        return self.env.render(mode)
print(W(Grid()).render())
""",
        "another default",
        "0.23",
    ),
    (
        """
class E(Grid):
    def render(self, *args, **kwargs): return args
class W(gym.Wrapper): pass
print(W(E()).render())
""",
        "not this env's default",
        "0.23",
    ),
    (
        """
META = {"render.modes": ["human"]}
class E(Grid):
    metadata = META
print(E().metadata["render.modes"])
""",
        "may become",
        "0.23",
    ),
    (
        """
class E(Grid):
    def __init__(self): self.metadata.update({"video.frames_per_second": 10})
print(E().metadata["video.frames_per_second"])
""",
        "may become",
        "0.23",
    ),
    (
        """
class E(Grid):
    @property
    def metadata(self): return {"render.modes": ["human"]}
print(E().metadata["render.modes"])
""",
        "may become",
        "0.23",
    ),
    (
        """
class E(gym.Env):
    def reset(self):
        if self.observation_space is None: self.observation_space = gym.spaces.Discrete(3)
        return 0
print(E().reset())
""",
        "None until it was set",
        "0.21",
    ),
    (
        """
class E(Grid):
    def __init__(self, log): log.append(1)
log = []
gym.register("E-v0", entry_point=E, kwargs={"log": log})
gym.make("E-v0"); print(log)
""",
        "give it a copy",
        "0.23",
    ),
    (
        """
class E(Grid):
    def __init__(self, n): self.n = n
def make(n):
    try: gym.register("E-v0", entry_point=E, kwargs={"n": n})
    except gym.error.Error: pass
    return gym.make("E-v0")
print(make(1).n, make(2).n)
""",
        "registered again",
        "0.17",
    ),
    (
        """
from types import SimpleNamespace
class E(Grid):
    def __init__(self): self.spec = SimpleNamespace(id="mine")
class W(gym.Wrapper): pass
print(W(E()).spec.id)
""",
        "spec of the env's making",
        "0.23",
    ),
    (
        """
class E(Grid):
    count = 4
class W(gym.Wrapper):
    def step(self, a):
        self.count += 1
        return self.env.step(a)
e = W(E()); e.step(0); print(e.count)
""",
        "until a wrapper sets it",
        "0.23",
    ),
    (
        """
from collections import namedtuple
Step = namedtuple("Step", "obs reward done info")
class E(Grid):
    def step(self, a): return Step(1, 2.0, False, {})
print(E().step(0).reward)
""",
        "plain tuple",
        "0.23",
    ),
    (
        """
print(gym.Wrapper(Grid()).reset())
""",
        "bare base class",
        "0.23",
    ),
    (
        """
class E(Grid):
    state = 4
class W(gym.Wrapper):
    def step(self, a):
        self.state = self.state + 1
        return self.env.step(a)
W(E()).step(0)
""",
        "until a wrapper sets it",
        "0.23",
    ),
    (
        """
print(hasattr(Grid(), "render_mode"))
""",
        "has a `render_mode`",
        "0.23",
    ),
    (
        """
gym.register("E-v0", entry_point=Grid, max_episode_steps=1e3)
print(gym.make("E-v0").reset())
""",
        "must be an int",
        "0.23",
    ),
    (
        """
def make(max_steps=None):
    return gym.wrappers.TimeLimit(Grid(), max_episode_steps=max_steps)
print(make().reset())
""",
        "must be an int",
        "0.23",
    ),
    (
        """
frame_skip = 4
print(gym.wrappers.TimeLimit(Grid(), max_episode_steps=1000 / frame_skip).reset())
""",
        "must be an int",
        "0.23",
    ),
    (
        """
gym.register("E-v0", entry_point=Grid, max_episode_steps=np.inf)
print(gym.make("E-v0").reset())
""",
        "must be an int",
        "0.23",
    ),
    (
        """
env = gym.make("CartPole-v0")
env._max_episode_steps = 500
print(env.spec.max_episode_steps)
""",
        "did not follow",
        "0.23",
    ),
    (
        """
env = gym.make("MountainCar-v0")
env.spec.reward_threshold = 5
print(env.spec.reward_threshold, env.unwrapped.spec.reward_threshold)
""",
        "copy of the spec",
        "0.23",
    ),
    (
        """
class E(Grid):
    def reset(self): pass
s = E().reset()
print(s)
""",
        "may return nothing",
        "0.23",
    ),
    (
        """
class E(Grid):
    def __init__(self):
        self.observation_space = gym.spaces.Box(low=0, high=np.finfo(np.float64).max, shape=(2,))
print(E().reset())
""",
        "cannot hold",
        "0.23",
    ),
    (
        """
import sys
class E(Grid):
    def __init__(self):
        self.observation_space = gym.spaces.Box(low=0, high=sys.maxsize, shape=(2,), dtype=np.int32)
print(E().reset())
""",
        "cannot hold",
        "0.23",
    ),
    (
        """
class E(Grid):
    def __init__(self):
        self.observation_space = gym.spaces.Box(low=0, high=255, shape=(2,), dtype=np.int8)
print(E().reset())
""",
        "cannot hold",
        "0.23",
    ),
    (
        """
class E(Grid):
    def __init__(self): self.observation_space = gym.spaces.Discrete(0)
print(E().reset())
""",
        "size of 0",
        "0.17",
    ),
    (
        """
class E(Grid):
    def reset(self):
        self.action_space = gym.spaces.Discrete(5)
        return 0
class W(gym.Wrapper): pass
e = W(E())
e.reset()
print(e.action_space.n)
""",
        "this new space",
        "0.17",
    ),
    (
        """
class E(Grid):
    def __init__(self, render_mode=False): self.render_mode = render_mode
gym.register("E-v0", entry_point=E)
print(gym.make("E-v0", render_mode=True).reset())
""",
        "also acts on it",
        "0.23",
    ),
]


def test_programs_print_the_same(prints_the_same):
    prints_the_same({name: GRID + text for name, text in SAME.items()})


def test_a_seed_that_did_nothing_still_does_nothing(prints_the_same):
    prints_the_same({name: GRID + text for name, text in IGNORED_SEEDS.items()}, gym="0.21")


@pytest.mark.parametrize(("code", "why"), LEFT)
def test_left_alone(code, why, folder):
    folder.is_left(GRID + code, why)


@pytest.mark.parametrize(("code", "why", "gym"), CHANGED)
def test_left_since_gymnasium_differs(code, why, gym, folder):
    folder.is_left(GRID + code, why, gym=gym)


@pytest.mark.parametrize(
    "arguments", ["0, 256, (2,), np.dtype('uint8')", "np.NINF, 1, (2,), np.uint8"]
)
def test_a_bound_beyond_a_byte_is_seen_however_it_is_spelt(arguments, folder):
    folder.is_left(f"{GRID}gym.spaces.Box({arguments})\n", "cannot hold")
