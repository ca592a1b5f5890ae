"""The stand-in on whichever PettingZoo is installed. tests/old_pettingzoo has the oracle."""

import re

import pytest

PLAY = """
from pettingzoo.classic import tictactoe_v3

env = tictactoe_v3.env()
env.reset()
print(len(env.last()))
"""


@pytest.fixture
def run(command, tmp_path):
    def run(source, *options, **settings):
        (tmp_path / "script.py").write_text(source)
        return command("run", *options, "script.py", **settings)

    return run


def places(done):
    return set(re.findall(r"script.py:(\d+): \w+Warning: (GYM\d+)", done.stderr))


def test_nothing_changes_unless_a_release_is_chosen_or_pinned(run, tmp_path):
    assert run(PLAY).stdout == "5\n"
    (tmp_path / "requirements.txt").write_text("PettingZoo[classic]==1.14.0\n")
    done = run(PLAY)
    assert done.stdout == "4\n"
    assert "PettingZoo 1.14.0, from pettingzoo==1.14.0 in requirements.txt" in done.stderr


def test_an_old_env_and_its_wrappers(run):
    done = run(
        """\
import copy, multiprocessing, pickle
import pettingzoo.utils
from old_games import RunnersInTurns
from pettingzoo import AECEnv
from pettingzoo.utils import agent_selector, to_parallel, wrappers
from pettingzoo.utils.wrappers import BaseParallelWraper

class Game(AECEnv):
    metadata = RunnersInTurns.metadata
    def __init__(self):
        self.possible_agents = ["a", "b"]
        self.action_spaces = self.observation_spaces = dict.fromkeys("ab", gym.spaces.Discrete(2))
    def reset(self):
        self.agents, self.selector = ["a", "b"], agent_selector(["a", "b"])
        self.rewards, self._cumulative_rewards, self.dones = (dict.fromkeys("ab", 0) for _ in "123")
        self.infos, self.agent_selection = {"a": {}, "b": {}}, self.selector.next()
    def observe(self, agent):
        return 0
    def step(self, action):
        if self.dones[self.agent_selection]:
            return self._was_done_step(action)
        self.rewards = dict.fromkeys("ab", action)
        self.dones = dict.fromkeys("ab", self.selector.is_last())
        self.agent_selection = self.selector.next()

class Counting(BaseParallelWraper):
    def step(self, actions):
        self.steps = 1
        return super().step(actions)

def play(env):
    env.reset()
    _, rewards, dones, _ = env.step({"a": 1, "b": 1})
    return dict(rewards), dones, env.agents, env.steps, type(env.unwrapped).__name__

import gym
if __name__ == "__main__":
    env = Counting(to_parallel(wrappers.OrderEnforcingWrapper(Game())))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(play, [env]) == play(copy.deepcopy(env))
    print(*play(env))
    assert isinstance(env, pettingzoo.utils.BaseParallelWrapper)
""",
        "--pettingzoo=1.11",
    )
    assert done.stdout == "{'a': 2, 'b': 2} {'a': True, 'b': True} ['a', 'b'] 1 Game\n"
    assert {("5", "GYM603"), ("6", "GYM603"), ("21", "GYM603")} <= places(done)


def test_old_names_of_games_and_todays_own_code(run):
    done = run(
        """\
from pettingzoo.classic import tictactoe_v1
import pettingzoo.classic.rps_v1
from pettingzoo.classic.tictactoe import tictactoe
from pettingzoo.utils import random_demo, wrappers
import compat

env = tictactoe_v1.env()
env.reset()
print(len(env.last()), env.render(mode="rgb_array").ndim, env.action_spaces["player_1"].n)
game = pettingzoo.classic.rps_v1.parallel_env()
print(type(game.reset()).__name__)
for todays in (tictactoe.env(), wrappers.OrderEnforcingWrapper(compat.upgrade(env))):
    todays.reset()
    print(len(todays.last()))
random_demo(env, render=False)
for name in ("classic.tictactoe_v99", "classic.checkers_v3", "mpe.no_such_v1"):
    try:
        __import__(f"pettingzoo.{name}")
    except ImportError:
        print("refused")
""",
        "--pettingzoo=1.8",
    )
    said = done.stdout.splitlines()
    assert (said[:4], said[-3:]) == (["4 3 9", "dict", "5", "5"], ["refused"] * 3)
    assert {("1", "GYM604"), ("1", "GYM911"), ("9", "GYM601"), ("9", "GYM602")} <= places(done)
    assert (
        "tictactoe_v1` gives today's `pettingzoo.classic.tictactoe_v3`, which has not"
        in done.stderr
    )


def test_install_takes_one_release(python):
    done = python("""
        import pettingzoo, compat
        compat.install(pettingzoo="1.21")
        compat.install()
        import gym
        from pettingzoo.classic import rps_v2
        print(gym.__version__, type(rps_v2.parallel_env().reset()).__name__)
        try:
            compat.install(pettingzoo="1.14")
        except compat.CompatError as error:
            print(error)
    """)
    assert done.stdout.startswith("0.26.2 dict\nThis process stands in for PettingZoo 1.21.0")
