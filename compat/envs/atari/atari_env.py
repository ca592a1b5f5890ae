"""``AtariEnv``: gym's own up to 0.19, over atari-py, and that of ale-py 0.7 or 0.8 after it."""

from __future__ import annotations

import importlib
import re
import time
from typing import Any

import numpy as np

from ... import seeding
from ...config.simulators import chosen_ale_py, using_ale_py
from ...core import PerRelease
from ...deprecations import catalogue, warn
from ...display.viewer import SimpleImageViewer
from ...errors import ArgumentError
from ...releases import AlePyRelease
from ...spaces import Box, Discrete
from .. import errors
from ..base import BuiltinEnv
from ..ezpickle import EzPickle

_MOVES = ("UP", "RIGHT", "LEFT", "DOWN", "UPRIGHT", "UPLEFT", "DOWNRIGHT", "DOWNLEFT")
ACTION_MEANING = dict(enumerate(["NOOP", "FIRE", *_MOVES, *(f"{move}FIRE" for move in _MOVES)]))
_KEYS = {"FIRE": " ", "LEFT": "a", "RIGHT": "d", "DOWN": "s", "UP": "w"}  # In the keys' order.
_MODES = ["human", "rgb_array"]
_FRAMES_PER_SECOND = 60


def _engine(module: str = "") -> Any:
    return importlib.import_module(f"...simulators.atari_py{module}", __package__)


def to_ram(ale: Any) -> np.ndarray:
    """Give the console's 128 bytes of memory."""
    return np.asarray(ale.getRAM())


