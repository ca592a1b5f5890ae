"""The vector adapters. The reference is each env, played alone. Real gym is in tests/oracle."""

import pickle
from copy import deepcopy
from functools import partial

import gymnasium
import numpy as np
import pytest
from systems import forks_by_default, needs_fork
from vector_envs import DuelOfToday, NewCounter, OldCounter, picture

import compat
from compat.config import using_gym
from compat.vector import DummyVecEnv, SubprocVecEnv
from compat.vector.sync_vector_env import SyncVectorEnv
from compat.vector.vector_env import VectorEnvWrapper

HAS_MODES = hasattr(gymnasium.vector, "AutoresetMode")
IS_029 = issubclass(gymnasium.vector.VectorEnv, gymnasium.Env)
LAST = "final_observation" if IS_029 else "final_obs"
LENGTHS = [2, 3, 2]
needs_modes = pytest.mark.skipif(not HAS_MODES, reason="Gymnasium 1.1 brought autoreset modes")
can_upgrade = pytest.mark.skipif(not (HAS_MODES or IS_029), reason="1.0 has no same-step reset")


class Fresh(gymnasium.ObservationWrapper):
    def observation(self, observation):
        return observation.astype(np.float32)


def fresh(length):
    return Fresh(NewCounter(length))


def modern(kind="SyncVectorEnv", **settings):
    return getattr(gymnasium.vector, kind)([partial(fresh, n) for n in LENGTHS], **settings)


def standin(release):
    with using_gym(release):
        return SyncVectorEnv([partial(compat.downgrade, fresh(n), release) for n in LENGTHS])


def alone(steps=7):
    """Give each step's rows of (observation, reward, truncated, last observation)."""
    envs = [fresh(length) for length in LENGTHS]
    for index, env in enumerate(envs):
        env.reset(seed=5 + index)
    for action in range(steps):
        rows = []
        for env in envs:
            last, reward, _, truncated, _ = env.step(action)
            shown = env.reset()[0] if truncated else last
            rows.append((shown.tolist(), reward, truncated, last.tolist() if truncated else None))
        yield [action] * len(envs), rows


def as_rows(observations, rewards, flags, last_of):
    lasts = [last_of(row).tolist() if flag else None for row, flag in enumerate(flags)]
    return list(zip(observations.tolist(), rewards.tolist(), flags.tolist(), lasts))


def check_upgraded(envs):
    assert isinstance(envs, gymnasium.vector.VectorEnv)
    assert getattr(mode := envs.metadata["autoreset_mode"], "value", mode) == "SameStep"
    assert envs.reset(seed=5)[0] in envs.observation_space
    for actions, expected in alone():
        observations, rewards, terminated, truncated, infos = envs.step(np.array(actions))
        assert not terminated.any()
        assert (
            as_rows(observations, rewards, truncated, infos.get(LAST, {}).__getitem__) == expected
        )
    envs.close()


def check_downgraded(envs):
    envs.seed(5)
    assert envs.reset().tolist() == [[5, 0], [6, 0], [7, 0]]
    for actions, expected in alone():
        observations, rewards, dones, infos = envs.step(actions)
        lasts = [info.get("terminal_observation") for info in infos]
        assert as_rows(observations, rewards, dones, lasts.__getitem__) == expected
        assert [info.get("TimeLimit.truncated", False) for info in infos] == dones.tolist()
    envs.close()


@can_upgrade
@pytest.mark.parametrize("release", ["0.17", "0.21", "0.23", "0.24", "0.25.1", "0.25", "0.26"])
def test_upgrading_the_standins(release):
    check_upgraded(compat.upgrade(standin(release)))


@can_upgrade
@pytest.mark.parametrize("kind", [DummyVecEnv, pytest.param(SubprocVecEnv, marks=forks_by_default)])
def test_upgrading_a_vec_env(kind):
    envs = compat.upgrade(kind([partial(fresh, n) for n in LENGTHS]), render_mode="rgb_array")
    envs.reset()
    assert [frame[0, 0, 0] for frame in envs.render()] == LENGTHS
    envs.set_attr("length", [4, 5, 6])
    assert envs.get_attr("length") == (4, 5, 6)
    envs.set_attr("length", LENGTHS)
    check_upgraded(envs)


@pytest.mark.skipif(HAS_MODES or IS_029, reason="only Gymnasium 1.0 has no same-step reset")
def test_what_gymnasium_cannot_express_is_refused():
    with pytest.raises(compat.CompatError, match=r"Install Gymnasium 1\.1"):
        compat.upgrade(standin("0.21"))
    with pytest.raises(compat.CompatError, match="AsyncVectorEnv cannot reset some envs"):
        compat.downgrade(envs := modern("AsyncVectorEnv"))
    envs.close()


@can_upgrade
def test_a_last_observation_is_not_guessed_past_a_wrapper_that_changes_them():
    class Shifted(VectorEnvWrapper):
        def step_wait(self):
            observations, *rest = self.env.step_wait()
            return observations + 1, *rest

    with using_gym("0.21"):
        envs = compat.upgrade(Shifted(standin("0.21")))
    envs.reset()
    last = [envs.step([0, 0, 0]) for _ in range(2)][-1][4][LAST][0]
    with pytest.raises(compat.CompatError, match="threw this episode's last observation away"):
        np.zeros((3, 2))[0] = last


def test_gymnasiums_own_comes_back_as_it_is():
    envs = modern()
    assert compat.upgrade(envs) is envs


@needs_modes
def test_a_next_step_env_stays_one():
    theirs, ours = modern(), compat.upgrade(modern(), render_mode="rgb_array")
    assert ours.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    assert compat.upgrade(ours) is ours
    np.testing.assert_equal(ours.reset(seed=1), theirs.reset(seed=1))
    for action in range(7):
        np.testing.assert_equal(ours.step([action] * 3), theirs.step([action] * 3))


