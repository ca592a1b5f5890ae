"""Run small programs and describe each one's ``result``. As a script it serves the real NumPy 1."""

import json
import math
import sys
import warnings

import numpy as np


def described(value):
    if isinstance(value, (tuple, list)):
        return list(map(described, value))
    if isinstance(value, (np.ndarray, np.generic)):
        kind = "array" if isinstance(value, np.ndarray) else "scalar"
        items = [described(x) for x in value.flat] if value.dtype == object else None
        if value.dtype.kind in "fc":  # Text keeps every bit and the sign of zero, but not a NaN's.
            parts = [value.real, value.imag]
            items = [list(map(np.format_float_scientific, np.ravel(part))) for part in parts]
        return [kind, str(value.dtype), list(value.shape), items or np.ravel(value).tolist()]
    return [type(value).__name__, hex(value) if isinstance(value, int) else repr(value)]


def outcome(source, compile_module=lambda source: compile(source, "<case>", "exec")):
    names, code = {"np": np, "math": math}, compile_module(source)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(code, names)
    except Exception as error:
        return next(cls.__name__ for cls in type(error).__mro__ if cls.__module__ == "builtins")
    return described(names["result"])


if __name__ == "__main__":
    print(np.__version__, flush=True)
    for line in sys.stdin:
        print(json.dumps(outcome(json.loads(line))), flush=True)
