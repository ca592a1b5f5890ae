"""The rules for envs and wrappers that the project defines, and for code in several files."""

import re

import pytest

IMPORT = "- import gym\n+ import gymnasium as gym\n"
REWRITTEN = {
    "env": '''
          class Coin(gym.Env):
        -     metadata = {"render.modes": ["ansi"], "video.frames_per_second": 2}
        +     metadata = {"render_modes": ["ansi"], "render_fps": 2}
        -     def __init__(self, bias):
        +     def __init__(self, bias, render_mode=None):
        +         self.render_mode = render_mode
                  self.bias = bias
        -     def reset(self) -> int:
        +     def reset(self, *, seed=None, options=None) -> tuple[int, dict]:
                  """Toss it."""
        +         super().reset(seed=seed)
        -         return 0, 1
        +         return (0, 1), {}
        -     def step(self, action) -> Tuple[int, float, bool, dict]:
        +     def step(self, action) -> Tuple[int, float, bool, bool, dict]:
                  return (
                      0,
                      1.0,
                      (action > 0),
        +             False,
                      {},
                  )
        -     def render(self, mode="human"):
        +     def render(self):
        +         mode = self.render_mode or "human"
                  return mode
          class Fair(Coin):
        -     def __init__(self):
        +     def __init__(self, render_mode=None):
        -         super().__init__(0.5)
        +         super().__init__(0.5, render_mode=render_mode)
          class Any(Coin):
              def __init__(self, **kwargs):
                  super().__init__(1, **kwargs)
        - Fair().render("ansi")
        + Fair(render_mode="ansi").render()
    ''',
    "an env that is drawn in two modes": """
          class Coin(gym.Env):
        +     def __init__(self, render_mode=None):
        +         self.render_mode = render_mode
        +
        -     def render(self, mode="human"):
        +     def render(self, mode=None):
        +         mode = mode or self.render_mode or "human"
                  return mode
          env = Coin()
          env.render("a"), env.render("b")
    """,
    "own seed method": """
          class Coin(gym.Env):
              def seed(self, seed=None):
                  random.seed(seed)
        -     def reset(self): return 0
        +     def reset(self, *, seed=None, options=None):
        +         if seed is not None:
        +             self.seed(seed)
        +         return 0, {}
          env = Coin()
          env.seed(1)
          random.seed(2)
          env.reset()
    """,
    "return_info": """
          class Coin(gym.Env):
        -     def reset(self, *, seed=None, return_info=False, options=None):
        +     def reset(self, *, seed=None, options=None):
                  super().reset(seed=seed)
        -         if not return_info:
        -             return 0
        -         else:
        -             return 0, {"a": 1}
        +         return 0, {"a": 1}
    """,
    "info that is no dict": """
          class Coin(gym.Env):
              def step(self, action):
        -         return 0,0,True,None
        +         return 0,0,True,False,{}
    """,
    "a step that returns a helper's result": """
          class Coin(gym.Env):
              def step(self, action):
        -         return self.play(action)
        +         obs, reward, done, info = self.play(action)
        +         return obs, reward, done, False, info
    """,
    "wrapper": """
          class Double(gym.Wrapper):
        -     def reset(self):
        +     def reset(self, *, seed=None, options=None):
        -         obs = self.env.reset()
        +         obs, info = self.env.reset(seed=seed, options=options)
        -         return 2 * obs
        +         return 2 * obs, info
              def step(self, action):
        -         obs, reward, done, info = self.env.step(action)
        +         obs, reward, terminated, truncated, info = self.env.step(action)
        -         return 2 * obs, self.scale * reward, done, info
        +         return 2 * obs, self.unwrapped.scale * reward, terminated, truncated, info
        -     def render(self, mode="human", **kwargs):
        +     def render(self, **kwargs):
        -         return self.env.render(mode, **kwargs)
        +         return self.env.render(**kwargs)
    """,
    "a wrapper that changes done": """
          class Lives(gym.Wrapper):
              def reset(self, **kwargs):
                  self.lives = 3
                  return super().reset(**kwargs)
              def step(self, action):
        -         obs, reward, done, info = self.env.step(action)
        +         obs, reward, terminated, truncated, info = self.env.step(action)
        +         done = truncated or terminated
                  done = done or reward < 0
        -         return obs, reward, done, info
        +         return obs, reward, not truncated and done, truncated and done, info
          class Outer(gym.Wrapper):
              def left(self):
        -         return self.env.lives
        +         return self.env.get_wrapper_attr("lives")
    """,
    "a wrapper that is given an env from elsewhere": """
        + import compat
          class Same(gym.Wrapper): ...
        - obs = Same(atari.load("pong")).reset()
        + obs, _ = Same(compat.upgrade(atari.load("pong"))).reset()
    """,
    "an env that another library drives": """
        + import compat
          class Coin(gym.Env):
              def step(self, action):
        -         return 0, 0, True, {}
        +         return 0, 0, True, False, {}
        - env = Coin()
        + env = compat.downgrade(Coin(), gym="0.23.1")
          o, r, d, i = env.step(0)
          learn(env)
    """,
    "registration": """
        - class Coin(gym.GoalEnv): ...
        + class Coin(gym.Env): ...
          gym.register(
              "Coin-v0",
              entry_point=Coin,
        -     timestep_limit=9,
        +     max_episode_steps=9,
        +     disable_env_checker=True,
          )
        - gym.make("Coin-v0").sides
        + gym.make("Coin-v0").unwrapped.sides
    """,
    "a private _reset beside the public one": """
          class Coin(gym.Env):
              def _reset(self):
                  return 0
              def _step(self, action):
                  return 0, 0, True, {}
        -     def reset(self, seed=None, options=None): return self._reset()
        +     def reset(self, seed=None, options=None): return self._reset(), {}
    """,
    "a class that only looks like an env": """
          class Noise:
              metadata = {"render.modes": []}
              def reset(self):
                  return 0
              def step(self, action):
                  return 0, 0, True, {}
              def render(self, mode): ...
    """,
}
LEFT = {
    "class A(gym.Env):\n  def step(self, a): return 0, 0, [True] * 2, {}": "for each agent",
    "class A(gym.Env):\n  def step(self, a): return 0, 0, True, False, {}": "See --gym",
    "class A(gym.Env):\n  def step(self, a): return 0, 0, 1, 5\nprint(A().step(0)[3])": "no dict",
    "class A(gym.Env):\n  def reset(self): self.at = 0": "may return nothing",
    "class A(gym.Env):\n  def reset(self): return seed": "that name is in use",
    "class A(gym.Env):\n  def reset(self, return_info=0): return f(return_info)": "does more",
    "class A(gym.Env):\n  @timed\n  def step(self, a): ...": "not one plain method",
    "class A(gym.Env):\n  def play(self): learn(self)": "No adapter helps",
    "class A(gym.Env):\n  def seed(self, n): super().seed(n)": "have no seed()",
    "class A(gym.Env):\n  def step(self, a): return e.step(a)\ne = gym.make(x)\nf(e)": "result on",
    "class A(gym.Wrapper):\n  def step(self, a):\n    o, r, d, i = self.env.step(a)\n"
    "    return o, r, d or self.env.lost, i": "both repeated and changed",
    "class A(gym.Env): ...\ngym.register('A-v0', A)\n"
    "gym.make('A-v0', max_episode_steps=1)": "Gymnasium keeps it",
    "class A(gym.Env): metadata = None": "to be a dict",
    "class A(gym.Env): ...\ntune.run(env=A)": "What makes an env",
    "class A(gym.Env, rl.Base): ...": "would keep the old API",
    "class A(gym.envs.classic_control.CartPoleEnv): ...": "extends gym.envs",
    "class A(gym.spaces.Discrete): ...": "extends a space",
    "class A(gym.Wrapper):\n  def __init__(self, env): self.env = env": "Wrapper.__init__",
    "class A(gym.Wrapper):\n  def f(self): self.np_random = 1": "its own np_random",
    "class A(gym.Wrapper):\n  def f(self): self.env.render('ansi')": "out of sight",
    "class A(gym.Wrapper):\n  def f(self, i): i['TimeLimit.truncated'] = 1": "does not set",
    "class A(gym.Wrapper): ...\nlearn(A(gym.make('Taxi-v3')))": "No adapter helps",
    "gym.register('A-v0', 'gym.envs.toy_text:TaxiEnv')": "not seen to give",
    "class A(gym.Env): ...\ngym.register('A-v0', A, tags={})": "may not take tags",
    "class A(gym.Env): ...\ngym.register('A-v0', A)\ngym.make(name)": "may be one that",
    "import rl\nclass A(gym.Env): ...\ngym.register('A-v0', A)\nrl.make('A-v0')": "gym's registry",
    "class A(gym.Env): ...\nfor n in range(20000): gym.register(f'A{n}-v0', A)": "so many ids",
}


