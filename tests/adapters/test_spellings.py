"""Equivalent spellings of an env or a wrapper behave alike, and so does a copy of any adapter."""

import copy
import pickle
import threading

import cloudpickle
import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from legacy import MiddleEnv, NewEnv, OldEnv, OldWrapper
from old_games import RunnersAtOnce
from same import numbers

import compat
from compat.deprecations import muted

# For each method, bodies that mean the same. The first is the plainest.
SPELLINGS = {
    "render(self, mode='human')": [
        "return self.env.render(mode)[:2, 1:].copy()",
        "return self.env.render(mode)[:2, 1:]",
        "return self.env.render(mode=mode)[:2, 1:] * 1",
        "inner = getattr(self.env, 'ren' + 'der'); return inner(mode)[:2][:, 1:]",
    ],
    "reset(self, **kwargs)": [
        "return self.env.reset(**kwargs)",
        "result = self.env.reset(**kwargs); return result",
        "return OldWrapper.reset(self, **kwargs)",
        "return [self.env.reset(**dict(kwargs))][0]",
        "self.action_space.seed; return self.env.reset(**kwargs)",
    ],
    "seed(self, seed=None)": [
        "return self.env.seed(seed)",
        "return OldWrapper.seed(self, seed)",
        "return getattr(self, 'e' + 'nv').seed(seed=locals()['se' + 'ed'])",
    ],
}


def wrapper_with(bodies):
    methods = "".join(f"    def {head}: {body}\n" for head, body in zip(SPELLINGS, bodies))
    exec(
        f"class Mine(OldWrapper):\n{methods}", names := {"OldWrapper": OldWrapper, "__name__": "m"}
    )
    return names["Mine"]


def under_upgrade(env):
    env = compat.upgrade(env, render_mode="rgb_array")
    return env.reset(seed=3), env.step(1), env.render()


def under_downgrade(env):
    env = compat.downgrade(env)
    return env.seed(3), env.reset(), env.step(1), env.render("rgb_array")


def under_evaluate(env):
    result = compat.evaluate(lambda observation: 1, env, 1, frames=True, seed=3)
    return result.returns, result.frames


def in_a_vector(env):
    envs = compat.vector.DummyVecEnv([lambda: env])
    envs.seed(3)
    return envs.reset(), envs.step([1])[:3], envs.render("rgb_array")


@given(
    bodies=st.tuples(*map(st.sampled_from, SPELLINGS.values())),
    base=st.sampled_from([OldEnv, MiddleEnv, NewEnv]),
    play=st.sampled_from([under_upgrade, under_downgrade, under_evaluate, in_a_vector]),
)
@pytest.mark.filterwarnings("ignore")
def test_equivalent_spellings_behave_alike(bodies, base, play):
    plainest = wrapper_with([choices[0] for choices in SPELLINGS.values()])
    found, expected = (play(cls(base())) for cls in (wrapper_with(bodies), plainest))
    assert numbers(found) == numbers(expected)
    assert np.shape(found[-1])[-3] == 2  # The wrapper's crop was not passed over.


def vector_env():
    return gymnasium.vector.SyncVectorEnv([lambda: NewEnv(length=2), lambda: NewEnv(length=5)])


# Each adapter, with a function that gives its next action.
ADAPTERS = {
    "upgraded": (lambda: compat.upgrade(OldWrapper(OldEnv(length=99))), lambda env: 1),
    "downgraded": (lambda: compat.downgrade(NewEnv(length=99)), lambda env: 1),
    "vector": (lambda: compat.downgrade(vector_env()), lambda env: [1, 0]),
    "parallel": (lambda: compat.upgrade(RunnersAtOnce()), lambda env: dict.fromkeys(env.agents, 0)),
}
COPIERS = [copy.deepcopy, lambda env: pickle.loads(cloudpickle.dumps(env))]


@given(
    name=st.sampled_from(sorted(ADAPTERS)),
    moment=st.integers(0, 6),
    copier=st.sampled_from(COPIERS),
)
@pytest.mark.filterwarnings("ignore")
def test_a_copy_made_at_any_moment_goes_on_as_the_original(name, moment, copier):
    make, action_for = ADAPTERS[name]
    calls = [lambda env: env.reset(seed=1), *[lambda env: env.step(action_for(env))[:3]] * 8]
    env = make()
    for call in calls[:moment]:
        call(env)
    twin = copier(env)
    for call in calls[moment:]:
        assert numbers(call(twin)) == numbers(call(env))


def test_a_thread_that_mutes_warnings_mutes_only_its_own(warned):
    inside, done = threading.Event(), threading.Event()

    def record():
        with muted():
            inside.set()
            done.wait()

    thread = threading.Thread(target=record)
    thread.start(), inside.wait()
    try:
        compat.downgrade(NewEnv()).reset()
    finally:
        done.set(), thread.join()
    assert "GYM102" in warned.codes


@pytest.mark.parametrize("gym", ["0.10", "0.21", "0.23", "0.25", "0.26"])
@pytest.mark.parametrize("id", ["MountainCar-v0", "CliffWalking-v0"])
def test_make_takes_a_time_limit_under_every_release(id, gym):
    env = compat.make(id, gym=gym, max_episode_steps=2)
    env.reset(seed=0)
    assert [env.step(0)[3] for _ in range(2)] == [False, True]
    assert env.spec.max_episode_steps == 2
    env = compat.make(id, gym=gym, max_episode_steps=-1)
    env.reset(seed=0)
    assert not any(env.step(0)[3] for _ in range(201))