class AtariEnv(BuiltinEnv, EzPickle):
    """An Atari 2600 game. ``ale`` is the emulator. An argument left out has its era's default."""

    metadata: Any = PerRelease(
        {"render_modes": _MODES}, dotted_metadata_keys={"render.modes": _MODES}
    )
    viewer: Any = None

    def __init__(
        self,
        game: str = "pong",
        mode: int | None = None,
        difficulty: int | None = None,
        obs_type: str | None = None,
        frameskip: int | tuple[int, int] | None = None,
        repeat_action_probability: float | None = None,
        full_action_space: bool | None = None,
        render_mode: str | None = None,
        *later: Any,
        max_num_frames_per_episode: int | None = None,
    ) -> None:
        release = self._gym_release
        given: list[Any] = [obs_type, frameskip, repeat_action_probability, full_action_space]
        if isinstance(mode, str):  # Up to gym 0.12 these four came straight after the game.
            given, mode, difficulty = [mode, difficulty, obs_type, frameskip], None, None
        if later or isinstance(render_mode, int):  # ale-py 0.8 put the limit before the mode.
            max_num_frames_per_episode, render_mode = render_mode, (*later, None)[0]  # type: ignore[assignment]
        limit = max_num_frames_per_episode
        EzPickle.__init__(
            self, game, mode, difficulty, *given, render_mode, max_num_frames_per_episode=limit
        )
        self._ale_release = None if release.atari_is_built_in else chosen_ale_py(release)
        obs_type, frameskip, stickiness, has_all_actions = (
            usual if value is None else value
            for value, usual in zip(given, _defaults(self._ale_release))
        )
        if obs_type not in ("ram", "image", "rgb", "grayscale"):
            raise ArgumentError(
                f'The obs_type {obs_type!r} is not known. Choose "ram", "rgb" or "grayscale".'
            )
        self._obs_type = "rgb" if obs_type == "image" and self._ale_release else obs_type
        self.game, self.game_mode, self.game_difficulty = game, mode, difficulty
        self._game = _snake_case(game).title().replace("_", "")
        self._game_mode, self._game_difficulty = mode, difficulty
        self.frameskip = self._frameskip = frameskip
        self._render_mode = render_mode
        if not release.render_mode_per_call:
            self.render_mode = render_mode

        if self._ale_release is None:
            self.ale, self.game_path = _engine().ALEInterface(), _engine().get_game_path(game)
        else:
            self.ale = _engine(".engine").ale_py.ALEInterface()
            self.game_path = _engine(".games").TODAYS_FOLDER / f"{_snake_case(game)}.bin"
            _engine(".games").check_rom(self.game_path)
            if self._ale_release.chopper_can_miss_its_end and self._game == "ChopperCommand":
                warn(
                    catalogue.SIMULATION_DIFFERS, _engine(".games").difference_of(self.game_path, 0)
                )
            self.metadata = {
                "render.modes" if self._ale_release.dotted_metadata_keys else "render_modes": _MODES
            }
        self.ale.setFloat("repeat_action_probability", float(stickiness))
        if limit is not None:
            self.ale.setInt("max_num_frames_per_episode", int(limit))
        self.seed()
        ale = self.ale
        self._action_set = ale.getLegalActionSet() if has_all_actions else ale.getMinimalActionSet()
        self.action_space = Discrete(len(self._action_set))
        height, width = ale.getScreenRGB().shape[:2]
        shapes = {"ram": (128,), "grayscale": (height, width)}
        self.observation_space = Box(0, 255, shapes.get(obs_type, (height, width, 3)), np.uint8)

    def __getstate__(self) -> dict[str, Any]:
        era = self._ale_release
        return {**EzPickle.__getstate__(self), "_ale_release": era and era.version}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with using_ale_py(state.get("_ale_release")):
            super().__setstate__(state)

    def seed(self, seed: int | None = None) -> Any:
        """Seed the frame skip and the emulator, which reloads the game. Give the two seeds."""
        if self._ale_release is None or self._ale_release.hashed_seeding:
            self.np_random, first = seeding.np_random(seed, gym=self._gym_release)
            seeds: Any = first, seeding.hash_seed(first + 1) % 2**31
            self.ale.setInt("random_seed", seeds[1])
        else:
            seeds = tuple(np.random.SeedSequence(seed).generate_state(2))
            self.np_random = seeding.RandomNumberGenerator(np.random.PCG64(seeds[0]))
            self.ale.setInt("random_seed", int(seeds[1].astype(np.int32)))
        self.ale.loadROM(self.game_path)
        is_old = self._ale_release is None
        self._choose("Mode", self.game_mode if is_old else self._game_mode)
        self._choose("Difficulty", self.game_difficulty if is_old else self._game_difficulty)
        return list(seeds) if is_old else seeds

    def _choose(self, setting: str, value: int | None) -> None:
        if value is None:
            return
        ale = self.ale
        known = ale.getAvailableModes() if setting == "Mode" else ale.getAvailableDifficulties()
        if value not in known:
            raise ArgumentError(
                f"{self._game} has no {setting.lower()} {value}. "
                f"Choose from {list(map(int, known))}."
            )
        getattr(ale, f"set{setting}")(int(value))

    def _reset_bare(self) -> Any:
        """Start an episode and give its first observation."""
        self.ale.reset_game()
        return self._get_obs()

    def _reset_with_info(self, *, seed: int | None = None, options: Any = None) -> Any:
        """Start an episode and give its first observation and an ``info``."""
        seeds = {} if seed is None else {"seeds": self.seed(seed)}
        return self._reset_bare(), {**self._get_info(), **seeds}

    reset: Any = PerRelease(
        _reset_with_info,
        atari_is_built_in=_reset_bare,
        bare_reset=BuiltinEnv._reset_with_optional_info,
    )

    def step(self, a: Any) -> Any:
        """Hold an action for the frames of one step."""
        ale, era = self.ale, self._ale_release
        try:
            action = self._action_set[
                a if isinstance(a, (int, np.integer)) else np.asarray(a).item()
            ]
        except (IndexError, TypeError, ValueError):
            raise errors.bad_action(self, a, errors.ActionIndexError) from None
        frames: Any = self.frameskip if era is None else self._frameskip
        if not isinstance(frames, (int, np.integer)):
            random = self.np_random
            frames = (random.integers if hasattr(random, "integers") else random.randint)(*frames)
        is_late = era is not None and era.done_comes_late
        was_over = is_late and ale.game_over()
        early_info = self._get_info() if era and era.lives_come_late else {}
        reward = 0.0
        for _ in range(frames):
            reward += ale.act(action)
        if self._render_mode == "human":
            self._picture_in("human")
            time.sleep(frames / _FRAMES_PER_SECOND)  # ale-py's window ran at the console's pace.
        observation, info = self._get_obs(), self._get_info()
        if early_info:
            info["lives"] = early_info["lives"]
        if self._gym_release.four_value_step:
            return observation, reward, was_over if is_late else ale.game_over(), info
        has_ended = was_over if is_late else ale.game_over(with_truncation=False)
        return observation, reward, has_ended, ale.game_truncated(), info

    def _get_info(self) -> dict[str, Any]:
        ale, era = self.ale, self._ale_release
        if era is None:
            return {"ale.lives": ale.lives()}
        info = {"lives": ale.lives()}
        if era.info_counts_frames:
            info["episode_frame_number"] = ale.getEpisodeFrameNumber()
            info["frame_number"] = ale.getFrameNumber()
        if era.info_has_picture and self._render_mode == "rgb_array":
            info["rgb"] = ale.getScreenRGB()
        return info

    def _get_image(self) -> Any:
        return self.ale.getScreenRGB() if self._ale_release else self.ale.getScreenRGB2()

    def _get_ram(self) -> Any:
        return to_ram(self.ale)

    def _get_obs(self) -> Any:
        if self._obs_type == "ram":
            return self._get_ram()
        if self._obs_type == "grayscale":
            return self.ale.getScreenGrayscale().squeeze()
        return self._get_image()

    @property
    def _n_actions(self) -> int:
        return len(self._action_set)

    def get_action_meanings(self) -> list[str]:
        """Name each action."""
        return [ACTION_MEANING[getattr(action, "value", action)] for action in self._action_set]

    def get_keys_to_action(self) -> dict[tuple[int | None, ...], int]:
        """Give the action for each set of key codes, for ``play``."""
        no_key = (None,) if self._ale_release else ()
        return {
            tuple(ord(key) for word, key in _KEYS.items() if word in meaning) or no_key: action
            for action, meaning in enumerate(self.get_action_meanings())
        }

    def clone_state(self, include_rng: bool = False) -> Any:
        """Give the emulator's state: an array of bytes up to gym 0.19, and then an ``ALEState``."""
        state = self.ale.cloneState(include_rng=include_rng)
        return state if self._ale_release else self.ale.encodeState(state)

    def clone_full_state(self) -> Any:
        """Give the emulator's state, its random stream included."""
        return AtariEnv.clone_state(self, include_rng=True)

    def restore_state(self, state: Any) -> None:
        """Go back to a state from ``clone_state`` or ``clone_full_state``."""
        self.ale.restoreState(self.ale.decodeState(state) if np.ndim(state) else state)

    restore_full_state = restore_state

    def _render_per_call(self, mode: str | None = None, close: bool = False) -> Any:
        """Give the screen as an array, or show it and say whether its window is open."""
        return self.close() if close else self._picture_in(mode or self._render_mode or "human")

    def _render_own_mode(self) -> Any:
        """Give the screen as an array. In the mode "human", each step has shown it already."""
        return None if self._render_mode == "human" else self._picture_in(self._render_mode)

    render: Any = PerRelease(_render_own_mode, render_mode_per_call=_render_per_call)

    def _picture_in(self, mode: str | None) -> Any:
        if mode == "human":
            self.viewer = self.viewer or SimpleImageViewer()
            self.viewer.imshow(self._get_image())
            return self.viewer.isopen
        if mode not in ("rgb_array", "single_rgb_array"):
            raise ArgumentError(f"AtariEnv has no render mode {mode!r}. Choose one of {_MODES}.")
        return self._get_image()

    def close(self) -> None:
        """Shut the env's window."""
        if self.viewer is not None:
            self.viewer.close()
        self.viewer = None


def _defaults(era: AlePyRelease | None) -> tuple[Any, ...]:
    """Give the obs_type, the frame skip, the chance of a sticky action, and full_action_space."""
    if era is None:
        return "ram", (2, 5), 0.0, False
    return "rgb", 5 if era.v5_has_all_actions else 4, 0.25, era.v5_has_all_actions


def _snake_case(game: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", game).lower()