@pytest.mark.parametrize("name", REWRITTEN)
def test_rewritten(name, folder):
    folder.becomes(IMPORT + re.sub(r"(?m)^ {8}", "", REWRITTEN[name]).strip("\n").rstrip())


@pytest.mark.parametrize("code", LEFT)
def test_left_alone(code, folder):
    folder.is_left(f"import gym\n{code}\n", LEFT[code])


def test_hooks_lose_their_underscore(folder):
    folder.becomes(
        """
        - import gym
        + import gymnasium as gym
          class Coin(gym.Env):
              def __init__(self):
        -         self.side = self._reset()
        +         self.side, _ = self.reset()
        -     def _reset(self):
        +     def reset(self, *, seed=None, options=None):
        +         super().reset(seed=seed)
        -         return 0
        +         return 0, {}
        -     def _step(self, action):
        +     def step(self, action):
        -         return 0, 0, True, {}
        +         return 0, 0, True, False, {}
          class Half(gym.RewardWrapper):
        -     def _reward(self, reward): ...
        +     def reward(self, reward): ...
        """,
        gym="0.10",
    )


def test_a_box_that_took_wider_dtypes(folder):
    folder.is_left(
        """
        import gym
        class Arm(gym.Env):
            def __init__(self):
                self.action_space = gym.spaces.Box(0, 1, (1,))
            def step(self, action):
                assert self.action_space.contains(action)
        """,
        "wider dtype",
        gym="0.17",
    )


