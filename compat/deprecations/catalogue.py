"""Every warning's code and words. A code is permanent: it is never renumbered or reused.

GYM1xx are env conventions, GYM2xx random streams, GYM3xx recording, GYM4xx gym's imports, GYM5xx
names that other libraries removed, GYM6xx PettingZoo, and GYM9xx results that differ.
"""

from __future__ import annotations

from ..errors import DifferenceWarning, GymDeprecationWarning

BY_CODE: dict[str, Entry] = {}


class Entry:
    """One kind of warning. With no ``removed_in`` it reports a difference, not a legacy use."""

    def __init__(
        self, code: str, what: str, instead: str, removed_in: str | None, before: str, after: str
    ) -> None:
        assert code not in BY_CODE, code
        self.code, self.what, self.instead, self.removed_in = code, what, instead, removed_in
        self.before, self.after = before, after
        BY_CODE[code] = self

    @property
    def category(self) -> type[Warning]:
        """The class of the warning."""
        return GymDeprecationWarning if self.removed_in else DifferenceWarning

    def message(self, detail: str = "") -> str:
        """Give the warning's text, with a sentence about the case at hand."""
        removal = f" (removed in {self.removed_in})" if self.removed_in else ""
        return " ".join(filter(None, [self.code, f"{self.what}{removal}.", detail, self.instead]))


FOUR_VALUE_STEP = Entry(
    "GYM101",
    "step() gives four values",
    "Use `obs, reward, terminated, truncated, info`; `done` is `terminated or truncated`.",
    removed_in="gym 0.26",
    before="obs, reward, done, info = env.step(0)",
    after="obs, reward, terminated, truncated, info = env.step(0)\ndone = terminated or truncated",
)
BARE_RESET = Entry(
    "GYM102",
    "reset() gives the observation alone",
    "Use `obs, info`. Gymnasium's `reset()` always returns both.",
    removed_in="gym 0.26",
    before="obs = env.reset()",
    after="obs, info = env.reset()",
)
SEED_METHOD = Entry(
    "GYM103",
    "The env is seeded through seed()",
    "Pass the seed to the first reset only, as in `reset(seed=n)`.",
    removed_in="gym 0.26",
    before="env.seed(7)\nenv.reset()",
    after="env.reset(seed=7)",
)
RENDER_MODE_PER_CALL = Entry(
    "GYM104",
    "render() takes its mode at each call",
    "Pass `render_mode=` when you create the env, and call `render()` with no arguments.",
    removed_in="gym 0.26",
    before='frame = env.render(mode="rgb_array")',
    after='env = gymnasium.make("CartPole-v1", render_mode="rgb_array")\n'
    "env.reset()\n"
    "frame = env.render()",
)
DOTTED_METADATA = Entry(
    "GYM105",
    "The env's metadata uses the key render.modes or video.frames_per_second",
    "Use the keys `render_modes` and `render_fps`.",
    removed_in="gym 0.23",
    before='fps = env.metadata["video.frames_per_second"]',
    after='fps = env.metadata["render_fps"]',
)
UNDERSCORE_METHODS = Entry(
    "GYM106",
    "The env implements _step and _reset",
    "Remove the underscore from `_step`, `_reset`, `_seed`, `_render` and `_close`.",
    removed_in="gym 0.20",
    before="class Coin:\n"
    "    def _reset(self):\n"
    "        return 0\n\n"
    "    def _step(self, action):\n"
    "        return 0, 1.0, True, {}\n\n\n"
    "env = compat.upgrade(Coin())",
    after="class Coin(gymnasium.Env):\n"
    "    def reset(self, *, seed=None, options=None):\n"
    "        super().reset(seed=seed)\n"
    "        return 0, {}\n\n"
    "    def step(self, action):\n"
    "        return 0, 1.0, True, False, {}\n\n\n"
    "env = Coin()",
)
RETURN_INFO = Entry(
    "GYM107",
    "reset() takes return_info",
    "Remove that argument, because `reset()` now always returns `obs, info`.",
    removed_in="gym 0.26",
    before="obs, info = env.reset(return_info=True)",
    after="obs, info = env.reset()",
)
FORWARDED_ATTRIBUTE = Entry(
    "GYM108",
    "An attribute of the env is accessed through its wrappers",
    "Use `env.unwrapped.name` or `env.get_wrapper_attr(name)`.",
    removed_in="Gymnasium 1.0",
    before="gravity = env.gravity",
    after="gravity = env.unwrapped.gravity",
)
RENDER_LISTS = Entry(
    "GYM109",
    'render() gives a list of frames in the modes "rgb_array" and "ansi"',
    'For a list, use the mode "rgb_array_list" or "ansi_list". The mode "single_rgb_array" is now '
    'called "rgb_array".',
    removed_in="gym 0.26",
    before='env = gymnasium.make("CartPole-v1", render_mode="rgb_array")\n'
    'env = compat.downgrade(env, "0.25")\n'
    "env.reset()\n"
    "frames = env.render()",
    after='env = gymnasium.make("CartPole-v1", render_mode="rgb_array_list")\n'
    "env.reset()\n"
    "frames = env.render()",
)
GOAL_ENV = Entry(
    "GYM110",
    "gym.GoalEnv is used",
    "Subclass `gymnasium.Env` and keep your `compute_reward`, or use gymnasium-robotics' GoalEnv.",
    removed_in="gym 0.22",
    before="import gym\n\n\nclass Reach(gym.GoalEnv): ...",
    after="class Reach(gymnasium.Env): ...",
)
VECTOR_CONVENTIONS = Entry(
    "GYM111",
    "A vector env returns its infos or an episode's last observation in an old layout",
    "Gymnasium returns the infos as one dict of arrays. If the env resets in the step that ends "
    'an episode, the last observation is in `infos["final_obs"]`.',
    removed_in="Gymnasium 1.0",
    before='envs = gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make("CartPole-v1")])\n'
    'envs = compat.downgrade(envs, "0.23")\n'
    "envs.reset()\n"
    "first_info = envs.step([0])[3][0]",
    after='envs = gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make("CartPole-v1")])\n'
    "envs.reset()\n"
    "infos = envs.step([0])[4]",
)

