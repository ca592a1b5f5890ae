"""Real PettingZoo releases as the oracle. tox installs them with install.py."""

import os
import runpy
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
GYM_OF = runpy.run_path(str(HERE / "install.py"))["GYM_OF"]
RELEASES = Path(os.environ["OLD_RELEASES"])
QUIET = {"NUMBA_DISABLE_JIT": "1", "PYTHONWARNINGS": "ignore"}
GAMES = {"fanorona-aec": "1.14.0", "rlskyjo": "1.14.0", "gobblet-rl": "1.22.3"}


def folders(version):
    return RELEASES / f"pettingzoo-{version}", RELEASES / f"gym-{GYM_OF[version]}"


@pytest.fixture
def both(process, command):
    """Give what a script prints on the real release, and on the stand-in."""

    def run(version, *script):
        path = os.pathsep.join(map(str, folders(version)))
        real = process(sys.executable, *script, PYTHONPATH=path, **QUIET)
        options = "--gym", GYM_OF[version], "--pettingzoo", version
        return real.stdout, command("run", *options, *script, **QUIET).stdout

    return run


def without_log(text):
    return [line for line in text.splitlines() if not line.startswith("[WARNING]")]


@pytest.mark.parametrize("version", GYM_OF)
def test_the_stand_in_prints_what_the_release_did(version, both):
    real, ours = map(without_log, both(version, HERE / "transcript.py", version))
    assert len(real) > 500
    assert ours == real


@pytest.mark.parametrize("version", GYM_OF)
def test_upgraded_games_keep_their_trajectories_and_todays_rules(version, process):
    pettingzoo, gym = folders(version)
    path = os.pathsep.join([str(gym), str(HERE.parent / "support")])
    said = process(sys.executable, HERE / "upgraded_games.py", pettingzoo, PYTHONPATH=path).stdout
    assert said.count("played") == 5
    assert said.count("Passed") == 5


@pytest.mark.parametrize(("name", "version"), GAMES.items())
def test_published_games_play_as_they_did(name, version, both):
    real, ours = both(version, HERE / "third_party.py", name)
    assert real.count(" [] ") == 2
    assert ours == real


@pytest.mark.parametrize(("name", "version"), GAMES.items())
def test_published_games_upgraded(name, version, command):
    # rlskyjo wipes `rewards` in a game's last step, which the next test shows was never allowed.
    cycles = 3 if name == "rlskyjo" else 200
    done = command("run", "--pettingzoo", version, HERE / "third_party.py", name, cycles, **QUIET)
    assert "Passed API test" in done.stdout


def test_rlskyjo_broke_the_rule_on_rewards_in_its_own_day(python):
    done = python(
        """
        import numpy as np
        from rlskyjo.environment.skyjo_env import env
        game, paid = env(), 0
        game.reset()
        for agent in game.agent_iter():
            seen, reward, done, _ = game.last()
            assert not (done and reward != 0 == paid), "not the sum of `rewards`"
            game.step(np.random.choice(np.flatnonzero(seen["action_mask"])))
            paid += np.abs(list(game.rewards.values())).sum()
        """,
        PYTHONPATH=os.pathsep.join(map(str, folders(GAMES["rlskyjo"]))),
        check=False,
        **QUIET,
    )
    assert "not the sum of `rewards`" in done.stderr.splitlines()[-1]


def test_a_gym_env_with_lists_becomes_a_parallel_env(command, tmp_path):
    (tmp_path / "script.py").write_text("""
import gym, numpy as np, compat
from pettingzoo.test import parallel_api_test

own, env = gym.make("ma_gym:Switch2-v0"), compat.upgrade(gym.make("Switch2-v0"), agents=True)
assert list(env.reset(seed=1)[0].values()) == own.reset()
rng, scores, own_scores, dones = np.random.RandomState(0), np.zeros(2), np.zeros(2), [False]
while not all(dones):
    actions = [int(action) for action in rng.randint(5, size=2)]
    _, rewards, dones, _ = own.step(actions)
    own_scores += rewards
    given = env.step({agent: actions[int(agent[-1])] for agent in env.agents})[1]
    scores += [given.get(agent, 0) for agent in env.possible_agents]
assert not env.agents and (scores == own_scores).all() and scores.any()
parallel_api_test(env, num_cycles=200)
""")
    assert "Passed" in command("run", "--gym", "0.19", "script.py").stdout
