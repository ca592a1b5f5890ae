"""Results recorded on real gym, which tie the rows that have no gym, on NumPy 2, to the oracle.

Run this file in a gym row to add that release to tests/wrappers/recorded.json. Results are kept
as digests of their types and bytes; the oracle tests show where two differ.
"""

import hashlib
import json
import warnings
from functools import cache
from pathlib import Path

import flattening_cases
import numpy as np
import wrapper_cases
from toy_envs import Library

FILE = Path(__file__).parents[1] / "wrappers" / "recorded.json"
SUITES = {"wrappers": wrapper_cases, "flattening": flattening_cases}


def spelled_out(value):
    if isinstance(value, dict):
        content = [(key, spelled_out(item)) for key, item in value.items()]
    elif isinstance(value, (list, tuple)):
        content = [spelled_out(item) for item in value]
    elif isinstance(value, (np.ndarray, np.generic)):
        return value.dtype.str, value.shape, value.tobytes(), isinstance(value, np.ndarray)
    else:
        content = value
    return type(value).__name__, content


def digest(value):
    return hashlib.sha256(repr(spelled_out(value)).encode()).hexdigest()[:10]


@cache
def real_results(suite):
    """Give the result of each case that works on real gym. What failed there may work here."""
    results, cases, lib = {}, SUITES[suite], Library.real()
    for name in cases.CASES:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                results[name] = cases.run(name, lib)
            except Exception:
                continue
    return results


def record_real_gym(suite):
    results = real_results(suite)
    return {name: digest(results[name]) for name in results if "live" not in name.split()}


def recorded():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    everything = recorded() if FILE.exists() else {}
    everything[Library.real().release.version] = {name: record_real_gym(name) for name in SUITES}
    FILE.write_text(json.dumps(everything, indent=0) + "\n")
