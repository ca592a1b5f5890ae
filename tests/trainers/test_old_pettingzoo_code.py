"""Old PettingZoo and SuperSuit code on the packages that succeeded them."""

import os
import re
from pathlib import Path

import pytest
from filming import decode

EXAMPLES = Path(__file__).parents[2] / "examples"
HEADLESS = {"DISPLAY": None, "SDL_VIDEODRIVER": None}


@pytest.fixture
def run(command, tmp_path):
    def run(source, version):
        (tmp_path / "script.py").write_text(source)
        return command("run", "--pettingzoo", version, "script.py")

    return run


@pytest.mark.parametrize("display", [{}, HEADLESS], ids=["window", "headless"])
def test_the_2022_script_records(display, command, tmp_path):
    script = EXAMPLES / "tiger_deer_2022.py"
    command("run", "--gym", "0.23", "--pettingzoo", "1.18", script, **display)
    (video,) = (tmp_path / "videos").glob("*.mp4")
    frames = decode(video)
    assert len(frames) == 13
    assert frames[0].std() > 10
    assert (frames[0] != frames[-1]).any()


def test_magent_survives_a_step_past_the_end(run):
    done = run(
        """
from pettingzoo.magent import tiger_deer_v3

env = tiger_deer_v3.parallel_env(map_size=12, max_cycles=9999)
env.seed(0)
env.reset()
while env.agents:
    dones = env.step(dict.fromkeys(env.agents, 0))[2]
print(all(dones.values()), env.step({}))
""",
        "1.14",
    )
    assert done.stdout == "True ({}, {}, {}, {})\n"
    assert "gives today's `magent2.environments.tiger_deer_v4`" in done.stderr


def test_mpe_and_a_scenario_of_ones_own(run):
    done = run(
        """
from pettingzoo.mpe import simple_spread_v2
from pettingzoo.mpe._mpe_utils.core import World
from pettingzoo.mpe._mpe_utils.simple_env import SimpleEnv, make_env
from pettingzoo.mpe.scenarios.simple import Scenario
from pettingzoo.utils.conversions import parallel_wrapper_fn

class raw_env(SimpleEnv):
    def __init__(self):
        scenario = Scenario()
        super().__init__(scenario, scenario.make_world(), 3)
        self.metadata["name"] = "mine"

for env in (simple_spread_v2.parallel_env(max_cycles=3), parallel_wrapper_fn(make_env(raw_env))()):
    env.seed(1)
    first = env.reset()["agent_0"]
    steps = 0
    while env.agents:
        _, _, dones, _ = env.step(dict.fromkeys(env.agents, 1))
        steps += 1
    env.seed(1)
    print(steps, (env.reset()["agent_0"] == first).all(), env.render(mode="rgb_array").ndim)
""",
        "1.15",
    )
    assert done.stdout == "3 True 3\n" * 2
    assert "`pettingzoo.mpe.simple_spread_v2` gives today's `mpe2.simple_spread_v" in done.stderr


def test_supersuit_takes_and_gives_old_envs(run):
    done = run(
        """
import gym, supersuit as ss
from pettingzoo.atari import pong_v1
from stable_baselines3 import PPO

env = ss.frame_stack_v1(ss.resize_v0(ss.color_reduction_v0(pong_v1.env()), 42, 42), 2)
env.seed(1)
env.reset()
observation, reward, done, info = env.last()
print(observation.shape, isinstance(env.observation_spaces["first_0"], gym.spaces.Box))

single = ss.frame_stack_v1(gym.make("CartPole-v1"), 2)
single.seed(1)
print(single.reset().shape, len(single.step(0)))

envs = ss.resize_v0(ss.color_reduction_v0(pong_v1.parallel_env()), 8, 8)
envs = ss.pettingzoo_env_to_vec_env_v0(ss.flatten_v0(envs))
for_gym = ss.concat_vec_envs_v0(envs, 2, num_cpus=2)
print(for_gym.reset().shape, len(for_gym.step([0] * 4)))
for_gym.close()
for_sb3 = ss.concat_vec_envs_v0(envs, 2, base_class="stable_baselines3")
print(PPO("MlpPolicy", for_sb3, n_steps=16).learn(64).num_timesteps)
""",
        "1.8",
    )
    assert done.stdout.splitlines() == ["(42, 42, 2) True", "(8,) 4", "(4, 64) 4", "64"]
    assert "Today's `resize_v1` scales pictures by another method" in done.stderr


