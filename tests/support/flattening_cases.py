"""Spaces and samples to flatten, on real gym or on ours."""

from collections import OrderedDict

import numpy as np
from toy_envs import box, draw
from wrapper_cases import nested, plain


def seeded(space):
    space.seed(1)
    return space, space.sample()


def drawn(space):
    return space, draw(space, np.random.RandomState(0))


def hand(s):
    return s.Tuple([s.Discrete(32), s.Discrete(2)])


def graph(s):
    return s.Graph(s.Box(0, 1, (2, 2)), s.Discrete(3))


SAMPLES = {
    "nested": lambda lib, s: drawn(nested(lib)),
    "doubles": lambda lib, s: drawn(box(lib, -np.inf, 0.1, (2, 2), np.float64)),
    "image": lambda lib, s: drawn(box(lib, 0, 255, (2, 2), np.uint8)),
    "list past the dtype": lambda lib, s: (box(lib, 0, 255, (2,), np.uint8), [300, -1]),
    "bool as a choice": lambda lib, s: (hand(s), (14, True)),
    "false as a choice": lambda lib, s: (hand(s), (14, False)),
    "start": lambda lib, s: (s.Discrete(300, start=-100), np.int8(100)),
    "grid of choices": lambda lib, s: drawn(s.MultiDiscrete([[2, 3], [4, 5]])),
    "narrow choices": lambda lib, s: drawn(s.MultiDiscrete([2, 3], dtype=np.int8)),
    "text": lambda lib, s: (s.Text(5, charset="zebra"), "bar"),
    "graph": lambda lib, s: seeded(graph(s)),
    "bare graph": lambda lib, s: seeded(s.Graph(s.Discrete(3), None)),
    "sequence": lambda lib, s: (s.Sequence(s.Discrete(3)), (2, 0)),
    "tuple of a sequence": lambda lib, s: (
        s.Tuple([s.Sequence(hand(s)), hand(s)]),
        ([(3, 1)], (4, 0)),
    ),
    "dict of a graph": lambda lib, s: seeded(s.Dict(OrderedDict(z=graph(s), a=s.Discrete(2)))),
}
USES = {
    "flatdim": lambda utils, space, x: utils.flatdim(space),
    "flatten": lambda utils, space, x: utils.flatten(space, x),
    "unflatten": lambda utils, space, x: utils.unflatten(space, utils.flatten(space, x)),
    "flatten_space": lambda utils, space, x: utils.flatten_space(space),
}
CASES = {f"{use} {sample}": (use, sample) for use in USES for sample in SAMPLES}


def run(name, lib):
    use, sample = CASES[name]
    return plain(USES[use](lib.module("spaces.utils"), *SAMPLES[sample](lib, lib.spaces)))
