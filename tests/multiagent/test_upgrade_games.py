import pickle
import warnings

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.spaces import Discrete, Tuple
from old_games import AGENTS, NamedTeam, RunnersAtOnce, RunnersInTurns, Team
from pettingzoo.utils import wrappers
from same import assert_same

import compat

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from pettingzoo import test as rules


def everyone(env, action=1):
    return dict.fromkeys(env.agents, action)


@pytest.mark.filterwarnings("ignore")
def test_todays_rules_hold():
    rules.api_test(compat.upgrade(RunnersInTurns()))
    rules.parallel_api_test(compat.upgrade(RunnersAtOnce()))
    rules.parallel_api_test(compat.upgrade(Team(), agents=True))


def test_an_aec_env_gives_its_own_game(warned):
    own, env = RunnersInTurns(), compat.upgrade(RunnersInTurns())
    own.seed(4)
    own.reset()
    env.reset(seed=4)
    for agent, same_agent in zip(own.agent_iter(), env.agent_iter()):
        view, reward, done, info = own.last()
        assert_same((same_agent, *env.last()), (agent, view, reward, done, False, info))
        own.step(None if done else 1)
        env.step(None if done else np.int64(1))
    assert_same(env.actions, [1] * 5)
    env.step(None)
    assert isinstance(env, pettingzoo.AECEnv)
    assert sorted(warned.codes) == ["GYM103", "GYM105", "GYM601", "GYM602"]
    assert warned.only("GYM601").lineno == RunnersInTurns.step.__code__.co_firstlineno


def test_finished_agents_leave_at_once_and_a_late_step_never_arrives(warned):
    env = compat.upgrade(RunnersAtOnce())
    assert env.reset(seed=1)[1] == {agent: {} for agent in AGENTS}
    left = []
    while env.agents:
        _, rewards, terminations, truncations, infos = env.step(everyone(env))
        left.append(env.agents)
    assert left == [AGENTS, AGENTS[1:], []]
    assert [rewards, terminations, truncations, infos] == [
        {AGENTS[1]: value} for value in (10, True, False, {})
    ]
    assert env.step({}) == ({}, {}, {}, {}, {})
    assert {"GYM101", "GYM102"} <= set(warned.codes)
    env.reset()
    assert env.agents == AGENTS


def test_a_time_limits_key_is_a_truncation():
    class Limited(RunnersAtOnce):
        def step(self, actions):
            return *super().step(actions)[:3], {AGENTS[0]: {"TimeLimit.truncated": True}}

    env = compat.upgrade(Limited())
    env.reset()
    assert not any(env.step(everyone(env))[3].values())
    terminations, truncations = env.step(everyone(env))[2:4]
    assert (terminations[AGENTS[0]], truncations[AGENTS[0]]) == (False, True)


def test_agents_that_shared_a_space_still_do():
    env = compat.upgrade(RunnersAtOnce())
    assert type(env.action_space(AGENTS[0])) is gymnasium.spaces.Discrete
    assert env.action_space(AGENTS[0]) is env.action_space(AGENTS[1])
    assert env.observation_space(AGENTS[0]) is not env.observation_space(AGENTS[1])


def test_render_modes(warned):
    env = compat.upgrade(RunnersAtOnce(), render_mode="human")
    env.reset()
    env.step(everyone(env))
    assert env.shown == 2
    filmed = compat.upgrade(env, render_mode="rgb_array")
    assert filmed.render()[0, 0, 0] == 2
    assert compat.upgrade(filmed) is filmed
    assert filmed.legacy_env is env.legacy_env
    assert compat.upgrade(RunnersAtOnce()).render() is None
    assert "GYM904" in warned.codes
    with pytest.raises(compat.CompatError, match="no render mode 'svg'"):
        compat.upgrade(RunnersAtOnce(), render_mode="svg")


@pytest.mark.parametrize("copy", [False, True])
def test_copy_serves_a_reused_buffer(copy):
    env = compat.upgrade(RunnersAtOnce(), copy=copy)
    first = env.reset()[0][AGENTS[0]]
    assert (env.step(everyone(env))[0][AGENTS[0]] is first) != copy


def test_a_seed_is_never_dropped_in_silence(warned):
    class Unseeded(RunnersAtOnce):
        def seed(self, seed=None):
            pass

        def start(self):
            self.rng = np.random
            super().start()

    env = compat.upgrade(Unseeded(), seed_globals=True)
    assert_same(env.reset(seed=3), env.reset(seed=3))
    assert "GYM901" not in warned.codes
    compat.upgrade(Unseeded()).reset(seed=3)
    assert "GYM901" in warned.codes