@needs_modes
def test_gymnasiums_wrappers_count_the_episodes():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(compat.upgrade(standin("0.21")))
    envs.reset()
    for _ in range(2):
        envs.step([1, 1, 1])
    assert (list(envs.return_queue), list(envs.length_queue)) == ([2, 2], [2, 2])


@can_upgrade
def test_gymnasiums_base_wrapper_takes_it():
    wrapper = getattr(gymnasium.vector, "VectorWrapper", None) or gymnasium.vector.VectorEnvWrapper
    envs = wrapper(compat.upgrade(standin("0.24")))
    assert envs.reset(seed=5)[0][:, 0].tolist() == [5, 6, 7]
    assert envs.step([1, 2, 3])[1].tolist() == [1, 2, 3]


def test_downgrading_the_installed_default():
    check_downgraded(compat.downgrade(modern(), "0.23"))


@needs_modes
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@needs_fork
def test_downgrading_workers(mode):
    envs = modern("AsyncVectorEnv", autoreset_mode=mode, context="fork")
    check_downgraded(compat.downgrade(envs, "0.23"))


@pytest.mark.parametrize("release", ["0.21", "0.25", "0.26"])
def test_downgrading_another_release(release):
    check_downgraded(compat.downgrade(standin(release), "0.23"))


@needs_modes
def test_a_wrappers_statistics_survive_the_partial_resets():
    counted = gymnasium.wrappers.vector.RecordEpisodeStatistics(modern())
    envs = compat.downgrade(counted, "0.21")
    envs.reset()
    steps = [envs.step([1, 1, 1]) for _ in range(6)]
    lengths = [info["episode"]["l"] for step in steps for info in step[3] if "episode" in info]
    assert lengths == [2, 2, 3, 2, 2, 2, 3, 2]


@needs_modes
@pytest.mark.parametrize("name", ["NormalizeObservation", "NormalizeReward"])
def test_a_wrapper_that_cannot_reset_in_part_is_refused(name):
    cls = getattr(gymnasium.wrappers.vector, name)
    if "reset" not in vars(cls):
        pytest.skip("it has no reset of its own in this Gymnasium")
    with pytest.raises(compat.CompatError, match=f"{name} cannot reset some envs alone"):
        compat.downgrade(cls(modern()))


@pytest.mark.skipif(IS_029, reason="no next-step envs yet")
def test_an_env_that_would_reset_all_is_refused_unless_it_has_one():
    with pytest.raises(compat.CompatError, match='vectorization_mode="sync"'):
        compat.downgrade(gymnasium.make_vec("CartPole-v1", 2))
    envs = compat.downgrade(gymnasium.make_vec("CartPole-v1", 1))
    envs.reset()
    steps = [envs.step([1]) for _ in range(30)]
    assert any(step[2][0] for step in steps)
    assert all(step[1][0] == 1 for step in steps)  # A step spent on a reset has no reward.


def test_unbatched_spaces_and_lists_of_infos_stay():
    envs = compat.downgrade(DummyVecEnv([partial(fresh, n) for n in LENGTHS]), "0.25")
    assert (envs.action_space.n, envs.observation_space.shape) == (9, (2,))
    check_downgraded(envs)


def test_old_wrappers_and_tiles():
    with using_gym("0.21"):
        envs = VectorEnvWrapper(inner := compat.downgrade(modern()))
    assert envs.reset().shape == (3, 2)
    assert len(envs.step(envs.action_space.sample())) == 4
    expected = compat.vector.tile_images(map(picture, LENGTHS))
    assert np.array_equal(inner.render(mode="rgb_array"), expected)


def test_one_convention_at_a_time():
    envs = compat.downgrade(modern(), "0.21", modern=["step", "seed"])
    assert not hasattr(envs, "seed")
    assert envs.reset(seed=[3, 1, 4])[:, 0].tolist() == [3, 1, 4]
    assert len(envs.step([0, 0, 0])) == 5


@can_upgrade
@pytest.mark.parametrize("clone", [deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_copies(clone):
    check_upgraded(clone(compat.upgrade(standin("0.21"))))
    check_downgraded(clone(compat.downgrade(modern(), "0.23")))


def test_old_callers_are_warned_at_their_own_lines(warned):
    envs = compat.downgrade(modern(), "0.23")
    envs.seed(1)
    envs.reset()
    envs.step([0, 0, 0])
    envs.render(mode="rgb_array")
    assert warned.codes == ["GYM103", "GYM102", "GYM101", "GYM111", "GYM104"]
    assert {record.filename for record in warned.all} == {__file__}


@can_upgrade
def test_an_old_env_is_named_in_its_warnings(warned):
    envs = compat.upgrade(DummyVecEnv([OldCounter]), render_mode="rgb_array")
    envs.reset(seed=1)
    envs.step([0])
    assert warned.codes == ["GYM104", "GYM103", "GYM102", "GYM101", "GYM111"]
    assert all("The env is DummyVecEnv." in str(record.message) for record in warned.all)


@can_upgrade
def test_bad_input():
    with pytest.raises(compat.CompatError, match="3 envs were given 2 seeds"):
        compat.downgrade(modern()).seed([1, 2])
    with pytest.raises(compat.CompatError, match="no render mode 'x-ray'"):
        compat.upgrade(standin("0.21"), render_mode="x-ray")
    envs = compat.upgrade(DummyVecEnv([DuelOfToday]))
    envs.reset()
    with pytest.raises(compat.CompatError, match="a reward for each agent"):
        envs.step({"a": [0], "b": [0]})
