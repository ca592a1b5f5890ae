"""``gym.utils.colorize``: ANSI colours for terminal text."""

from __future__ import annotations

from ...errors import CompatError

_COLORS = ("gray", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "crimson")
color2num = {name: code for code, name in enumerate(_COLORS, start=30)}


class UnknownColorError(CompatError, KeyError):
    """A colour that has no ANSI code here."""


def colorize(string: object, color: str, bold: bool = False, highlight: bool = False) -> str:
    """Wrap text in the codes that colour it or, with ``highlight``, its background."""
    if color not in color2num:
        raise UnknownColorError(f"There is no color {color}. Choose from {', '.join(color2num)}.")
    code = color2num[color] + (10 if highlight else 0)
    return f"\x1b[{code}{';1' if bold else ''}m{string}\x1b[0m"