GENERATOR_METHOD = Entry(
    "GYM201",
    "np_random is used as a RandomState",
    "`np_random` is now a plain `numpy.random.Generator`.",
    removed_in="gym 0.26",
    before="roll = env.np_random.randint(6)",
    after="roll = env.np_random.integers(6)",
)
SEEDING_HELPER = Entry(
    "GYM202",
    "One of gym's seeding helpers is used",
    "Import the helper from `compat.seeding`, which gives the same results.",
    removed_in="gym 0.26",
    before="from gym.utils import seeding\n\nseed = seeding.hash_seed(7)",
    after="from compat import seeding\n\nseed = seeding.hash_seed(7)",
)

OUTPUT_FRAME_RATE = Entry(
    "GYM301",
    "The env's metadata sets video.output_frames_per_second, which repeats or drops frames",
    "Set only `render_fps`, or pass `fps=` to the recorder.",
    removed_in="gym 0.26",
    before='env.metadata["video.output_frames_per_second"] = 25\n'
    'compat.record(env, "videos").close()',
    after='compat.record(env, "videos", fps=25).close()',
)
GYM_RECORDER = Entry(
    "GYM302",
    "gym's Monitor or VideoRecorder is used",
    "Import the same name from `compat`, or use `compat.record`.",
    removed_in="gym 0.23 and Gymnasium 1.0",
    before='from gym.wrappers import Monitor\n\nenv = Monitor(env, "results", force=True)',
    after='from compat import Monitor\n\nenv = Monitor(env, "results", force=True)',
)

IMPORT_GYM = Entry(
    "GYM401",
    "gym is imported",
    "When you have fixed the other warnings, import `gymnasium` instead. To keep the results of a "
    "built-in env, create it with `compat.make`.",
    removed_in="Gymnasium",
    before='import gym\n\nenv = gym.make("CartPole-v1")',
    after='import gymnasium\n\nenv = gymnasium.make("CartPole-v1")',
)
VIEWER = Entry(
    "GYM402",
    "gym's Viewer is imported",
    "Render into an array, for example with pygame, and return the array from `render()`.",
    removed_in="gym 0.22",
    before="from gym.envs.classic_control import rendering\n\n"
    "frame = rendering.Viewer(60, 40).render(return_rgb_array=True)",
    after="import pygame\n\n"
    "frame = pygame.surfarray.array3d(pygame.Surface((60, 40))).swapaxes(0, 1)",
)

