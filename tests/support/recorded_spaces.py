"""Samples recorded on real gym, which tie the rows that have no gym, on NumPy 2, to the oracle.

Run this file in a gym row to add that release to tests/spaces/recorded.json.
"""

import json
from pathlib import Path

import numpy as np
from same import numbers

FILE = Path(__file__).parents[1] / "spaces" / "recorded.json"


def record(s, shared_generator):
    low, high = np.array([-np.inf, 1, -np.inf, -0.3]), np.array([np.inf, np.inf, 2, 0.7])
    cases = [
        s.Discrete(1000),
        s.Box(-0.1, 2.7, (2,), np.float32),
        s.Box(-5, 5, (3,), np.int8),
        s.Box(0, 255, (3,), np.uint8),
        s.Box(0, 300, (3,), np.uint8),
        s.MultiBinary(5),
        s.MultiDiscrete([7, 300]),
        s.Tuple([s.Discrete(99), s.Dict(b=s.Discrete(99), a=s.MultiBinary(2))]),
    ]
    if shared_generator is None:
        cases.append(s.Box(low, high, dtype=np.float32))
    results = []
    for space in cases:
        (shared_generator or space).seed(7)
        results.append(json.dumps([numbers(space.sample()) for _ in range(2)]))
    return results


def record_real_gym():
    import gym.spaces

    return gym.__version__, record(gym.spaces, getattr(gym.spaces, "np_random", None))


if __name__ == "__main__":
    recorded = json.loads(FILE.read_text()) if FILE.exists() else {}
    recorded.update([record_real_gym()])
    FILE.write_text(json.dumps(recorded, indent=1) + "\n")
