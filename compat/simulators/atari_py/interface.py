"""``ALEInterface``: today's emulator, with atari-py's shapes, types and random stream."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...deprecations import catalogue, warn
from ...errors import CompatValueError
from . import games, streams
from .engine import ale_py
from .palette import NTSC

if TYPE_CHECKING:
    _Emulator = Any
else:
    _Emulator = ale_py.ALEInterface

_ACTIONS = {int(action.value): action for action in ale_py.Action.__members__.values()}


def _text(value: str | bytes) -> str:
    return value.decode() if isinstance(value, bytes) else value


def _filled(buffer: np.ndarray | None, values: np.ndarray) -> np.ndarray:
    if buffer is None:
        return values
    if buffer.size != values.size:
        raise CompatValueError(
            f"The buffer has the shape {buffer.shape}. Give one of the shape {values.shape}."
        )
    buffer[...] = values.reshape(buffer.shape)
    return buffer


class ALEInterface(_Emulator):  # type: ignore[misc]
    """An Atari 2600. Settings take effect at the next ``loadROM``, and keys may be bytes."""

    def __init__(self) -> None:
        super().__init__()
        self.setInt("random_seed", 0)
        self._has_ntsc_colours: bool | None = None
        self._saved: list[Any] = []
        self._warned_of = {""}

    def getString(self, key: str | bytes) -> bytes:
        """Give a setting."""
        return str(super().getString(_text(key))).encode()

    def getInt(self, key: str | bytes) -> int:
        """Give a setting."""
        return int(super().getInt(_text(key)))

    def getBool(self, key: str | bytes) -> bool:
        """Give a setting."""
        return bool(super().getBool(_text(key)))

    def getFloat(self, key: str | bytes) -> float:
        """Give a setting."""
        return float(super().getFloat(_text(key)))

    def setString(self, key: str | bytes, value: str | bytes) -> None:
        """Change a setting."""
        super().setString(_text(key), _text(value))

    def setInt(self, key: str | bytes, value: float) -> None:
        """Change a setting. A ``random_seed`` of 0, the default, asks for an arbitrary seed."""
        super().setInt(_text(key), (int(value) + 2**31) % 2**32 - 2**31)

    def setBool(self, key: str | bytes, value: object) -> None:
        """Change a setting."""
        super().setBool(_text(key), bool(value))

    def setFloat(self, key: str | bytes, value: float) -> None:
        """Change a setting."""
        super().setFloat(_text(key), float(value))

    def loadROM(self, rom_file: str | bytes | os.PathLike[str]) -> None:
        """Switch the console on with this cartridge, and seed it."""
        path = Path(os.fsdecode(rom_file))
        games.check_rom(path)
        given = self.getInt("random_seed")
        seed = given or secrets.randbits(31)
        self.setInt("random_seed", seed)
        self.setInt("system_random_seed", seed)  # It fills the console's memory.
        super().loadROM(path)
        self.setInt("random_seed", given)
        self._has_ntsc_colours = None
        self._across_streams(partial(streams.start_stream, seed=seed))
        self._warn_once(games.difference_of(path, self.getScreenDims()[1]))

    def _warn_once(self, difference: str) -> None:
        if difference not in self._warned_of:
            warn(catalogue.SIMULATION_DIFFERS, difference)
            self._warned_of.add(difference)

    def reset_game(self) -> None:
        """Start a new episode."""
        self._across_streams(streams.reset_with_one_stream)

    def _across_streams(self, operation: Callable[[Any, Callable[[], None]], None]) -> None:
        try:
            operation(self, super().reset_game)
        except streams.LayoutChanged:
            self._warn_once(
                f"ale-py {ale_py.__version__} has changed the layout of its snapshots, so sticky "
                "actions and the start of some games do not follow the seed as under atari-py. "
                "ale-py 0.12.1 has the layout that is known.",
            )
            super().reset_game()

    def act(self, action: Any) -> int:
        """Play one frame, or ``frame_skip`` of them, and give the reward."""
        try:
            known = _ACTIONS[action]
        except (KeyError, TypeError):
            known = action if isinstance(action, ale_py.Action) else int(np.asarray(action).item())
        return super().act(known)  # type: ignore[no-any-return]

    def getLegalActionSet(self) -> np.ndarray:
        """Give the numbers of all 18 actions."""
        return np.array([action.value for action in super().getLegalActionSet()], np.int32)

    def getMinimalActionSet(self) -> np.ndarray:
        """Give the numbers of the actions that this game uses."""
        return np.array([action.value for action in super().getMinimalActionSet()], np.int32)

    def getAvailableModes(self) -> np.ndarray:
        """Give the modes of this game."""
        return np.array(super().getAvailableModes(), np.int32)

    def getAvailableDifficulties(self) -> np.ndarray:
        """Give the difficulties of this game."""
        return np.array(super().getAvailableDifficulties(), np.int32)

    def getScreenDims(self) -> tuple[int, int]:
        """Give the width, and then the height."""
        height, width = super().getScreenDims()
        return width, height

    def getScreen(self, screen_data: np.ndarray | None = None) -> np.ndarray:
        """Give the raw pixels, in one row."""
        return _filled(screen_data, super().getScreen().ravel())

    def getScreenGrayscale(self, screen_data: np.ndarray | None = None) -> np.ndarray:
        """Give the grey levels, with a last axis of length one."""
        return _filled(screen_data, super().getScreenGrayscale()[..., None])

    def getScreenRGB(self, screen_data: np.ndarray | None = None) -> np.ndarray:
        """Give the screen in the colours of the game's own television standard."""
        return _filled(screen_data, super().getScreenRGB())

    def getScreenRGB2(self, screen_data: np.ndarray | None = None) -> np.ndarray:
        """Give the screen in NTSC colours, even for a PAL game, as gym showed it."""
        if self._has_ntsc_colours:  # Then the emulator's own conversion is right, and faster.
            return self.getScreenRGB(screen_data)
        picture = NTSC.take(super().getScreen(), axis=0)
        if self._has_ntsc_colours is None and (picture[..., 0] != picture[..., 2]).any():
            self._has_ntsc_colours = np.array_equal(picture, self.getScreenRGB())
        return _filled(screen_data, picture)

    def getRAM(self, ram: np.ndarray | None = None) -> np.ndarray:
        """Give the console's 128 bytes of memory."""
        return _filled(ram, super().getRAM())

    def saveScreenPNG(self, filename: str | bytes) -> None:
        """Write the screen to a file."""
        super().saveScreenPNG(os.fsdecode(filename))

    def saveState(self) -> None:
        """Put a snapshot on a stack, for ``loadState``."""
        self._saved.append(self.cloneState())

    def loadState(self) -> None:
        """Go back to the snapshot on top of the stack, and take it off."""
        self.restoreState(self._saved.pop())

    def deleteState(self, state: object) -> None:
        """Do nothing, since Python frees snapshots now."""

    def encodeStateLen(self, state: Any) -> int:
        """Give the size of what ``encodeState`` gives."""
        return len(streams.bytes_of(state))

    def encodeState(self, state: Any, buf: np.ndarray | None = None) -> np.ndarray:
        """Give a snapshot as an array of bytes."""
        return _filled(buf, np.frombuffer(streams.bytes_of(state), np.uint8).copy())

    def decodeState(self, serialized: np.ndarray) -> Any:
        """Undo ``encodeState``."""
        blob = np.asarray(serialized, np.uint8).tobytes()
        streams.check_is_todays(blob)
        return ale_py.ALEState(blob)
