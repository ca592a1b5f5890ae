"""Built-in envs beside real gym's, both through make, and the cost of registering.

Run it with `tox -e bench-0.21.0 -- envs`.
"""

import time
import warnings

import gym
from report import heading, table

from compat.registry import EnvRegistry
from compat.releases import gym_release

STEPS, ROUNDS = 2000, 40
RELEASE = gym_release(gym.__version__)


def seconds_a_step(env, actions):
    env.seed(0), env.reset()
    start = time.process_time()
    for action in actions:
        if env.step(action)[2]:
            env.reset()
    return (time.process_time() - start) / len(actions)


def step_costs():
    registry = EnvRegistry.of(RELEASE)
    for id, spec in registry.items():
        if not spec.entry_point.startswith(
            ("gym.envs.classic_control", "gym.envs.toy_text", "gym.envs.unit")
        ):
            continue
        envs = registry.make(id), gym.make(id)
        envs[1].action_space.seed(0)
        actions = [envs[1].action_space.sample() for _ in range(STEPS)]
        rounds = [[seconds_a_step(env, actions) for env in envs] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds))
        yield id, f"{ours * 1e6:.1f}", f"{theirs * 1e6:.1f}", f"{theirs / ours:.1f}"


def registration_costs():
    for count in (1000, 10_000, 100_000):
        registry, start = EnvRegistry.of(RELEASE), time.process_time()
        for number in range(count):
            registry.register(f"Maze{number}-v0", entry_point="maze:Maze", kwargs={"size": number})
        yield f"{count:,}", f"{(time.process_time() - start) / count * 1e6:.1f}"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    heading("gym", "numpy")
    table(["A step, resets included", "Ours, µs", "gym, µs", "Times as fast"], step_costs())
    table(["Registrations", "µs each"], registration_costs())
