"""What the adapters add to a step, beside Shimmy, and what importing compat adds to Gymnasium.

Run it with `tox -e bench -- adapters`. Shimmy needs gym to be installed.
"""

import statistics
import subprocess
import sys
import time
import warnings

import gym
import gymnasium
import numpy as np
from report import heading, table
from shimmy import GymV21CompatibilityV0

import compat

OBSERVATION = np.zeros(4, np.float32)
STEPS, ROUNDS = 20_000, 150


class Old:
    metadata = {"render.modes": ["rgb_array"]}
    observation_space = gym.spaces.Box(-1, 1, (4,))
    action_space = gym.spaces.Discrete(2)
    renders = 0

    def reset(self):
        return OBSERVATION

    def step(self, action):
        return OBSERVATION, 1.0, False, {}

    def render(self, mode="human"):
        self.renders += 1


class New(gymnasium.Env):
    metadata = {"render_modes": ["rgb_array"]}
    render_mode = "rgb_array"
    observation_space = gymnasium.spaces.Box(-1, 1, (4,))
    action_space = gymnasium.spaces.Discrete(2)
    renders = 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return OBSERVATION, {}

    def step(self, action):
        return OBSERVATION, 1.0, False, False, {}

    def render(self):
        self.renders += 1


def stepper(env, action):
    """Give each env a loop of its own, so that Python specialises it as it would a user's."""
    source = "def loop():\n for _ in range(STEPS): env.step(action)"
    exec(source, namespace := {"env": env, "action": action, "STEPS": STEPS})
    env.reset()
    return namespace["loop"]


def step_costs(action):
    old, new = Old(), New()
    loops = {
        "old": stepper(Old(), action),
        "new": stepper(New(), action),
        "Shimmy": stepper(GymV21CompatibilityV0(env=Old()), action),
        "upgrade": stepper(compat.upgrade(old, render_mode="rgb_array"), action),
        "downgrade": stepper(compat.downgrade(new), action),
    }
    best = dict.fromkeys(loops, float("inf"))
    for _ in range(ROUNDS):  # Interleaved, so that a busy spell falls on all alike.
        for name, loop in loops.items():
            start = time.perf_counter_ns()
            loop()
            best[name] = min(best[name], (time.perf_counter_ns() - start) / STEPS)
    shimmy = best["Shimmy"] - best["old"]
    for name, bare, env in (("upgrade", "old", old), ("downgrade", "new", new)):
        added = best[name] - best[bare]
        figures = f"{added:.0f}", f"{shimmy:.0f}", f"{added / shimmy:.2f}", env.renders
        yield f"`{name}`, {type(action).__name__} action", *figures


def import_costs():
    script = (
        "from time import process_time as now; a = now(); import gymnasium; b = now();"
        "import compat; c = now(); compat.upgrade; print((c - b) / (b - a), (now() - b) / (b - a))"
    )
    runs = [subprocess.check_output([sys.executable, "-c", script]).split() for _ in range(15)]
    for name, shares in zip(["`import compat`", "and the first use of `upgrade`"], zip(*runs)):
        yield name, f"{statistics.median(map(float, shares)):.1%}"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    heading("gymnasium", "numpy", "shimmy")
    table(
        ["Added to a step", "Ours, ns", "Shimmy, ns", "Ratio", "Renders in `step`"],
        [*step_costs(0), *step_costs(np.int64(0))],
    )
    table(["Import", "Added to `import gymnasium`"], import_costs())
