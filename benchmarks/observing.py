"""A small torch policy on CartPole, as ``migrate`` observes it and under plain ``run``.

Usage: ``python benchmarks/observing.py [STEPS_FOR_MEMORY]``. It needs torch.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from report import heading, table

from compat.migrate.proof.copies import Version
from compat.migrate.proof.runs import Setup, Side, run

PROGRAM = """
import resource, sys, time
import gym, torch

torch.set_num_threads(1)
policy = torch.nn.Sequential(torch.nn.Linear(4, 64), torch.nn.Tanh(), torch.nn.Linear(64, 2))
env = gym.make("CartPole-v1")
obs, started = env.reset(), time.process_time()
for step in range(int(sys.argv[1])):
    with torch.no_grad():
        logits = policy(torch.as_tensor(obs))
        action = torch.distributions.Categorical(logits=logits).sample().item()
    obs, reward, done, info = env.step(action)
    if done:
        obs = env.reset()
now = time.process_time()
print(now, now - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def plain(steps):
    command = [sys.executable, "-m", "gymcompat", "run", "--gym", "0.21", "main.py", str(steps)]
    return list(map(float, subprocess.check_output(command, stderr=subprocess.DEVNULL).split()))


def observed(steps):
    with tempfile.TemporaryDirectory() as scratch:
        command = f"python main.py {steps}"
        setup = Setup(command, Path.cwd(), Path(scratch), steps + 1, False, "0.21", None)
        done = run(setup, Side("Observing", Version(Path.cwd()), True))
        assert done.facts["call"]
        return list(map(float, next(done.lines("stdout")).split()))


if __name__ == "__main__":
    heading("torch", "gymnasium", "numpy")
    most = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("main.py").write_text(PROGRAM)
        runs = [[way(20_000) for way in (plain, observed)] for _ in range(3)]
        best = [[min(pair[side][n] for pair in runs) for n in range(3)] for side in range(2)]
        names = "The whole process", "The loop alone"
        rows = [
            (name, *(f"{b[n]:.2f} s" for b in best), f"{best[1][n] / best[0][n]:.2f}")
            for n, name in enumerate(names)
        ]
        table(["CPU for 20,000 steps", "`run`", "Observed", "Ratio"], rows)
        memory = [("20,000", f"{best[1][2]:.0f} MB"), (f"{most:,}", f"{observed(most)[2]:.0f} MB")]
        table(["Steps observed", "Peak memory"], memory)
