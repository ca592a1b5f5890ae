"""With no pin, the code chooses: gym 0.21 if that can run it, or else the nearest that can."""

import json
import textwrap
from pathlib import Path

import pytest

from compat.config.choice import choose
from compat.config.env_ids import traits_for_id
from compat.config.evidence import Evidence
from compat.config.project import Project
from compat.registry import EnvRegistry
from compat.releases import every_gym_release, gym_release

MAKE = "import gym\nenv = gym.make('CartPole-v1')\n"
FOUR, FIVE = "o, r, done, info = env.step(0)\n", "o, r, ended, cut, info = env.step(0)\n"
OWN_FIVE = """
class Shared(gym.Wrapper):
    def step(self, action):
        result = self.env.step(action)
        return result[0], self.state(), result[1], result[2], result[3]
env = Shared(env)
"""
HOOK = "class Crop(gym.ObservationWrapper):\n    def _observation(self, o):\n        return o\n"


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GYM_COMPAT_GYM", raising=False)


def choice_for(script, *arguments, **files):
    for name, text in {"main.py": script, **files}.items():
        path = Path(name if "." in name else f"{name.replace('__', '/')}.py")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode())
    return choose(Project(scripts=[Path("main.py")], arguments=arguments))


@pytest.mark.parametrize(
    ("script", "version", "words"),
    [
        ("import gym\n\ngym.make('Taxi-v2')", "0.14.0", "the id Taxi-v2 at main.py:3"),
        ("import gym\r\ngym.make(id='Blackjack-v0')\r\n", "0.19.0", "main.py:2"),
        ("import gym\nNAME = 'Pendulum-v0'\ngym.make(NAME)", "0.20.0", "main.py:2"),
        ("import gym\ngym.make(\n    'Pendulum-v0',\n)", "0.20.0", "main.py:3"),
        ("import gym\ngym.make('BipedalWalker-v2')", "0.15.5", "BipedalWalker-v2"),
        ("import gym\ngym.make('CarRacing-v2')", "0.25.2", "CarRacing-v2"),
        ("import gym\nfrom gym.spaces import prng", "0.10.11", "gym.spaces.prng at main.py:2"),
        (MAKE + HOOK, "0.12.1", "the method _observation at main.py:4"),
        (MAKE + FOUR + "lives = info['ale.lives']", "0.19.0", "info['ale.lives']"),
        (MAKE + FIVE, "0.26.2", "five values from step() at main.py:3"),
        (MAKE + "(\n o,\n r,\n d,\n _,\n _,\n) = env.step(0)", "0.26.2", "five values"),
        (MAKE + "o, r, d, t, i = \\\n    env.step(0)", "0.26.2", "five values"),
        (MAKE + "o, r, d, t, i = (\n    env.step(0)\n)", "0.26.2", "five values"),
        ("import gym\ne = gym.make(name)\na, b[0], c, d, f = e.step(0)", "0.26.2", "five values"),
        (MAKE + "o, _ = env.reset()", "0.26.2", "a pair from reset()"),
        (MAKE + "env.reset(seed=0)\n" + FOUR, "0.22.0", "reset(seed=)"),
        (MAKE + "o, info = env.reset(return_info=True)", "0.22.0", "reset(return_info=)"),
        ("import gym\nenv = gym.make(n, new_step_api=True)\n" + FIVE, "0.25.2", "main.py"),
        ("import gym\ngym.make('Taxi-v3', render_mode='ansi')", "0.25.2", "render_mode="),
        (
            "import gym\ngym.make('Pendulum-v0')\ngym.wrappers.FlattenDictWrapper(e)",
            "0.15.3",
            "-v0",
        ),
    ],
)
def test_code_that_cannot_run_on_the_default(script, version, words):
    choice = choice_for(script)
    assert (choice.gym.version, words in choice.reason) == (version, True), choice.reason


@pytest.mark.parametrize(
    "script",
    [
        MAKE + FOUR + "env.seed(0)\nenv.render('human')",
        MAKE + "# gym.make('Taxi-v2')\n'''\ngym.make('Taxi-v2')\n" + FIVE + "'''",
        MAKE + "if name == 'Taxi-v2' or name in ('Pendulum-v0',):\n    gym.make(name)",
        "import gym\nfor name in ['Pendulum-v0', 'CartPole-v1']:\n    gym.make(name)",
        "import gym\nif a:\n    gym.make('Taxi-v2')\nelse:\n    gym.make('CartPole-v1')",
        "import gym\ngym.register(id='Taxi-v2', entry_point=Mine)\ngym.make('Taxi-v2')",
        MAKE + "try:\n    from gym.spaces import prng\nexcept ImportError:\n    pass",
        MAKE + "if gym.__version__ > '0.26':\n    " + FIVE,
        MAKE + "if new:\n    o, _ = env.reset(seed=0)\n    " + FIVE + "else:\n    " + FOUR,
        MAKE + OWN_FIVE + FIVE,
        MAKE + "env = compat.upgrade(env)\n" + FIVE,
        MAKE + "a, b, c, d, e = agent.step(0)\nposition, speed = env.reset()",
        MAKE + "o, r, *rest, a, b = env.step(0)",
        "import gym\nimport gymnasium\nenv = gymnasium.make('Pendulum-v0')\n" + FIVE,
        "import gym\ngym.make('ALE/Pong-v5', render_mode='human')\ngym.make(n, render_mode=m)",
        MAKE + HOOK + "    def observation(self, o):\n        return self._observation(o)",
        MAKE + "gym.wrappers.FlattenDictWrapper(env)",
        "env = Mine()\n" + FIVE,
    ],
)
def test_code_that_runs_on_the_default_keeps_it(script):
    assert choice_for(script).gym.version == "0.21.0"


