import copy

import gymnasium
import pettingzoo
import pytest
from old_games import AGENTS, RunnersAtOnce, RunnersInTurns
from pettingzoo.classic.rps import rps
from pettingzoo.classic.tictactoe import tictactoe
from same import assert_same

import compat
from compat import spaces


def test_an_old_loop_over_turns(warned):
    env = compat.downgrade(tictactoe.env(), pettingzoo="1.14")
    assert env.seed(1) == [1]
    env.reset()
    scores, moves = {}, iter([0, 3, 1, 4, 2])
    for agent in env.agent_iter():
        _, scores[agent], done, _ = env.last()
        assert env.dones[agent] is done
        env.step(None if done else next(moves))
    assert scores == {"player_1": 1, "player_2": -1}
    assert env.env_done
    assert isinstance(env, pettingzoo.AECEnv)
    assert isinstance(env.action_spaces["player_1"], spaces.Discrete)
    assert set(warned.codes) == {"GYM103", "GYM601", "GYM602", "GYM603"}
    assert {warning.filename for warning in warned.all} == {__file__}


def test_the_mode_is_chosen_at_each_call():
    env = compat.downgrade(tictactoe.env(render_mode="rgb_array"), pettingzoo="1.16")
    env.reset()
    before = env.render(mode="rgb_array")
    env.step(4)
    assert env.render() is None
    assert (env.render("rgb_array") != before).any()
    assert "rgb_array" in env.metadata["render.modes"]


@pytest.mark.parametrize(
    ("version", "values", "is_bare", "stays"),
    [
        ("1.11", 4, True, True),
        ("1.12", 4, True, False),
        ("1.21", 5, True, False),
        ("1.23", 5, False, False),
    ],
)
def test_the_four_eras(version, values, is_bare, stays):
    env = compat.downgrade(rps.parallel_env(max_cycles=2), pettingzoo=version)
    assert isinstance(env.reset(), dict) == is_bare
    score = 0
    while env.agents:
        step = env.step({"player_0": 1, "player_1": 0})
        score += step[1].get("player_0", 0) if env.agents else 0
    assert score == (2 if stays else 1)
    assert env.step({"player_0": 1, "player_1": 0}) == ({},) * values
    is_gyms = isinstance(env.action_space("player_0"), spaces.Discrete)
    assert is_gyms == (version != "1.23")


def test_modern_names_what_has_moved():
    env = compat.downgrade(rps.parallel_env(), modern=["step", "seed", "render"])
    assert isinstance(env.reset(), dict)
    assert len(env.step({"player_0": 1, "player_1": 0})) == 5
    assert not hasattr(env, "seed")
    with pytest.raises(compat.CompatError, match="takes no arguments"):
        env.render("human")
    assert isinstance(env.unwrapped, rps.raw_env)


def play(env):
    env.seed(5)
    seen = [copy.deepcopy(env.reset())]
    while env.agents:
        step = env.step(dict.fromkeys(env.agents, 1))
        seen.append(copy.deepcopy((step[:3], env.agents)))
        if all(step[2].values()):
            return seen
    return seen


def test_there_and_back_changes_nothing():
    round_trip = compat.downgrade(compat.upgrade(RunnersAtOnce()), pettingzoo="1.11")
    assert_same(play(round_trip), play(RunnersAtOnce()))


def test_an_old_envs_seed_is_called_at_once_and_once_only():
    own, env = RunnersAtOnce(), compat.downgrade(RunnersAtOnce())
    for one in (own, env):
        one.seed(5)
    assert env.rng.randint(99) == own.rng.randint(99)
    assert_same(env.reset(), own.reset())


def test_an_old_env_serves_callers_of_another_era():
    env = compat.downgrade(RunnersInTurns(), pettingzoo="1.22")
    env.reset(seed=3)
    assert len(env.last()) == 5
    assert isinstance(env.action_space(AGENTS[0]), gymnasium.spaces.Discrete)


def test_back_and_there_keeps_truncations():
    env = compat.upgrade(compat.downgrade(rps.parallel_env(max_cycles=1), pettingzoo="1.11"))
    env.reset(seed=1)
    terminations, truncations = env.step({"player_0": 1, "player_1": 0})[2:4]
    assert (any(terminations.values()), all(truncations.values()), env.agents) == (False, True, [])


def test_an_old_wrapper_can_end_the_game():
    env = compat.downgrade(tictactoe.env())
    env.reset()
    env.dones["player_1"] = True
    assert env.unwrapped.terminations == {"player_1": True, "player_2": False}


@pytest.mark.parametrize("version", [1.18, "1.3", "1.18.7", "new"])
def test_an_unknown_release(version):
    with pytest.raises(compat.CompatError, match="PettingZoo"):
        compat.downgrade(rps.parallel_env(), pettingzoo=version)
