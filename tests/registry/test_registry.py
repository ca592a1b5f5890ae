import pickle

import pytest

from compat import CompatError, core, gym_errors
from compat.registry import EnvRegistry
from compat.releases import gym_release


def registry_of(gym):
    return EnvRegistry.of(gym_release(gym))


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("Pendulum-v0", r"gym 0.20.0 had it: .*`--gym 0.20.0`.* \['Pendulum-v1'\]"),
        ("NChain-v0", "gym 0.19.0 had it"),
        ("Copy-v0", "pip install --no-deps gym-algorithmic"),
        ("Roulette-v0", "gym-legacy-toytext"),
        ("Cartpole-v1", r"Did you mean CartPole-v1\?"),
        ("Maze-v0", "Import the package that registers it"),
        ("nowhere:Maze-v0", "the module nowhere, which is not installed"),
    ],
)
def test_an_unknown_id_names_the_remedy(id, words):
    with pytest.raises(CompatError, match=words):
        registry_of("0.21").make(id)


def test_the_old_members():
    registry = registry_of("0.17")
    registry.register("Mine-v0", entry_point=core.Env, timestep_limit=3, kwargs={})
    spec = registry.env_specs["Mine-v0"]
    assert (spec in registry.all(), spec._env_name, spec._entry_point) == (True, "Mine", core.Env)
    assert pickle.loads(pickle.dumps(spec)).make().spec.timestep_limit == 3
    with pytest.raises(gym_errors.Error, match="Cannot re-register"):
        registry.register("Mine-v0", entry_point=core.Env)
    del registry.env_specs["Mine-v0"]
    registry.register("Mine-v0")
    with pytest.raises(CompatError, match="no entry point"):
        registry.make("Mine-v0")


def test_a_package_may_bring_an_id_that_the_release_lacked():
    registry = registry_of("0.17")
    registry.register("Hopper-v4", entry_point=core.Env)
    assert registry.spec("Hopper-v4").entry_point is core.Env


def test_an_id_with_no_version_is_the_latest_from_0_22():
    with pytest.warns(UserWarning, match="has no version"):
        assert registry_of("0.22").make("CartPole").spec.id == "CartPole-v1"


def test_an_id_is_registered_with_versions_or_without():
    registry = EnvRegistry.of(gym_release("0.26"))
    registry.register("Plain", entry_point=object)
    for id in ("Plain-v0", "CartPole"):
        with pytest.raises(gym_errors.RegistrationError, match="Give both a version"):
            registry.register(id, entry_point=object)
    with pytest.raises(gym_errors.DeprecatedEnv):
        registry.spec("Plain-v6")
    with pytest.warns(UserWarning, match="CartPole-v1 is used"):
        assert registry.spec("CartPole") is registry.tree[None]["CartPole"][1]