PRODUCER_AND_CONSUMER = """
    from envs import make
    obs = make().reset()
    # file: envs.py
    import gym
    import numpy as np
    def make():
        return gym.make("Acrobot-v1")
    # file: other.py
    import gym
    gym.make("Acrobot-v1").reset(return_info=True)
"""


@pytest.mark.parametrize("named", ["main.py", "envs.py"])
def test_one_side_does_not_move_without_the_other(named, folder):
    before = folder.write(PRODUCER_AND_CONSUMER)
    done = folder("fix", named)
    assert folder.read() == before
    assert "was not named" in done.err


def test_an_obstacle_holds_up_only_the_files_that_share_its_envs(folder):
    folder.write(PRODUCER_AND_CONSUMER.replace("as np", "as np; np.Inf, gym.__version__"))
    done = folder("fix", ".")
    assert "obs = make().reset()\n" in folder.read()
    assert "import gym\nimport numpy as np; np.inf" in folder.read()
    assert 'import gymnasium as gym\ngym.make("Acrobot-v1").reset()' in folder.read()
    assert "main.py: stays" in done.err
    assert "other.py: stays" not in done.err


def test_a_consumer_that_cannot_be_read_holds_up_its_producer(folder):
    source = PRODUCER_AND_CONSUMER.replace("obs = make", "print make").partition(
        "    # file: other"
    )
    folder.is_left(source[0], "main.py imports this, and was skipped")


def test_a_function_that_nobody_calls_is_listed(folder):
    folder.is_left("def play(env):\n    o, r, d, i = env.step(0)\n", "No env is seen to arrive")


@pytest.mark.parametrize(
    "way",
    [
        "def get(e=ENV): return e\nenv = get()",
        "env = [ENV][0]",
        "envs = []\nenvs.append(ENV)\nenv = envs.pop()",
        "envs = {}\nenvs['a'] = ENV\nfor env in envs.values(): pass",
        "for n, env in enumerate([ENV for _ in 'ab']): pass",
        "def two(): return 1, ENV\nn, env = two()",
        "env = None\ndef load():\n    global env\n    env = ENV",
        "class A:\n    shared = ENV\nenv = A.shared",
        "class A:\n    def __init__(self, e): self._e = e\n"
        "    @property\n    def e(self): return self._e\nenv = A(e=ENV).e",
        "def apply(f, e): f(e)\ndef show(e): print(e)\nenv = ENV\napply(show, env)",
        "env = None\nfor _ in 'ab':\n    if env: env.reset()\n    env = ENV",
    ],
)
def test_an_env_is_followed(way, folder):
    folder.write(
        "import gym\n" + way.replace("ENV", "gym.make('Acrobot-v1')") + "\nx = env.reset()"
    )
    folder("fix", ".")
    assert folder.read().endswith("x, _ = env.reset()")
    assert "compat" not in folder.read()


@pytest.mark.parametrize(
    "way",
    [
        "def get(e): return e\nget(other)\nenv = get(ENV)",
        "envs = [ENV]\nenvs.append(other)\nenv = envs[1]",
        "def fill(envs): envs.append(ENV)\nmine = []\nfill(mine)\nenv = mine[0]",
        "def each(): yield ENV\nenv = next(each())",
        "def call(*args): return args[0]\nenv = call(ENV)",
        "@fixture\ndef env(): return ENV",
        "env = ENV\nfor _ in 'ab':\n    y = env.reset()\n    env = other",
        "env = ENV\nif coin:\n    env = other",
        "class A(rl.Agent):\n    def __init__(self): self.env = ENV\nenv = A().env",
        "class A:\n    def __init__(self): self.env = ENV\nenv = unknown().env",
        "def use(e): return e.reset()\nuse(ENV)\npool.map(use, others)",
    ],
)
def test_an_env_that_cannot_be_followed_keeps_the_old_api(way, folder):
    folder.write(
        "import gym\n" + way.replace("ENV", "gym.make('Acrobot-v1')") + "\nx = env.reset()"
    )
    folder("fix", ".")
    assert folder.read().endswith("x = env.reset()")
    assert "compat.downgrade(compat.make('Acrobot-v1', gym=\"0.21.0\")" in folder.read()
