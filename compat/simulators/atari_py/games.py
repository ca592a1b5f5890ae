"""Find a game's ROM, and say where it is not the file that atari-py 0.2.6 had."""

from __future__ import annotations

import hashlib
from pathlib import Path

from ...config.simulators import ROMS_VARIABLE, chosen_rom_folder
from ...errors import CompatValueError
from .engine import ale_py

TODAYS_FOLDER = Path(ale_py.__file__).with_name("roms")
# The games that had another file: how its MD5 starts, and its number of lines on the screen.
_OLD_FILES = {
    "amidar": ("056f5d88", 250),
    "assault": ("c31a1794", 250),
    "atlantis": ("0b33252b", 210),
    "bank_heist": ("83b8c01c", 250),
    "battle_zone": ("e434c0e1", 210),
    "berzerk": ("fac28963", 210),
    "carnival": ("de29e46d", 250),
    "centipede": ("17d000a2", 250),
    "demon_attack": ("b24f6a58", 210),
    "double_dunk": ("cfc226d0", 250),
    "gopher": ("8f90590d", 250),
    "gravitar": ("4767356f", 210),
    "ice_hockey": ("47711c44", 210),
    "kaboom": ("dbdaf82f", 210),
    "krull": ("cc724ebe", 210),
    "kung_fu_master": ("0b4e793c", 210),
    "ms_pacman": ("9469d182", 210),
    "name_this_game": ("f98d2276", 210),
    "pitfall": ("f73d2d0e", 210),
    "pooyan": ("668dc528", 250),
    "riverraid": ("da509600", 210),
    "road_runner": ("7d3cdde6", 210),
    "skiing": ("367411b7", 250),
    "space_invaders": ("61dbe94f", 210),
    "tennis": ("a5c96b04", 250),
    "tutankham": ("66c2380c", 250),
    "venture": ("c63a98ca", 210),
    "video_pinball": ("a2424c1a", 250),
    "wizard_of_wor": ("663ef22e", 250),
    "yars_revenge": ("ee8027d5", 210),
}
# atari-py's Defender, which hangs every emulator as it loads.
_HANGS = "e1029676"
# What differs even with the same file.
INEXACT = {
    "adventure": "today's emulator presses reset once more at the start of each episode",
    "chopper_command": "the game now ends even if the last helicopter is lost facing left",
    "defender": "atari-py 0.2.6 had another ROM file, which hangs the emulator",
    "elevator_action": "the cartridge's own memory starts with other random bytes",
}


def get_game_path(game_name: str) -> str:
    """Give the path of a game's ROM: in your own folder if it is there, and else in ale-py's."""
    file_name, folder = f"{game_name}.bin", chosen_rom_folder()
    if folder and (folder / file_name).is_file() and _checksum(folder / file_name) != _HANGS:
        return str(folder / file_name)
    return str(TODAYS_FOLDER / file_name)


def list_games() -> list[str]:
    """List the names that ``get_game_path`` knows."""
    folders = filter(None, (TODAYS_FOLDER, chosen_rom_folder()))
    return sorted({path.stem for folder in folders for path in folder.glob("*.bin")})


def check_rom(path: Path) -> None:
    """Refuse a file at which the emulator would end the process, or hang."""
    if not path.is_file():
        raise UnknownGameError(
            f"There is no ROM at {path}. Choose a game from atari_py.list_games(), in lower case "
            'with underscores, such as "space_invaders".'
        )
    is_known = (TODAYS_FOLDER / f"{path.stem.lower()}.bin").is_file()
    if _checksum(path) == _HANGS or not (is_known or ale_py.ALEInterface.isSupportedROM(path)):
        raise UnknownGameError(
            f"ale-py cannot run the ROM {path}. Name the file after its game, as in "
            "space_invaders.bin, or use ale-py's own ROM from atari_py.get_game_path."
        )


def difference_of(path: Path, lines: int) -> str:
    """Say how the game at ``path``, whose screen has ``lines``, differs from atari-py's."""
    game = path.stem.lower()
    if game in INEXACT:
        return f"In {game}, {INEXACT[game]}."
    checksum, old_lines = _OLD_FILES.get(game, (None, lines))
    if checksum is None or checksum == _checksum(path):
        return ""
    shape = f" Its screen had {old_lines} lines, and now has {lines}." if old_lines != lines else ""
    return (
        f"atari-py 0.2.6 had another ROM file for {game}.{shape} "
        f"If you have that file, set {ROMS_VARIABLE} to its folder."
    )


class UnknownGameError(CompatValueError, OSError):
    """A ROM that is missing, or that the emulator cannot run."""


def _checksum(path: Path) -> str:
    return hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()[:8]