def test_only_the_modules_that_the_script_uses_are_evidence():
    unused = "import gym\ndef demo():\n    gym.make('Taxi-v2')\n"
    unused += "if __name__ == '__main__':\n    gym.make('Blackjack-v0')"
    files = {"other": MAKE + FIVE, "lib__unused": unused, "lib__crop": "import gym\n" + HOOK}
    files["lib__envs"] = "from . import unused\nfrom .crop import (\n    Crop,\n)"
    assert choice_for(MAKE + "from lib import unused", **files).gym.version == "0.21.0"
    assert "_observation at lib/crop.py:3" in choice_for(MAKE + "import os, lib.envs").reason


def test_an_id_on_the_command_line_replaces_the_default_id():
    script = "import gym\nparser.add_argument('--env', default='Pendulum-v0')\ngym.make(args.env)"
    assert choice_for(script).gym.version == "0.20.0"
    assert choice_for(script, "--env", "Hopper-v2").gym.version == "0.21.0"
    assert "the command line" in choice_for(script, "--env=Taxi-v2").reason


def test_a_conflict_is_named():
    reason = choice_for("import gym\ngym.make('Taxi-v2')\ngym.make('Pendulum-v1')").reason
    assert "Taxi-v2 at main.py:2" in reason
    assert "Pendulum-v1 at main.py:3" in reason


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"requirements.txt": "gym==0.21.0"}, "0.21.0"),
        ({"requirements.txt": "gym>=0.10"}, "0.14.0"),
        ({"requirements.txt": "gym>=0.10,<0.20"}, "0.14.0"),
        ({"README.md": "pip install gym==0.10.5"}, "0.10.5"),
        ({"README.md": "pip install gym==0.26.2"}, "0.14.0"),
    ],
)
def test_the_code_chooses_within_a_pin_and_overrules_a_readme(files, version):
    assert choice_for("import gym\ngym.make('Taxi-v2')", **files).gym.version == version


def test_code_that_contradicts_a_pin_is_named():
    choice = choice_for(MAKE + FOUR, **{"requirements.txt": "gym==0.26.2"})
    assert choice.gym.version == "0.26.2"
    assert "at main.py:3 needs another release. If it fails, try --gym 0.21.0" in choice.reason


def test_a_notebook_is_evidence():
    cells = [
        ("markdown", "gym.make('Taxi-v2')"),
        ("code", "%pwd\nimport gym;gym.make('NChain-v0')"),
    ]
    content = {"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}
    Path("a.ipynb").write_text(json.dumps(content))
    assert "NChain-v0 at cell 2 of a.ipynb" in choose(Project(scripts=[Path("a.ipynb")])).reason


@pytest.mark.parametrize(
    ("lines", "version"),
    [
        ("o, r, done, info = env.last()", "1.18.1"),
        ("o, r, dones, infos = env.step(actions)", "1.18.1"),
        ("from pettingzoo.mpe import simple_tag_v2\no, r, a, b, i = env.last()", "1.21.0"),
        ("o, r, ended, cut, info = env.last()\no, infos = env.reset(seed=0)", None),
    ],
)
def test_pettingzoo_is_chosen_in_the_same_way(lines, version):
    choice = choice_for(f"import pettingzoo\n{lines}")
    assert getattr(choice.pettingzoo, "version", None) == version


def test_the_traits_of_each_id_agree_with_the_registry():
    releases = [release for release in every_gym_release() if release.goal_envs][::4]
    releases += map(gym_release, ["0.21", "0.22", "0.24", "0.25", "0.26"])
    registries = {release: EnvRegistry.of(release) for release in releases}
    serves = {
        release: {id for id, spec in registry.items() if not spec._difference}
        for release, registry in registries.items()
    }
    for id in set().union(*serves.values()):
        evidence = Evidence("", "", traits_for_id(id), id, True, True)
        assert [r for r in releases if evidence.allows(r)] == [
            r for r in releases if id in serves[r]
        ]
