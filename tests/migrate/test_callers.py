"""The rules for code that drives an env. In a case, `-` lines go and `+` lines come."""

import re
import textwrap

import gymnasium
import pytest

START = '- import gym\n+ import gymnasium as gym\n  env = gym.make("MountainCar-v0")\n'
SEAM = """\
- import gym
+ import compat
- env = gym.make("MountainCar-v0")
+ env = compat.downgrade(compat.make("MountainCar-v0", gym="0.23.1"), gym="0.23.1")
"""
REWRITTEN = {
    "step": """
        - obs, reward, done, info = env.step(0)  # why
        + obs, reward, terminated, truncated, info = env.step(0)  # why
        + done = terminated or truncated
    """,
    "step without done": """
        - obs, reward, _, _ = env.step(0)
        + obs, reward, _, _, _ = env.step(0)
    """,
    "step into a field": """
        - [obs, reward, log.done, info] = env.step(0)
        + [obs, reward, terminated, truncated, info] = env.step(0)
        + log.done = terminated or truncated
    """,
    "step on a shared line": """
        - if ready: o, r, d, i = env.step(0)
        + if ready: o, r, terminated, truncated, i = env.step(0); d = terminated or truncated
    """,
    "step beside names that are taken": """
          terminated = 0
        - o, r, d, *_ = env.step(0)
        + o, r, terminated_, truncated, *_ = env.step(0)
        + d = terminated_ or truncated
    """,
    "step indexed": """
        - print(env.step(0)[0], env.step(0)[3], env.step(0)[-1])
        + print(env.step(0)[0], env.step(0)[4], env.step(0)[-1])
          env.step(0)
          obs, *_ = env.step(0)
    """,
    "reset": """
        - obs = env.reset()
        + obs, _ = env.reset()
          env.reset()
    """,
    "reset in expressions": """
        - x, v = env.reset()
        + x, v = env.reset()[0]
        - a = b = env.reset()
        + a = b = env.reset()[0]
        - print(env.reset().shape, f"{env.reset()}")
        + print(env.reset()[0].shape, f"{env.reset()[0]}")
    """,
    "reset where _ is read": """
        - obs = env.reset()
        + obs = env.reset()[0]
          print(_("ready"))
    """,
    "return_info": """
        - obs, info = env.reset(seed=1, return_info=True)
        + obs, info = env.reset(seed=1)
        - obs = env.reset(return_info=False)
        + obs, _ = env.reset()
    """,
    "seed": """
        - env.seed(args.seed + 1)
          env.action_space.seed(1)
          np.random.seed(1)
        - obs = env.reset()
        + obs, _ = env.reset(seed=args.seed + 1)
          env.reset()
    """,
    "seed before a loop": """
        - env.seed(7)  # fixed
        + # fixed
          for episode in range(1, 9):
        -     env.reset()
        +     env.reset(seed=7 if episode == 1 else None)
    """,
    "seed with no certain reset": """
        - env.seed(7)
        + env.np_random = gym.utils.seeding.np_random(7)[0]
          while more():
              env.reset()
    """,
    "seed that changes before the reset": """
        - env.seed(n)
        + env.np_random = gym.utils.seeding.np_random(n)[0]
          n += 1
          env.reset()
    """,
    "seed with a draw before the reset": """
        - env.seed(7)
        + env.np_random = gym.utils.seeding.np_random(7)[0]
          env.np_random.uniform()
          env.reset()
    """,
    "attributes": """
        - print(env.force, env.env.state)
        + print(env.unwrapped.force, env.unwrapped.state)
          print(env.unwrapped.gravity, env.action_space, env.spec.id)
          env._max_episode_steps = 9
          env.label = "stays on the wrapper"
    """,
    "metadata": """
        - print(env.metadata["render.modes"], env.metadata.get('video.frames_per_second'))
        + print(env.metadata["render_modes"], env.metadata.get('render_fps'))
    """,
    "generator methods": """
          rng = env.np_random
        - rng.randint(6), rng.randint(0, 6, size=2)
        + rng.integers(6, dtype=int), rng.integers(0, 6, size=2)
        - rng.rand(), rng.rand(2, 3), rng.randn(*shape)
        + rng.random(), rng.random((2, 3)), rng.standard_normal((*shape,))
          other.randint(6)
    """,
    "logger": """
        - gym.logger.set_level(40)
        + gym.logger.min_level = 40
    """,
    "things that are no envs": """
          obs, reward, done, info = simulator.step(0)
          optimizer.step()
          state = noise.reset()
          random.seed(0)
          def shadow():
              env = os.environ
              return env.reset()
    """,
    "a name that is given something else later": """
          env.reset()
          env = Simulator()
          state = env.reset()
    """,
}
# Each keeps the old API, for the reason given.
SEAMS = {
    "result = env.step(0)": "not unpacked on the spot",
    "o, r, d = env.step(0)[:3]": "not unpacked on the spot",
    "o, *rest = env.step(0); print(rest)": "not unpacked on the spot",
    "x = env.reset(return_info=wanted)": "computed",
    "used = env.seed(1)": "What seed() returns",
    "agent = Agent(env)": "given to Agent(), which is outside the project",
    "pool = Pool([lambda: env])": "given to Pool()",
    "queue.put(env)": "given to put()",
    "model.env = env": "object from elsewhere",
    "(env if coin else other).reset().sum()": "Something other than",
    "for e in [env, other]: x = e.reset()": "Something other than",
    "getattr(env, name)()": "getattr()",
    "env.step(0); print(info['TimeLimit.truncated'])": "does not set",
    "env.reset(); env.render('rgb_array'); env.render('human')": "not always asked for the same",
    "env.render(mode='rgb_array'); env.reset()": "before it is reset",
    "env.reset(); env.step(0)\nif show: env.render()": "draws at every step",
    "import rl; rl.Buffer(env.observation_space)": "A space is given to Buffer()",
}
LEFT = {
    "obs, r, terminated, truncated, info = env.step(0)": "See --gym",
    "advance = env.step": "not just called",
    "env.reset(level=2)": "hand on only",
    "env.force = 1; print(env.force)": "both set on a wrapper and read",
    "env.spec.timestep_limit": "spec does not give",
    "env.env.env.reset()": "depends on the wrappers",
    "learn(env.unwrapped)": "No adapter helps",
    "learn(env); isinstance(env, gym.Env)": "would see the adapter",
    "env.np_random.get_state()": "cannot be rewritten",
    "env.np_random = rng": "the wrapper's generator",
    "meta = env.metadata; meta['render.modes']": "may be looked up",
    "env.unwrapped._height(0)": "is private",
    "isinstance(other, gym.Wrapper)": "another library made",
    "import rl; rl.Buffer(gym.spaces.Discrete(2))": "only know gym's spaces",
    "gym.make(name, gym=1)": "would not compile",
    "try: import gymnasium as gym\nexcept ImportError: pass": "as the case may be",
    "print(gym.__version__)": "differs or is gone",
    "gym.vector.make('CartPole-v1', 2)": "differs or is gone",
    "gym.logger.info('hello')": "differs or is gone",
    "maker = partial(gym.make, 'CartPole-v1')": "handed on",
    "from gym.spaces import *": "cannot be told",
    "gym.wrappers.FrameStack(env, 4, lz4_compress=True)": "does not take these",
    "gym.spaces.Dict(b=one, a=two)": "sorted the keywords",
    "gym.spaces.Discrete(n / 2)": "refuses a float",
    "gym.spaces.MultiBinary(bits)": "may be 0",
    "gym.spaces.Box(0, 999, (1,), np.uint8)": "cannot hold",
    "print(f'{env.force=}')": "f-string",
    "obs = env.reset()  # noqa: GYM102": "turned off",
}


