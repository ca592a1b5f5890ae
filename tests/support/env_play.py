"""Play a built-in env, ours or real gym's, in whichever convention it follows."""

import importlib
import inspect
from dataclasses import dataclass, field

import numpy as np

CLASSES = {
    "CartPole": "classic_control.cartpole:CartPoleEnv",
    "MountainCar": "classic_control.mountain_car:MountainCarEnv",
    "ContinuousCar": "classic_control.continuous_mountain_car:Continuous_MountainCarEnv",
    "Pendulum": "classic_control.pendulum:PendulumEnv",
    "Acrobot": "classic_control.acrobot:AcrobotEnv",
    "FrozenLake": "toy_text.frozen_lake:FrozenLakeEnv",
    "Taxi": "toy_text.taxi:TaxiEnv",
    "CliffWalking": "toy_text.cliffwalking:CliffWalkingEnv",
    "Blackjack": "toy_text.blackjack:BlackjackEnv",
    "NChain": "toy_text.nchain:NChainEnv",
}
FORMS = {
    "int": int,
    "int64": np.int64,
    "float32": lambda a: np.array([a], np.float32),
    "float64": lambda a: np.array([a]),
    "list": lambda a: [a],
    "list of float32": lambda a: [np.float32(a)],
    "whole": lambda a: np.array([round(a)]),
    "batched": lambda a: np.array([[a]], np.float32),
}
f32 = np.float32


def env_class(package, name):
    """Give the class in "gym" or "compat", or None if the real release had no such env."""
    module, _, attribute = CLASSES[name].partition(":")
    try:
        return getattr(importlib.import_module(f"{package}.envs.{module}"), attribute)
    except ModuleNotFoundError:
        assert (package, name) == ("gym", "NChain")
        return None


@dataclass
class Case:
    name: str
    form: str = "int"
    arguments: dict = field(default_factory=dict)
    changes: dict = field(default_factory=dict)
    narrow_state: bool = False  # Restore a state from float32, as planners do from observations.
    steer: bool = False  # Mostly push the way that the car is going, so as to reach the flag.

    def make(self, package):
        kind = env_class(package, self.name)
        # The real releases differ in which arguments they take.
        taken = inspect.signature(kind.__init__).parameters
        env = kind(**{key: value for key, value in self.arguments.items() if key in taken})
        for name, value in self.changes.items():
            setattr(env, name, value)
        return env


# As the ids make them. The full run plays each of these for 100 seeds.
PLAIN = {
    "CartPole": Case("CartPole"),
    "MountainCar": Case("MountainCar", steer=True),
    "ContinuousCar": Case("ContinuousCar", "float32", steer=True),
    "Pendulum": Case("Pendulum", "float32"),
    "Acrobot": Case("Acrobot"),
    "FrozenLake": Case("FrozenLake"),
    "FrozenLake8x8": Case("FrozenLake", arguments={"map_name": "8x8"}),
    "Taxi": Case("Taxi"),
    "CliffWalking": Case("CliffWalking"),
    "Blackjack": Case("Blackjack", arguments={"sab": True}),
    "NChain": Case("NChain"),
}
VARIED = {
    **{
        f"{name} {form}": Case(name, form, steer=name == "ContinuousCar")
        for name in ("ContinuousCar", "Pendulum")
        for form in ("float64", "list", "list of float32", "whole")
    },
    "Pendulum batched": Case("Pendulum", "batched"),
    **{f"{name} int64": Case(name, "int64") for name in ("CartPole", "Acrobot", "Taxi", "NChain")},
    **{
        f"{name} narrow": Case(name, PLAIN[name].form, narrow_state=True)
        for name in ("CartPole", "MountainCar", "ContinuousCar", "Pendulum", "Acrobot")
    },
    "CartPole changed": Case(
        "CartPole",
        changes={
            "gravity": f32(3.7),
            "length": f32(0.7),
            "masspole": 0.3,
            "force_mag": f32(7.1),
            "kinematics_integrator": "semi-implicit",
            "x_threshold": 0.1,
        },
    ),
    "MountainCar changed": Case(
        "MountainCar",
        arguments={"goal_velocity": 0.045},
        changes={"force": f32(0.002), "gravity": 0.003, "max_speed": 0.05},
        steer=True,
    ),
    "ContinuousCar changed": Case(
        "ContinuousCar",
        "float32",
        arguments={"goal_velocity": 0.03},
        changes={"power": 0.003, "max_action": 0.7},
        steer=True,
    ),
    "Pendulum changed": Case(
        "Pendulum",
        "float32",
        arguments={"g": f32(9.81)},
        changes={"m": 0.7, "l": f32(1.3), "max_torque": 1.7, "max_speed": 3, "dt": 0.03},
    ),
    "Acrobot changed": Case(
        "Acrobot",
        changes={
            "book_or_nips": "nips",
            "torque_noise_max": 0.3,
            "LINK_MASS_2": 0.7,
            "LINK_LENGTH_1": f32(1.3),
            "LINK_COM_POS_2": 0.45,
            "MAX_VEL_1": 1.1,
            "AVAIL_TORQUE": [-3, 0, 3.3],
        },
    ),
    "Acrobot heavier": Case(
        "Acrobot",
        changes={"LINK_MASS_1": 1.1, "LINK_MASS_2": 1.3, "LINK_LENGTH_1": 0.9, "LINK_MOI": 0.3},
    ),
    "FrozenLake own map": Case(
        "FrozenLake", arguments={"desc": ["SFHFS", "FSFFG"], "is_slippery": False}
    ),
    "Blackjack natural": Case("Blackjack", arguments={"natural": True}),
    "NChain changed": Case("NChain", arguments={"n": 3, "slip": 0.4, "small": 0.5, "large": 7}),
}
CASES = {**PLAIN, **VARIED}


def start(env, seed=None):
    """Reset with a seed, asking for an info wherever one can be had."""
    parameters = inspect.signature(env.reset).parameters
    if "seed" in parameters:
        return env.reset(seed=seed, **{"return_info": True} if "return_info" in parameters else {})
    if seed is not None:
        env.seed(seed)
    return env.reset()


def play(env, case, seed, steps, limit=200):
    """Yield each result with the state after it, and at last the generator's next number."""
    chooser, form = np.random.RandomState(seed), FORMS[case.form]
    choices = getattr(env.action_space, "n", None)
    draws = chooser.randint(choices, size=steps) if choices else chooser.uniform(-2.5, 2.5, steps)
    result, age = start(env, seed), 0
    for index, draw in enumerate(draws.tolist()):
        yield result, state_of(env)
        if case.narrow_state and index % 7 == 0:
            env.state = np.array(env.state, np.float32)
        if case.steer and index % 5:
            way = 1 if env.state[1] > 0 else -1
            draw = way + 1 if choices else way * abs(draw)
        result, age = env.step(form(draw)), age + 1
        if result[2] or age == limit:
            yield result, state_of(env)
            result, age = start(env), 0
    yield result, env.np_random.uniform()


def state_of(env):
    names = "state", "s", "lastaction", "last_u", "dealer", "dealer_top_card_value_str"
    return [getattr(env, name, None) for name in names]