def test_supersuit_treats_an_old_env_as_it_did(run):
    done = run(
        """
import gym, numpy as np, supersuit as ss
from old_games import RunnersAtOnce
from pettingzoo import ParallelEnv
from stable_baselines3 import PPO
from supersuit.vector import MarkovVectorEnv

class Runners(RunnersAtOnce, ParallelEnv):
    pass

def play(env):
    env.reset()
    while env.agents:
        observations, rewards, dones, _ = env.step(dict.fromkeys(env.agents, 0))
        yield int(sum(rewards.values()))

print(list(play(ss.black_death_v2(Runners()))), list(play(ss.frame_skip_v0(Runners(), 2))))
is_gyms = lambda view, space: np.array([isinstance(space, gym.spaces.Box)], np.int64)
print(ss.observation_lambda_v0(Runners(), is_gyms, lambda space: space).reset()["runner_0"])

envs = MarkovVectorEnv(ss.black_death_v3(Runners()), black_death=True)
envs.reset()
print([sorted(envs.step([0, 0])[3][1]) for _ in range(3)])
envs = ss.concat_vec_envs_v1(envs, 1, base_class="stable_baselines3")
firsts = [PPO("MlpPolicy", envs, seed=seed).get_env().reset().tolist() for seed in (1, 2, 1)]
print(firsts[0] == firsts[2] != firsts[1], envs.render(mode="rgb_array").shape)
""",
        "1.14",
    )
    assert done.stdout.splitlines() == [
        "[2, 11, 10] [13, 10]",
        "[1]",
        "[[], [], ['terminal_observation']]",
        "True (8, 8, 3)",
    ]


def test_pettingzoos_own_checks_take_old_envs(run):
    done = run(
        """
from pettingzoo import test
from pettingzoo.classic import connect_four_v3
from pettingzoo.mpe import simple_v2
from pettingzoo.test.api_test import api_test

api_test(connect_four_v3.env(), num_cycles=5)
test.seed_test(connect_four_v3.env, num_cycles=5, test_kept_state=False)
test.render_test(connect_four_v3.env)
test.max_cycles_test(simple_v2)
test.state_test(simple_v2.env(), simple_v2.parallel_env())
test.parallel_api_test(simple_v2.parallel_env(), num_cycles=5)
""",
        "1.18",
    )
    assert done.stdout.count("Passed") == 2


CASES = sorted((Path(__file__).parents[1] / "multiagent" / "cases").glob("*.py"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_case_passes_on_todays_packages_or_names_its_difference(case, command):
    gym, packages = case.read_text().splitlines()[:2]
    release = re.findall(r"pettingzoo(?:: |==)([\d.]+)", packages)[-1]
    path = os.environ["OLD_TRAINER"] if "stable-baselines3" in packages else None
    flags = "--gym", gym.removeprefix("# gym: "), "--pettingzoo", release
    done = command("run", *flags, case, check=False, PYTHONPATH=path)
    assert done.returncode == 0 or "mirrors continuous actions" in done.stderr, done.stderr


def test_a_game_that_is_the_same_does_not_warn(run):
    assert "GYM911" not in run("from pettingzoo.classic import tictactoe_v3", "1.15").stderr


@pytest.mark.parametrize(("ending", "status"), [("1 / 0", 1), ("os.kill(os.getpid(), 9)", -9)])
def test_supersuits_workers_end_with_a_script_that_dies(ending, status, command, tmp_path):
    (tmp_path / "script.py").write_text(f"""
import os, time, supersuit as ss
from pettingzoo.mpe import simple_spread_v2

def stuck(reward):
    time.sleep(60)
    print("stayed", flush=True)
    os._exit(0)

game = ss.pettingzoo_env_to_vec_env_v1(ss.reward_lambda_v0(simple_spread_v2.parallel_env(), stuck))
envs = ss.concat_vec_envs_v1(game, 2, num_cpus=2)
envs.step_async([0] * 6)
print("started", flush=True)
{ending}
""")
    done = command("run", "--pettingzoo", "1.18", "script.py", check=False)
    assert (done.returncode, done.stdout) == (status, "started\n"), done.stderr