def unchanged(code):
    return textwrap.indent(code, "  ")


@pytest.mark.parametrize("name", REWRITTEN)
def test_rewritten(name, folder):
    folder.becomes(START + re.sub(r"(?m)^ {8}", "", REWRITTEN[name]).strip("\n").rstrip())


@pytest.mark.parametrize("code", SEAMS)
def test_a_seam_keeps_the_old_api(code, folder):
    folder.becomes(
        SEAM + unchanged(f"obs = env.reset()\n{code}" if "render(mode" not in code else code),
        says=SEAMS[code],
    )


@pytest.mark.parametrize("code", LEFT)
def test_left_alone(code, folder):
    folder.is_left(f'import gym\nenv = gym.make("MountainCar-v0")\n{code}\n', LEFT[code])


def test_the_render_mode_moves_to_make(folder):
    folder.becomes("""
        - import gym
        + import gymnasium as gym
          def film(env):
              env.reset()
        -     return env.render(mode="rgb_array")
        +     return env.render()
        - film(gym.make("Acrobot-v1"))
        + film(gym.make("Acrobot-v1", render_mode="rgb_array"))
    """)


def test_human_mode_draws_by_itself(folder):
    folder.becomes("""
        - import gym
        + import gymnasium as gym
        - env = gym.make("Acrobot-v1")
        + env = gym.make("Acrobot-v1", render_mode="human")
          env.reset()
          for _ in range(9):
        -     env.render()
              env.step(0)
    """)


