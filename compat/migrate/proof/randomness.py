"""Give both runs the same random numbers, where the program or its target would not."""

from __future__ import annotations

import os
import random
import sys
import zlib
from collections import Counter
from functools import partial, wraps
from types import ModuleType
from typing import Any

from ...releases import Release
from ...restored.hooks import after_import

_PACKAGE = __name__.partition(".")[0]
_SEED = 918_273_645  # One that no program chooses, or a lost seed would go unseen.
# How Gymnasium's spaces draw.
_GYMNASIUMS_TRAITS = {
    "spaces_share_one_generator": False,
    "spaces_take_raw_seeds": False,
    "children_share_one_seed": False,
    "child_seeds_are_31_bit": True,
    "box_top_wraps_round": False,
    "box_mirrors_upper_bound": False,
    "box_floors_signed_samples": True,
    "multi_binary_draws_int8": True,
}
_requests: Counter[str] = Counter()


def make_repeatable(as_gymnasium: bool) -> None:
    """Replace the system's entropy. With ``as_gymnasium``, seeds too mean what they mean there."""
    _seed_python()
    after_import("numpy.random", _seed_numpy)
    after_import("torch", lambda torch: torch.manual_seed(_SEED))
    after_import("gymnasium.utils.seeding", _seed_gymnasium)
    after_import(f"{_PACKAGE}.seeding", partial(_seed_gym, as_gymnasium))
    if as_gymnasium:
        for name, value in _GYMNASIUMS_TRAITS.items():
            setattr(Release, name, value)
        after_import("gym", _use_gymnasiums_envs)


def _entropy(bits: int = 32) -> int:
    """Count each function's requests apart, since the two runs do not load the same libraries."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__") in (__name__, "random"):
        frame = frame.f_back
    asker = f"{os.path.basename(frame.f_code.co_filename)} {frame.f_code.co_name}"
    _requests[asker] += 1
    return zlib.crc32(f"{asker} {_requests[asker]}".encode())


def _seed_python() -> None:
    seed = random.Random.seed

    def seed_repeatably(self: Any, a: Any = None, version: int = 2) -> None:
        seed(self, _entropy() if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    random.seed = partial(seed_repeatably, random.random.__self__)  # type: ignore[attr-defined]
    random.seed(_SEED)
    if hasattr(os, "register_at_fork"):  # Python has just reseeded the child.
        os.register_at_fork(after_in_child=lambda: random.seed(_SEED + 1))


def _seed_numpy(module: ModuleType) -> None:
    module.bit_generator.randbits = _entropy
    module.seed(_SEED)


# gym and Gymnasium make their generators at different moments, so a count would not agree. Every
# unseeded env and space starts from one state.


def _seed_gymnasium(module: Any) -> None:
    np_random = module.np_random
    module.np_random = wraps(np_random)(lambda seed=None: np_random(_or_fixed(seed)))


def _seed_gym(as_gymnasium: bool, module: Any) -> None:
    np_random, create_seed = module.np_random, module.create_seed

    def same_stream(seed: Any = None, *, gym: Any = None) -> tuple[Any, int]:
        generator, used = np_random(_or_fixed(seed), gym=gym)
        if isinstance(generator, module.np.random.RandomState) and (as_gymnasium or used == _SEED):
            generator = module.RandomStateRules(module.np.random.PCG64(used))
        return generator, used

    module.np_random = wraps(np_random)(same_stream)
    module.create_seed = lambda a=None, max_bytes=8: create_seed(_or_fixed(a), max_bytes)


def _or_fixed(seed: Any) -> Any:
    return _SEED if seed is None else seed


def _use_gymnasiums_envs(gym: ModuleType) -> None:
    from .substitutes import substitute

    substitute()
