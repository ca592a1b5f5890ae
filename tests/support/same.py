"""Exact comparison: values, types, dtypes and key order."""

import numpy as np


def assert_same(actual, expected, where="value"):
    # By name, since gym and Gymnasium each have a GraphInstance.
    assert type(actual).__name__ == type(expected).__name__, f"{where}: {actual!r} != {expected!r}"
    if isinstance(expected, dict):
        assert list(actual) == list(expected), where
        for key in expected:
            assert_same(actual[key], expected[key], f"{where}[{key!r}]")
    elif isinstance(expected, (list, tuple)):
        assert len(actual) == len(expected), where
        for index, (one, other) in enumerate(zip(actual, expected)):
            assert_same(one, other, f"{where}[{index}]")
    elif isinstance(expected, (np.ndarray, np.generic)):
        assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), where
        assert actual.tobytes() == expected.tobytes(), f"{where}: {actual!r} != {expected!r}"
    else:
        assert actual == expected, f"{where}: {actual!r} != {expected!r}"


def numbers(sample):
    """Flatten a sample, for comparing across eras, whose container and scalar types differ."""
    if isinstance(sample, dict):
        return [(key, numbers(part)) for key, part in sample.items()]
    if isinstance(sample, (list, tuple)):
        return [numbers(part) for part in sample]
    return np.asarray(sample).tolist()
