"""``load``: open a pickle that names gym's classes, without gym."""

from __future__ import annotations

import os
import pickle
from functools import reduce
from typing import IO, Any

import numpy as np

from ..config import chosen_gym, using_gym
from ..config.arithmetic import has_numpy_2
from ..errors import CompatValueError
from ..seeding import RandomNumberGenerator
from .modules import find_name


def _bit_generator(given: Any = "MT19937") -> Any:
    """Take a name, as NumPy 1 wrote, or a class or an instance, as NumPy 2 does."""
    if not isinstance(given, type):
        return getattr(np.random, given)() if isinstance(given, str) else given

    def set_state(generator: Any, state: Any) -> None:
        generator.state = state[0] if isinstance(state, tuple) else state

    return type(given.__name__, (given,), {"__setstate__": set_state})()


# NumPy 2 reads what NumPy 1 wrote, but not the reverse, and 1.24 added a second argument.
_FOR_NUMPY_1 = {
    "__bit_generator_ctor": _bit_generator,
    "__generator_ctor": lambda given, _=None: np.random.Generator(_bit_generator(given)),
    "__randomstate_ctor": lambda given, _=None: np.random.RandomState(_bit_generator(given)),
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if not has_numpy_2():
            if module == "numpy.random._pickle" and name in _FOR_NUMPY_1:
                return _FOR_NUMPY_1[name]
            module = module.replace("numpy._core", "numpy.core")
        if module.partition(".")[0] != "gym":
            return super().find_class(module, name)
        first, *rest = name.split(".")
        try:
            # Whichever release is chosen, a pickle that names this class is from one that had it.
            is_generator = first == "RandomNumberGenerator"
            return reduce(
                getattr, rest, RandomNumberGenerator if is_generator else find_name(module, first)
            )
        except AttributeError:
            raise CompatValueError(
                f"The pickle names {module}.{name}, which has no counterpart here. Open it on the "
                "gym that wrote it, and save the parts that you need."
            ) from None


def load(path: str | os.PathLike[str] | IO[bytes], *, gym: str | None = None) -> Any:
    """Open a pickle that names gym's classes, with ours in their place. Streams go on as saved.

    Like any unpickling it can run code, so use it on trusted files only.

    Args:
        path: The file, or one that is open for reading bytes.
        gym: The release that the objects behave as. The default is the active one, or "0.21".

    Raises:
        CompatError: The file is no pickle, or names a class of gym's that is not provided.
    """
    if isinstance(path, (str, os.PathLike)):
        with open(path, "rb") as file:
            return load(file, gym=gym)
    with using_gym(chosen_gym(gym)):
        try:
            return _Unpickler(path, encoding="latin1").load()  # latin1 reads Python 2's arrays.
        except (pickle.UnpicklingError, EOFError) as error:
            raise CompatValueError(
                f"{getattr(path, 'name', 'The file')} is not a whole pickle ({error}). For another "
                "format, such as a zip or a torch file, use its own loader after install()."
            ) from error