NUMPY_ALIAS = Entry(
    "GYM501",
    "A name that NumPy has removed is used",
    "",
    removed_in="NumPy 1.24 or 2",
    before="state = np.zeros(4, dtype=np.float)",
    after="state = np.zeros(4, dtype=float)",
)
COLLECTIONS_ABC = Entry(
    "GYM502",
    "An abstract base class is imported from collections",
    "Import it from `collections.abc`.",
    removed_in="Python 3.10",
    before="from collections import Iterable",
    after="from collections.abc import Iterable",
)
PKG_RESOURCES = Entry(
    "GYM503",
    "pkg_resources is used",
    "Use `importlib.resources` or `importlib.metadata`.",
    removed_in="setuptools 82",
    before='import pkg_resources\n\npath = pkg_resources.resource_filename("json", "tool.py")',
    after='from importlib.resources import files\n\npath = files("json") / "tool.py"',
)
DISTUTILS = Entry(
    "GYM504",
    "distutils is used",
    "Use `packaging.version.Version` to compare versions and `shutil.which` to find programs. "
    "Replace `strtobool` with a function of your own.",
    removed_in="Python 3.12",
    before="from distutils.version import LooseVersion",
    after="from packaging.version import Version",
)
PANDAS_APPEND = Entry(
    "GYM505",
    "DataFrame.append or Series.append is used",
    "Use `pandas.concat`.",
    removed_in="pandas 2.0",
    before='import pandas\n\nlog = pandas.DataFrame().append({"score": 1}, ignore_index=True)',
    after="import pandas\n\n"
    'row = pandas.DataFrame([{"score": 1}])\n'
    "log = pandas.concat([pandas.DataFrame(), row], ignore_index=True)",
)
OLD_ARITHMETIC = Entry(
    "GYM506",
    "A result here relies on a rule of NumPy 1",
    "",
    removed_in="NumPy 2",
    before="ram = np.array([200, 16], np.uint8)\nscore = ram[0] * 100",
    after="ram = np.array([200, 16], np.uint8)\nscore = np.int64(ram[0]) * 100",
)
PYTHON_REMOVAL = Entry(
    "GYM507",
    "A removed part of Python's standard library is used",
    "",
    removed_in="Python 3.8 to 3.13",
    before="import time\n\nstart = time.clock()",
    after="import time\n\nstart = time.process_time()",
)

DONES = Entry(
    "GYM601",
    "An AEC env has `dones`, and last() gives four values",
    "Use `terminations` and `truncations`. `last()` now returns both flags.",
    removed_in="PettingZoo 1.21",
    before="obs, reward, done, info = game.last()",
    after="obs, reward, terminated, truncated, info = game.last()",
)
SPACE_DICTS = Entry(
    "GYM602",
    "The agents' spaces are read from observation_spaces or action_spaces",
    "Call `observation_space(agent)` and `action_space(agent)`.",
    removed_in="PettingZoo 1.24",
    before="space = game.action_spaces[game.agent_selection]",
    after="space = game.action_space(game.agent_selection)",
)
PETTINGZOO_NAME = Entry(
    "GYM603",
    "A name that PettingZoo or SuperSuit has changed is used",
    "",
    removed_in="PettingZoo 1.15 to 1.25",
    before="from pettingzoo.utils import to_parallel",
    after="from pettingzoo.utils import aec_to_parallel",
)
PETTINGZOO_ENV_MOVED = Entry(
    "GYM604",
    "A PettingZoo env is imported under a retired name",
    "",
    removed_in="PettingZoo 1.9 to 1.26",
    before="from pettingzoo.classic import tictactoe_v1",
    after="from pettingzoo.classic import tictactoe_v3",
)

