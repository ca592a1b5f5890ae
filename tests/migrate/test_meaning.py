"""Rewrites that look right, and would change what a program computes."""

import json
import os
import sys

import pytest

GRID = """
import gym
class Grid(gym.Env):
    action_space = observation_space = gym.spaces.Discrete(2)
    def reset(self): return 0
    def step(self, action): return 1, 0.0, True, {}
"""
SAME = {
    "a seed through a proxy": """
class Proxy:
    def __init__(self, env): self._env = env
    def __getattr__(self, name): return getattr(self._env, name)
env = Proxy(gym.make("MountainCar-v0"))
env.seed(0)
if env: print(env.reset())
""",
    "a seed through a proxy that resets": """
class Proxy:
    def __init__(self, env): self._env = env
    def __getattr__(self, name): return getattr(self._env, name)
    def reset(self): return self._env.reset() * 2
env = Proxy(gym.make("MountainCar-v0"))
env.seed(0)
print(env.reset())
env.reset()
env.seed(1)
if env: print(env.reset())
""",
    "rewards that are kept": """
env = gym.make("FrozenLake-v1", is_slippery=False); env.reset()
state, reward, done, _ = env.step(1)
print(np.zeros_like([reward]).dtype)
""",
    "rewards that are not unpacked": """
env = gym.make("FrozenLake-v1"); env.reset()
print(env.step(1)[1])
""",
    "rewards that a wrapper sees": """
env = gym.wrappers.TransformReward(gym.make("FrozenLake-v1"), print); env.reset(); env.step(1)
""",
    "a table of rewards": 'print(gym.make("FrozenLake-v1").P[0][0])',
    "an info that is saved": """
env = gym.make("Taxi-v3"); env.reset()
_, _, _, info = env.step(0)
print(json.dumps(info))
""",
    "a done that is no bool": """
class Many(gym.Env):
    action_space = observation_space = gym.spaces.Discrete(2)
    def reset(self): return 0
    def step(self, action): return 0, 0, np.arange(2) > 0 if action else 0, {}
class Late(gym.Wrapper):
    def step(self, action):
        obs, reward, done, info = self.env.step(action)
        return obs, reward, done * 2, info
env = Late(Many()); env.reset()
for action in (0, 1):
    obs, reward, done, info = env.step(action)
    print(repr(done))
""",
    "the numbers of a Discrete": """
env = gym.wrappers.TimeLimit(gym.make("Taxi-v3"), 5)
space = env.action_space
space.seed(0)
action = space.sample()
print(str((0, action)), env.observation_space.n ** 8, [gym.spaces.Discrete(3).n])
""",
    "samples of a space that is not known": """
env = gym.make("Blackjack" + "-v1"); env.action_space.seed(0)
print([env.action_space.sample()])
""",
}
LOOKUPS = [
    "import importlib\nimportlib.import_module('envs.grid').Grid()",
    "import importlib\nmodule = importlib.import_module(f'envs.{name}')\ngetattr(module, name)()",
    "from importlib import import_module\nload(import_module(name))",
    "getattr(__import__(name), name)()",
    "from envs import grid\ngetattr(grid, 'Grid')()",
    "from envs import grid\nvars(grid)[name]()",
    "from envs import grid\ngrid.__dict__[name]()",
    "from envs.grid import *\nglobals()[name]()",
    "from envs.grid import Grid\neval(name)()",
    "import sys\nfrom envs.grid import Grid\ngetattr(sys.modules[__name__], name)()",
    "import runpy\nrunpy.run_path('envs/grid.py')['Grid']()",
]
OTHER_LOOKUPS = [
    "import importlib\nimportlib.import_module(f'torch.{name}').Grid()",
    "import importlib\nimportlib.import_module(name)",
    "from envs import grid\ngetattr(grid, 'SIZE')",
    "from envs.grid import Grid\nglobals()['size']",
]
LEFT = {
    "getattr(gym.wrappers, name)(env)": "looked up in `gym.wrappers`",
    "gym.wrappers.ClipAction(env).action_space.sample()": "unbounded",
    "gym.wrappers.RescaleAction(gym.wrappers.ClipAction(env), 0, 1)": "unbounded",
    "gym.wrappers.RecordEpisodeStatistics(env)": "numbers of other types",
    "inner = env.env\ninner.state = 0": "kept this write",
    "setattr(env.env, 'state', 0)": "kept this write",
}


def test_programs_print_the_same(prints_the_same, tmp_path):
    prints_the_same({n: f"import gym, json, numpy as np\n{text}\n" for n, text in SAME.items()})
    assert "compat" not in (tmp_path / "rewards that are kept.py").read_text()


@pytest.mark.parametrize("code", LEFT)
def test_left_alone(code, folder):
    folder.is_left(f'import gym\nenv = gym.make("MountainCar-v0")\n{code}\n', LEFT[code])