@pytest.mark.skipif(gymnasium.__version__.startswith("0."), reason="its wrappers have gym's names")
def test_imports_and_moved_names(folder):
    folder.becomes("""
        - import os, gym
        + import os, gymnasium as gym
        - import gym.spaces
        - import gym.wrappers as w
        + import gymnasium.wrappers as w
        - from gym import (spaces,  # all
        + from gymnasium import (spaces,  # all
              error)
        - from gym.wrappers import Monitor, FrameStack, TimeLimit as Limit
        + from compat import Monitor
        + from gymnasium.wrappers import FrameStackObservation as FrameStack, TimeLimit as Limit
        - from gym.wrappers.monitoring import video_recorder
        - from gym.utils import closer
        + import compat
          def build(name):
        -     env = FrameStack(gym.make("Acrobot-v1"), num_stack=4)
        +     env = FrameStack(gym.make("Acrobot-v1"), stack_size=4)
        -     env = w.GrayScaleObservation(env)
        +     env = w.GrayscaleObservation(env)
        -     env = w.TransformObservation(env, f=abs)
        +     env = w.TransformObservation(env, func=abs, observation_space=None)
        -     return video_recorder.VideoRecorder(Monitor(Limit(env, 9), "out"))
        +     return compat.VideoRecorder(Monitor(Limit(env, 9), "out"))
    """)


def test_a_wrapper_that_the_installed_gymnasium_lacks(folder, monkeypatch):
    monkeypatch.setattr(gymnasium.wrappers, "FrameStackObservation", None, raising=False)
    folder.is_left("import gym\ngym.wrappers.FrameStack(gym.make(name), 4)", "Upgrade it")


def test_a_new_import_comes_before_its_first_use(folder):
    folder.becomes("""
          "About this."
        + import compat
        - import gym; env = gym.make(name); gym.Env
        + import gymnasium as gym; env = compat.make(name, gym="0.23.1"); gym.Env
    """)


def test_a_name_that_only_type_checkers_have_is_not_used(folder):
    folder.becomes("""
          from envs import env
        + import gymnasium
          if TYPE_CHECKING:
        -     import gym
        +     import gymnasium as gym
        - env.seed(1)
        + env.np_random = gymnasium.utils.seeding.np_random(1)[0]
          # file: envs.py
        - from gym import make
        + from gymnasium import make
          env = make("Acrobot-v1")
    """)


def test_a_block_is_not_left_empty(folder):
    folder.becomes("""
          if old:
        -     from gym import version
        -     from gym.utils import closer
        +     pass
    """)


def test_an_id_with_the_same_rules_is_renamed(folder):
    cliff = "CliffWalking-v0" if "CliffWalking-v0" in gymnasium.registry else "CliffWalking-v1"
    folder.becomes(
        f"""
        - import gym
        + import gymnasium as gym
        - gym.make('FrozenLake-v0', is_slippery=False), gym.make(id="CliffWalking-v0")
        + gym.make('FrozenLake-v1', is_slippery=False), gym.make(id="{cliff}")
        """,
        gym="0.17",
    )


@pytest.mark.parametrize(
    ("id", "use", "gym", "why"),
    [
        ('"Pendulum-v0"', "close()", "0.19.0", "no env that is known"),
        ("args.id", "close()", "0.23.1", "computed"),
        ('"CartPole-v1"', "close()", "0.17.3", "float64"),
        ('"CartPole-v1"', "observation_space.high", "0.23.1", "are infinite"),
        ('"FrozenLake-v1"', "nS", "0.21.0", "has no `nS`"),
    ],
)
def test_other_ids_keep_their_release(id, use, gym, why, folder):
    folder.becomes(
        f"""
        - import gym
        + import compat
        - env = gym.make({id})
        + env = compat.make({id}, gym="{gym}")
        - obs = env.reset()
        + obs, _ = env.reset()
        - env.{use}
        + env.{"unwrapped." * (use == "nS")}{use}
        """,
        gym=gym,
        says=why,
    )


