"""Episodes recorded on real gym, which tie the rows that have no gym, on NumPy 2, to the oracle.

Run this file in a gym row to add that release to tests/envs/recorded.json.

A digest has three parts: a hash of all types and of the values that are the same on any machine, a
sum of the float64 values, and a sum of the float32 sines. The C library's last bit moves the first
sum by about 1e-15 of itself, and one operation in float32 by about 1e-9.
"""

import hashlib
import json
import math
import warnings
from pathlib import Path

import numpy as np
from env_play import CASES, env_class, play

from compat.releases import gym_release

FILE = Path(__file__).parents[1] / "envs" / "recorded.json"
SWINGING = ("Pendulum", "Acrobot")


def digest(package, case):
    exact, doubles, sines = [], [], []

    def note(value):
        if isinstance(value, dict):
            value = list(value.items())
        if isinstance(value, (tuple, list)):
            exact.append((type(value).__name__, len(value)))
            for part in value:
                note(part)
        elif isinstance(value, float):
            exact.append(type(value).__name__)
            doubles.append(float(value))
        elif isinstance(value, (np.ndarray, np.generic)):
            exact.append((value.dtype.name, value.shape))
            rounded = sines if case.name in SWINGING and value.dtype == np.float32 else exact
            (doubles if value.dtype == np.float64 else rounded).extend(value.ravel().tolist())
        else:
            exact.append(value)

    # The swinging envs are chaotic, and would magnify a last bit over a longer run.
    for result in play(case.make(package), case, 3, 30 if case.name in SWINGING else 150):
        note(result)
    sums = [math.fsum(map(abs, numbers)) for numbers in (doubles, sines)]
    return [hashlib.sha256(repr(exact).encode()).hexdigest()[:12], *sums]


def record_real_gym():
    import gym

    # Pendulum-v1 feeds the float32 sine of a float32 state back in, and processors differ on it.
    skipped = ["Pendulum narrow"] if gym_release(gym.__version__).pendulum_v1 else []
    return gym.__version__, {
        label: digest("gym", case)
        for label, case in CASES.items()
        if env_class("gym", case.name) and label not in skipped
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    version, digests = record_real_gym()
    # One row for each distinct digest: the case, the releases that gave it, and the digest.
    rows = json.loads(FILE.read_text()) if FILE.exists() else []
    for row in rows:
        row[1] = [other for other in row[1] if other != version]
    for label, found in digests.items():
        row = next((row for row in rows if row[0] == label and row[2] == found), None)
        if row is None:
            rows.append([label, [version], found])
        else:
            row[1] = sorted([*row[1], version])
    lines = [json.dumps(row) for row in sorted(rows) if row[1]]
    FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n")
