"""``load``: open a pickle that names gym's classes, without gym."""

from __future__ import annotations

import os
import pickle
from functools import reduce
from typing import IO, Any

from ..config import chosen_gym, using_gym
from ..errors import CompatValueError
from ..seeding import RandomNumberGenerator
from .modules import find_name


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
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
