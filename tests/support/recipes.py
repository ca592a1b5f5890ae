"""Hypothesis strategies for recipes of spaces, which any library's classes can then build."""

from collections import OrderedDict

import numpy as np
from hypothesis import strategies as st

LARGE = min(2**40, np.iinfo("l").max)  # A RandomState draws a C long, of 32 bits on Windows.

seeds = st.one_of(st.integers(0, 100), st.integers(0, 2**32 - 1))
shapes = st.lists(st.integers(1, 3), min_size=0, max_size=2).map(tuple)
FLOATS, INTEGERS = ["float32", "float64", "float16"], ["uint8", "int8", "int32", "int64"]


@st.composite
def boxes(draw, dtypes=FLOATS + INTEGERS):
    dtype, shape = draw(st.sampled_from(dtypes)), draw(shapes)
    lows = [0, 1] if dtype == "uint8" else [-5, 0, 1]
    highs = [1, 7, 100]
    if dtype in FLOATS:
        lows, highs = [*lows, -0.1, -np.inf], [*highs, 2.7, np.inf]
    if draw(st.booleans()):
        return "Box", (draw(st.sampled_from(lows)), draw(st.sampled_from(highs)), shape, dtype)
    size = int(np.prod(shape))
    low, high = (
        np.reshape(draw(st.lists(st.sampled_from(pool), min_size=size, max_size=size)), shape)
        for pool in (lows, highs)
    )
    return "Box", (low.astype(dtype), high.astype(dtype), None, dtype)


leaves = st.one_of(
    boxes(),
    st.tuples(st.just("Discrete"), st.tuples(st.sampled_from([1, 2, 6, 1000, LARGE]))),
    st.tuples(st.just("MultiBinary"), st.tuples(st.integers(1, 9))),
    st.tuples(
        st.just("MultiDiscrete"), st.tuples(st.lists(st.integers(1, 99), min_size=1, max_size=3))
    ),
)


def _containers(children):
    items = st.dictionaries(st.sampled_from("zebra"), children, min_size=1, max_size=3)
    return st.one_of(
        st.tuples(st.just("Tuple"), st.lists(children, min_size=1, max_size=3)),
        st.tuples(st.sampled_from(["Dict", "OrderedDict", "pairs", "keywords"]), items),
    )


recipes = st.recursive(leaves, _containers, max_leaves=6)


def build(recipe, classes):
    kind, parts = recipe
    if kind == "Tuple":
        return classes.Tuple([build(part, classes) for part in parts])
    if isinstance(parts, dict):
        children = {key: build(part, classes) for key, part in parts.items()}
        if kind == "keywords":
            return classes.Dict(**children)
        form = {"Dict": dict, "OrderedDict": OrderedDict, "pairs": lambda d: list(d.items())}[kind]
        return classes.Dict(form(children))
    return getattr(classes, kind)(*(p.copy() if isinstance(p, np.ndarray) else p for p in parts))
