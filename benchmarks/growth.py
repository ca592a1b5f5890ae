"""How the cost of ``check`` and ``fix`` grows with ten times the input, in one file.

Each figure is the CPU time of a process of its own, without its start-up.
"""

import contextlib
import io
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from report import heading, table

START = 'import gym\nenv = gym.make("CartPole-v1")\nobs = env.reset()\n'
STEP = """\
obs, reward, done, info = env.step(0)
target = reward + gamma * (1 - done) * value(obs)
if done:
    obs = env.reset()
"""
WORK = {
    "`fix`, calls of `step`": (
        "fix",
        500,
        lambda n: START + STEP * n,
    ),
    "`fix`, bytes of a list literal": (
        "fix",
        180_000,
        lambda n: START + "table = [" + "1," * (n // 2) + "]\n",
    ),
    "`check`, findings on one line that is not ASCII": (
        "check",
        1000,
        lambda n: 'import numpy as np\nx = ["é", ' + "np.float, " * n + "]\n",
    ),
}


def measure(command, path):
    import gymnasium  # noqa: F401

    from compat.migrate import commands
    from compat.migrate.rules import rules

    rules()
    started = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        getattr(commands, command)([Path(path)], gym="0.21")
    print(time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def cost(command, text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "main.py")).write_text(text, encoding="utf-8")
        printed = subprocess.check_output([sys.executable, __file__, command, path])
        assert command == "check" or "gymnasium" in path.read_text(encoding="utf-8")
    return tuple(map(float, printed.split()))


def rows():
    for name, (command, size, text) in WORK.items():
        (small, _), (large, megabytes) = (cost(command, text(n)) for n in (size, 10 * size))
        sizes = f"{size:,}: {small:.2f} s", f"{10 * size:,}: {large:.2f} s"
        yield name, *sizes, f"{large / small:.1f}", f"{megabytes:.0f} MB"


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        heading("gymnasium")
        table(["Work", "Small", "Large", "Ratio", "Peak memory"], rows())