SEED_NOT_TAKEN = Entry(
    "GYM901",
    "The seed does not control this env, so its episodes may not repeat",
    "If the env samples from `random` or `np.random`, use `upgrade(env, seed_globals=True)`. "
    "Otherwise, make its `reset(seed=)` seed its random generator.",
    removed_in=None,
    before="compat.upgrade(DrawsFromNumpy()).reset(seed=7)",
    after="compat.upgrade(DrawsFromNumpy(), seed_globals=True).reset(seed=7)",
)
OPTIONS_NOT_TAKEN = Entry(
    "GYM902",
    "The env's reset() takes no options, so they were ignored",
    "Add an `options` argument to its `reset`, or set the env's attributes before the reset.",
    removed_in=None,
    before='compat.upgrade(OldEnv()).reset(options={"level": 2})',
    after="env = compat.upgrade(OldEnv())\nenv.level = 2\nenv.reset()",
)
DONE_PER_AGENT = Entry(
    "GYM903",
    "The env returns a `done` for each agent, so the episode ends when all agents are done",
    'Each agent\'s own flag is in `info["done_per_agent"]`.',
    removed_in=None,
    before="dones = compat.upgrade(TwoAgents()).step([0, 0])[2]",
    after="class Team(TwoAgents):\n"
    "    def step(self, actions):\n"
    "        obs, rewards, dones, info = super().step(actions)\n"
    "        return obs, sum(rewards), all(dones), info\n\n\n"
    "terminated = compat.upgrade(Team()).step([0, 0])[2]",
)
NO_RENDER_MODE = Entry(
    "GYM904",
    "render() returned nothing, because no render mode was chosen",
    'Choose a mode, as in `upgrade(env, render_mode="rgb_array")`.',
    removed_in=None,
    before="frame = compat.upgrade(OldEnv()).render()",
    after='frame = compat.upgrade(OldEnv(), render_mode="rgb_array").render()',
)
NO_DISPLAY = Entry(
    "GYM905",
    'There is no display, so "human" frames are not shown',
    'Use the render mode "rgb_array", or start a virtual display with `xvfb-run`.',
    removed_in=None,
    before='env.render(mode="human")',
    after='frame = env.render(mode="rgb_array")',
)
FRAME_SKIPPED = Entry(
    "GYM906",
    "A frame was left out of the recording",
    "A frame must be an array of numbers with the shape (height, width) or (height, width, "
    "channels), with 1 to 4 channels.",
    removed_in=None,
    before='with compat.VideoWriter("run.mp4") as video:\n    video.write(np.zeros((3, 64, 64)))',
    after='with compat.VideoWriter("run.mp4") as video:\n    video.write(np.zeros((64, 64, 3)))',
)
FRAME_RESIZED = Entry(
    "GYM907",
    "A frame differs in size from the video's first frame, so it was scaled to fit",
    "Render every frame at one size, or start a new video when the size changes.",
    removed_in=None,
    before='with compat.VideoWriter("run.mp4") as video:\n'
    "    video.write(np.zeros((64, 64)))\n"
    "    video.write(np.zeros((32, 96)))",
    after="for number, size in enumerate([(64, 64), (32, 96)]):\n"
    '    with compat.VideoWriter(f"run-{number}.mp4") as video:\n'
    "        video.write(np.zeros(size))",
)
NO_VIDEO = Entry(
    "GYM908",
    "No video will be recorded",
    "If you want only statistics, pass `video_callable=False` to Monitor, or "
    "`episode_trigger=False` to `compat.record`.",
    removed_in=None,
    before='compat.Monitor(DrawsFromNumpy(), "results", force=True).close()',
    after='compat.Monitor(DrawsFromNumpy(), "results", video_callable=False).close()',
)
SIMULATION_DIFFERS = Entry(
    "GYM909",
    "The simulation can differ from the one that this code was written for",
    "Keep that in mind when you compare new results with old ones.",
    removed_in=None,
    before='env = compat.make("Humanoid-v2")',
    after='env = gymnasium.make("Humanoid-v5")',
)
PLUGIN_FAILED = Entry(
    "GYM910",
    "A package could not register its envs",
    "Fix or uninstall that package. Other envs are not affected.",
    removed_in=None,
    before="import gym  # with a package whose gym.envs entry point raises",
    after="import gym  # with that package fixed or uninstalled",
)
NEWER_GAME = Entry(
    "GYM911",
    "A newer version of this env or wrapper is used, so its rules and results can differ",
    "For the old results, pin the old PettingZoo in the project's requirements, and run "
    "`gym-compat deps`.",
    removed_in=None,
    before="from pettingzoo.classic import tictactoe_v1",
    after="from pettingzoo.classic.tictactoe import tictactoe",
)
NOT_REWRITTEN = Entry(
    "GYM912",
    "This file runs with NumPy 2's arithmetic, so its results can differ from NumPy 1's",
    "If that is what you want, list its package in `modern-packages` under [tool.gym-compat], or "
    "pass `--without GYM506` to `gym-compat run`.",
    removed_in=None,
    before="def main():\n    compat.install()\n    print(np.float32(0.7) * 0.1)\n\n\nmain()",
    after="compat.install()\nprint(np.float32(0.7) * 0.1)",
)
LIST_AS_INDEX = Entry(
    "GYM913",
    "An array's index is a list of sequences, which is read here as one array of indices",
    "Up to NumPy 1.22, such a list held one index for each axis. Write `a[tuple(index)]` for the "
    "old meaning, or `a[np.array(index)]` for today's.",
    removed_in=None,
    before="cells = np.eye(3)[[(0, 1), (1, 2)]]",
    after="cells = np.eye(3)[(0, 1), (1, 2)]",
)
