"""atari_py's API over ale-py, with the random stream and the colours of atari-py 0.2.6."""

from .games import get_game_path, list_games
from .interface import ALEInterface

__all__ = ["ALEInterface", "get_game_path", "list_games"]
