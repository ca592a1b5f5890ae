"""Rewritten code beside the same code as written. Run it with `tox -e bench-arithmetic`.

Its argument is a folder that holds gym 0.19.0's sources.
"""

import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from report import heading, table

STEPS, ROUNDS = 2000, 40
ENVS = {
    "cartpole": "CartPoleEnv",
    "pendulum": "PendulumEnv",
    "acrobot": "AcrobotEnv",
    "mountain_car": "MountainCarEnv",
    "continuous_mountain_car": "Continuous_MountainCarEnv",
}
TRAINING = """
import time
import gym, numpy as np, torch

def train():
    torch.manual_seed(0)
    layers = torch.nn.Linear(4, 64), torch.nn.Tanh(), torch.nn.Linear(64, 3)
    model, env = torch.nn.Sequential(*layers), gym.make("CartPole-v1")
    optimizer = torch.optim.Adam(model.parameters(), 1e-3)
    env.seed(0)
    for episode in range(4):
        observation, done, steps = env.reset(), False, []
        while not done:
            output = model(torch.from_numpy(observation.astype(np.float32)))
            policy = torch.distributions.Categorical(logits=output[:2])
            action = policy.sample()
            observation, reward, done, _ = env.step(action.item())
            steps.append((policy.log_prob(action), output[2], policy.entropy(), reward))
        loss = total = 0
        for chance, value, entropy, reward in reversed(steps):
            total = reward + 0.99 * total
            advantage = total - value
            loss += 0.5 * advantage**2 - chance * advantage.detach() - 0.01 * entropy
        optimizer.zero_grad()
        (loss / len(steps)).backward()
        optimizer.step()
"""
IMPORTING = """
import gym, gym.utils.seeding, gym.spaces, importlib, numpy, sys, time
names = [f"old{number}.{module}" for number in range(int(sys.argv[1])) for module in sys.argv[2:]]
start = time.process_time()
for name in names:
    importlib.import_module(name)
print(time.process_time() - start)
"""


def both_ways(path):
    """Give a file's module rewritten, and as written."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    rewritten, plain = (importlib.util.module_from_spec(spec) for _ in range(2))
    spec.loader.exec_module(rewritten)
    exec(compile(path.read_text(), path, "exec"), vars(plain))
    assert "__numpy1__" in vars(rewritten).keys() - vars(plain).keys()
    return rewritten, plain


def best_of(rounds, functions):
    def seconds(function):
        start = time.process_time()
        function()
        return time.process_time() - start

    return map(min, zip(*([*map(seconds, functions)] for _ in range(rounds))))


def player(env):
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(STEPS)]

    def play():
        env.seed(0), env.reset()
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return play


def row(name, ours, plain, unit):
    return name, f"{ours * unit:.1f}", f"{plain * unit:.1f}", f"{ours / plain:.2f}"


def rows(sources, folder):
    ratios = []
    for module, name in ENVS.items():
        modules = both_ways(Path(shutil.copy(sources / f"{module}.py", folder)))
        ours, plain = best_of(ROUNDS, [player(getattr(each, name)()) for each in modules])
        ratios.append(ours / plain)
        yield row(f"A step of {module}, µs", ours, plain, 1e6 / STEPS)
    yield "Their geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}"

    import torch

    torch.set_num_threads(1)
    (folder / "training.py").write_text(TRAINING)
    trainers = [module.train for module in both_ways(folder / "training.py")]
    yield row("Training with torch, ms", *best_of(100, trainers), 1e3)

    for number in range(40):
        shutil.copytree(
            sources, folder / f"old{number}", ignore=shutil.ignore_patterns("__init__*")
        )
    command = [sys.executable, "-W", "ignore", "-c", IMPORTING, "40", *ENVS]

    def seconds(without):
        variables = {**os.environ, "GYM_COMPAT_WITHOUT": without, "PYTHONDONTWRITEBYTECODE": ""}
        return float(subprocess.check_output(command, cwd=folder, env=variables))

    times = zip(*([seconds(""), seconds("GYM506")] for _ in range(10)))
    yield row("A cached import of those five, ms", *map(min, times), 1e3 / 40)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    assert not np.__version__.startswith("1.")
    heading("numpy", "torch")
    with tempfile.TemporaryDirectory() as name:
        sources = Path(sys.argv[1], "gym", "envs", "classic_control")
        table(["CPU time", "Rewritten", "As written", "Ratio"], rows(sources, Path(name)))