def test_todays_wrappers_can_end_an_old_game():
    class Masked(RunnersInTurns, pettingzoo.AECEnv):
        def observe(self, agent):
            return {"action_mask": [1, 1, 0]}

        def _dones_step_first(self):
            self.agent_selection = self.agents[0]

        def _was_done_step(self, action):
            RunnersInTurns.step(self, action)

    env = wrappers.TerminateIllegalWrapper(compat.upgrade(Masked()), illegal_reward=-7)
    env.reset()
    env.step(2)
    scores = {}
    for agent in env.agent_iter():
        _, scores[agent], terminated, *_ = env.last()
        assert terminated
        env.step(None)
    assert scores == {AGENTS[0]: -7, AGENTS[1]: 0}


def test_a_written_flag_reaches_the_env():
    env = compat.upgrade(RunnersInTurns())
    env.reset()
    env.truncations[AGENTS[1]] = True
    assert env.legacy_env.dones == {AGENTS[0]: False, AGENTS[1]: True}
    env.terminations.update({AGENTS[0]: True})
    assert all(env.legacy_env.dones.values())


def test_a_pickle_goes_on_with_the_game():
    env = compat.upgrade(RunnersAtOnce())
    env.reset(seed=2)
    env.step(everyone(env))
    env.step(everyone(env))
    twin = pickle.loads(pickle.dumps(env))
    assert twin.agents == AGENTS[1:]
    assert_same(twin.step(everyone(twin)), env.step(everyone(env)))


def test_lists_become_dicts_and_no_reward_is_lost(warned):
    env = compat.upgrade(Team(), agents=True)
    assert env.action_space("agent_1").n == 4
    assert env.reset()[0] == {"agent_0": 0, "agent_1": 0}
    env.step({"agent_0": 2, "agent_1": 3})
    assert env.step({"agent_1": 0})[:2] == ({"agent_1": 2}, {"agent_1": 1})
    _, rewards, terminations, _, infos = env.step({"agent_1": 1})
    assert rewards == {"agent_0": 5, "agent_1": 1}
    assert (terminations, infos, env.agents) == ({"agent_1": True}, {"agent_1": {"steps": 3}}, [])
    assert env.actions == [[2, 3], [2, 0], [2, 1]]
    assert "GYM903" not in warned.codes


def test_a_tuple_beside_one_action_space_is_each_agents():
    env = Team()
    env.action_space, env.observation_space = Discrete(2), Tuple([Discrete(3), Discrete(4)])
    assert compat.upgrade(env, agents=2).observation_space("agent_0") == env.observation_space


def test_dicts_with_shared_parts():
    env = compat.upgrade(NamedTeam(), agents=["cat", "dog"])
    env.reset()
    _, rewards, terminations, _, infos = env.step({"cat": 2, "dog": 0})
    assert (rewards, terminations) == ({"cat": 1.5, "dog": 1.5}, {"cat": True, "dog": True})
    assert infos == {"cat": {}, "dog": {"tired": True}}
    assert pickle.loads(pickle.dumps(env)).action_space("dog").n == 3


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: compat.upgrade(NamedTeam(), agents=True), "names or their number"),
        (lambda: compat.upgrade(NamedTeam(), agents=2).reset(), r"observations for \['cat'"),
        (lambda: compat.upgrade(NamedTeam(), agents=["cat", "dog", "ox"]).reset(), "take turns"),
        (lambda: compat.upgrade(Team(), agents=3).reset(), "gave 2 observations"),
        (lambda: compat.upgrade(Team(), agents="ab"), "distinct names"),
        (lambda: compat.upgrade(Team(), agents=0), "distinct names"),
        (lambda: compat.upgrade(Team(), agents=2).step({"agent_0": 1}), "no action for"),
        (lambda: compat.upgrade(RunnersAtOnce(), agents=2), "is a parallel env"),
        (lambda: compat.upgrade(RunnersAtOnce()).step([0, 0]), "Give a dict"),
        (lambda: compat.upgrade(RunnersAtOnce()).reset(seed=-1), "negative seed"),
    ],
)
def test_bad_input(use, message):
    with pytest.raises(compat.CompatError, match=message):
        use()
