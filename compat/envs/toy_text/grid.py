"""What FrozenLake, Taxi and CliffWalking share: a table, and a map shown as text or a picture."""

from __future__ import annotations

import io
import sys
from functools import cached_property
from typing import Any

from ...spaces import Discrete
from ..base import DrawnEnv
from ..errors import not_reset
from .discrete import DiscreteEnv


def styled(text: str, code: str) -> str:
    """Put text between the terminal's escapes for a style and for its end."""
    return f"\x1b[{code}m{text}\x1b[0m"


class GridEnv(DrawnEnv, DiscreteEnv):
    """From gym 0.22 these have ``initial_state_distrib`` in place of ``isd``, ``nS`` and ``nA``."""

    @cached_property
    def _chances_name(self) -> str:
        return "isd" if self._gym_release.toy_text_uses_discrete_env else "initial_state_distrib"

    def _render_text(self) -> str:
        raise NotImplementedError

    def _borrow_picture(self) -> Any:
        raise NotImplementedError

    def _draws_pictures(self) -> bool:
        raise NotImplementedError

    def _adopt_table(self, states: Any, actions: int, table: Any, chances: Any) -> None:
        if self._gym_release.toy_text_uses_discrete_env:
            DiscreteEnv.__init__(self, states, actions, table, chances)
        else:
            self.P, self.initial_state_distrib = table, chances
            self.action_space, self.observation_space = Discrete(actions), Discrete(states)

    def _frame_in(self, mode: str) -> Any:
        if not hasattr(self, "s"):
            raise not_reset(self)
        if mode == "ansi":
            text = self._render_text()
            if not self._gym_release.ansi_gives_buffer:
                return text
            buffer = io.StringIO()
            buffer.write(text)
            return buffer
        if self._draws_pictures():
            return self._present(self._borrow_picture(), mode)
        if mode != "human" and not self._gym_release.ansi_gives_buffer:
            raise self._unknown_mode(mode)
        sys.stdout.write(self._render_text())
        return None if mode == "human" else sys.stdout

    def _caption(self, action_names: tuple[str, ...]) -> str:
        return "\n" if self.lastaction is None else f"  ({action_names[self.lastaction]})\n"


def letters_of(desc: Any) -> list[list[str]]:
    """Give a map of bytes as rows of strings."""
    return [[cell.decode() for cell in row] for row in desc.tolist()]


def joined(rows: list[list[str]]) -> str:
    """Give rows of strings as lines of text."""
    return "".join("".join(row) + "\n" for row in rows)