def test_what_nothing_can_tell_apart_moves(folder):
    folder.becomes("""
        - import gym
        + import gymnasium as gym
          env = gym.wrappers.ClipAction(gym.make("Acrobot-v1"))
          action = env.action_space.shape
          lake = gym.make("FrozenLake-v1")
          action = lake.action_space.sample()
        - state, _, _, _ = lake.step(action)
        + state, _, _, _, _ = lake.step(action)
    """)


def test_a_write_moves_where_it_reached_the_env(folder):
    folder.becomes(
        """
        - import gym
        + import gymnasium as gym
        - gym.make("Acrobot-v1").env.state = 0
        + gym.make("Acrobot-v1").unwrapped.state = 0
        """,
        gym="0.21",
    )


@pytest.mark.parametrize("code", LOOKUPS)
def test_a_class_that_is_found_by_name_stays(code, folder):
    folder.is_left(f"{code}\n# file: envs/__init__.py\n# file: envs/grid.py{GRID}", "found by name")


@pytest.mark.parametrize("code", OTHER_LOOKUPS)
def test_other_lookups_hold_nothing_up(code, folder):
    folder.write(f"{code}\n# file: envs/__init__.py\n# file: envs/grid.py{GRID}")
    assert "1 file rewritten, 0 left" in folder("fix", ".").err


def test_a_class_that_is_found_by_its_base_stays(folder):
    folder.is_left(f"{GRID}class Maze(Grid): pass\nGrid.__subclasses__()[0]()", "may be found")


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        (["%run grid.py", "Grid().reset()"], "comes from running grid.py"),
        (["%run grid", "gym.make(name).reset()"], "comes from running grid.py"),
        (["exec(open('grid.py').read())", "Grid().reset()"], "comes from running grid.py"),
        (["from grid import Grid", "%time print(Grid().reset())"], "used in a magic"),
    ],
)
def test_a_file_that_a_notebook_uses_out_of_sight_stays(cells, why, folder):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    folder.is_left(f"# file: a.ipynb\n{notebook}\n# file: grid.py{GRID}", why)


def test_a_script_with_no_extension_moves_with_its_env(folder):
    script = "#!/usr/bin/env python3\nfrom grid import Grid\nobs = Grid().reset()\n"
    shell = "#!/bin/sh\nimport gym\n"
    folder.write(f"# file: bin/grid\n{script}# file: bin/other\n{shell}# file: grid.py{GRID}")
    folder("fix", ".")
    assert "obs, _ = Grid().reset()" in folder.read()
    assert shell in folder.read()


@pytest.mark.parametrize("base", ["gymnasium.Env", "other.Env"])
def test_nothing_is_said_of_modern_code(base, folder):
    code = f"import gymnasium, other\nclass A({base}):\n def step(s, a): ...\n def reset(s): ...\n"
    assert " left: " not in folder.is_left(code, "0 files").err


def test_a_gymnasium_env_holds_up_no_old_code(folder):
    folder.write(
        "import gym, gymnasium\nclass A(gymnasium.Env):\n def step(s): 0\n def reset(s): 0"
    )
    assert "1 file rewritten" in folder("fix", ".").err


def test_a_seed_takes_its_semicolon_with_it(folder):
    folder.becomes("""
        - import gym
        + import gymnasium as gym
        - env = gym.make("Acrobot-v1"); env.seed(2)  # fixed
        + env = gym.make("Acrobot-v1")  # fixed
        - env.reset()
        + env.reset(seed=2)
        - env.seed(3); env.reset()
        + env.reset(seed=3)
    """)


def test_a_seed_that_must_stay_is_pointed_out(folder):
    folder.write("import gym\nenv = gym.make(name)\nenv.seed(1)\n")
    assert "warns GYM103" in folder("fix", ".").err


RESOURCES = """
import pkg_resources
for name in ("map.txt", "/map.txt", "maps/"):
    print(pkg_resources.resource_filename(__name__, name))
print(pkg_resources.resource_filename(__name__, "map.txt"))
print(pkg_resources.resource_filename("maze", "maps/") + "small.txt")
print(pkg_resources.resource_filename("maze", "/map.txt"))
print(pkg_resources.resource_filename("maze", "") + "/map.txt")
"""
# What setuptools 65.5 prints after the package's folder.
RESOURCE_PATHS = "map.txt map.txt maps/ map.txt maps/small.txt map.txt map.txt"


@pytest.mark.parametrize("start", [["maze/paths.py"], ["-c", "import maze.paths"]])
def test_resource_paths_stay_the_same(start, folder, process, tmp_path):
    folder.write(f"# file: maze/__init__.py\n# file: maze/paths.py\n{RESOURCES}")
    folder("fix", ".")
    assert "pkg_resources" not in folder.read()
    printed = process(sys.executable, *start, PYTHONPATH=str(tmp_path)).stdout
    expected = [f"{tmp_path}/maze/{end}".replace("/", os.sep) for end in RESOURCE_PATHS.split()]
    assert printed.replace("/", os.sep).splitlines() == expected