def test_changed_numbers_are_announced_or_kept(folder):
    old = 'import gym\nenv = gym.make("Acrobot-v1")\nenv.seed(1)\nenv.reset()\n'
    for gym, is_announced in [("0.21", True), ("0.22", False)]:
        folder.write(old)
        assert ("gives other episodes" in folder("fix", "--gym", gym, ".").err) == is_announced
    folder.write(old)
    assert "other episodes" not in folder("fix", "--gym", "0.21", "--keep-numbers", ".").err
    assert 'compat.make("Acrobot-v1", gym="0.21.0")\nenv.reset(seed=1)' in folder.read()


def test_a_done_for_each_agent_keeps_the_old_api(folder):
    folder.becomes("""
        - import gym
        + import compat
        - env = gym.make("teams:Switch-v0")
        + env = compat.downgrade(compat.make("teams:Switch-v0", gym="0.23.1"), gym="0.23.1")
          obs, rewards, dones, info = env.step([0, 0])
          print(all(dones))
    """)


@pytest.mark.parametrize(
    ("gym", "home", "told"), [("0.21", "compat", ', gym="0.21.0"'), ("0.23", "gymnasium.utils", "")]
)
def test_seeding_keeps_the_releases_stream(gym, home, told, folder):
    method = "randint(3)" if told else "integers(3, dtype=int)"
    folder.becomes(
        f"""
        - from gym.utils import seeding
        + from {home} import seeding
        - from gym.utils.seeding import hash_seed
        + from compat.seeding import hash_seed
        - rng, _ = seeding.np_random(hash_seed(1))
        + rng, _ = seeding.np_random(hash_seed(1){told})
        - rng.randint(3)
        + rng.{method}
        """,
        gym=gym,
    )


def test_the_second_name_is_used_beside_a_projects_own_compat(folder):
    folder.becomes("""
        - from gym.wrappers import Monitor
        + from gymcompat import Monitor
        - from gym import make
        + import gymcompat
        - Monitor(make(name), "out")
        + Monitor(gymcompat.make(name, gym="0.23.1"), "out")
          # file: lib/compat.py
          PY2 = False
    """)


def test_ints_stay_ints_where_json_may_see_them(folder):
    folder.becomes(
        START
        + "  import json\n"
        + "- json.dumps([env.action_space.n, env.action_space.sample()])\n"
        + "+ json.dumps([int(env.action_space.n), int(env.action_space.sample())])\n"
        + "  range(env.action_space.n), env.observation_space.shape"
    )


@pytest.mark.parametrize(
    ("line", "is_mask"),
    [
        ("target = r + (1 - done) * value", True),
        ("target = r + gamma * value * (not batch.dones)", True),
        ("target = r if done else r + GAMMA * value", True),
        ("if done: episodes += 1", False),
    ],
)
def test_bootstrap_masks_are_pointed_out(line, is_mask, folder):
    folder.write(f'import gym\no, r, done, i = gym.make("Acrobot-v1").step(0)\n{line}\n')
    assert ("main.py:3:" in folder("fix", "--diff", ".").err) == is_mask


def test_code_for_gym_026_only_changes_its_imports(folder):
    folder.becomes(
        START + "  obs, info = env.reset(seed=1)\n  o, r, t, u, i = env.step(0)\n  env.render()",
        gym="0.26",
    )


def test_removed_names_of_other_libraries(folder):
    folder.becomes("""
          import collections, numpy as np
        - from collections import Mapping, deque
        + from collections.abc import Mapping
        + from collections import deque
        - import pkg_resources
        + import collections.abc
        + import importlib.resources
        + import os
        - np.zeros(3, np.float), np.Inf, np.int.from_bytes, np.bool, collections.Iterable
        + np.zeros(3, float), np.inf, int.from_bytes, np.bool, collections.abc.Iterable
        - pkg_resources.resource_filename("maze", "map.txt")
        + os.path.join(importlib.resources.files("maze"), "map.txt")
          # file: maze/__init__.py
    """)


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("import numpy\ndef f(float): return numpy.float", "GYM501"),
        ("import numpy\nnumpy.trapz(y)", "GYM501"),
        ("import numpy\nnumpy.float  # noqa", "0 files"),
        ("import collections\ncollections.deque, mine.Iterable", "0 files"),
        ("import pkg_resources\npkg_resources.require('x')", "GYM503"),
        ("from distutils.util import strtobool", "GYM504"),
        ("log = log.append(row, ignore_index=True)", "GYM505"),
    ],
)
def test_removed_names_that_are_left(code, why, folder):
    folder.is_left(code, why)
