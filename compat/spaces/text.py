"""gym's Text."""

from __future__ import annotations

import string
from typing import Any

import gymnasium
import numpy as np

from ..errors import SpaceError
from .space import Space

# A set, as in gym: samples of the default charset depend on PYTHONHASHSEED, as they did there.
_ALPHANUMERIC = frozenset(string.ascii_letters + string.digits)


class Text(Space, gymnasium.spaces.Text):
    """Strings of bounded length over a set of characters."""

    def __init__(
        self,
        max_length: int,
        *,
        min_length: int | None = None,
        charset: Any = _ALPHANUMERIC,
        seed: Any = None,
    ) -> None:
        if min_length is None:
            min_length = 0 if self._gym_release.text_may_be_empty else 1
        gymnasium.spaces.Text.__init__(self, max_length, min_length=min_length, charset=charset)
        self._char_list = tuple(charset)  # Gymnasium now sorts it, which would change the samples.
        self._char_index = {char: np.int32(index) for index, char in enumerate(self._char_list)}
        Space.__init__(self, None, str, seed)

    @property
    def charset(self) -> frozenset[str]:
        """The characters, under gym 0.25's name for them."""
        return self.character_set

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw a string. ``mask`` is a length and an array of allowed characters, or None."""
        if probability is not None:
            return super().sample(mask, probability)
        length, allowed = mask or (None, None)
        if length is None:
            length = self._integers(self.min_length, self.max_length + 1)
        count = len(self._char_list)
        choices = np.arange(count) if allowed is None else np.flatnonzero(allowed)
        if len(choices):
            return "".join(self._char_list[i] for i in self.np_random.choice(choices, size=length))
        if self.min_length:
            raise SpaceError(f"{self} has no string without characters. Allow at least one.")
        return ""

    def __repr__(self) -> str:
        label = "charset" if self._gym_release.text_may_be_empty else "characters"
        return f"Text({self.min_length}, {self.max_length}, {label}={self.characters})"
