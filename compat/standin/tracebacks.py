"""When a run dies of a known change that nothing here can correct, say so under its traceback."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from functools import wraps
from pathlib import Path
from traceback import walk_tb
from typing import Any

from ..errors import CompatError
from ..restored.hooks import after_import

_OLD_NUMPY = (
    "This line relies on a rule of NumPy 1 that was not restored for it. If it is in an installed "
    "package, list that in legacy-packages under [tool.gym-compat]. Otherwise "
)
_RESTART_A_SCRIPT = ("install", "rewrite_the_rest")
_OLD_TRAINER = (
    "This code was written for Stable-Baselines3 1.x, and a later one is installed. Install the "
    "old one with `gym-compat deps`, or with: pip install --no-deps 'stable-baselines3<2'"
)
_UPGRADE = (
    "A library written for Gymnasium was given an env with gym's old API. "
    "Pass it compat.upgrade(env), or make the env with compat.make."
)
# The message's pattern, the NumPy that brought the change, and the way out.
_NOTES = [
    (
        r"Python integer -?\d+ out of bounds for u?int",
        "2",
        _OLD_NUMPY + "widen the small integer with int() before the arithmetic.",
    ),
    (
        r"only 0-dimensional arrays can be converted to Python scalars",
        "2",
        _OLD_NUMPY + "take the number out of the array with .item().",
    ),
    (
        r"Unable to avoid copy while creating an array",
        "2",
        _OLD_NUMPY + "replace np.array(x, copy=False) with np.asarray(x).",
    ),
    (
        r"`(ptp|itemset|newbyteorder)` was removed from the ndarray"
        r"|'numpy.ndarray' object has no attribute '(ptp|itemset|newbyteorder|tostring)'",
        "2",
        _OLD_NUMPY + "use np.ptp(a), a[i] = x, a.view(a.dtype.newbyteorder()) or a.tobytes().",
    ),
    (
        r"binary mode of fromstring is removed|must be 3-dimensional vectors"
        r"|arrays to stack must be passed as a .sequence.|unexpected keyword argument 'newshape'",
        "",
        _OLD_NUMPY + "change the call as the message says.",
    ),
    *(
        (
            f"No module named '{module}'",
            "",
            f"{module} has a stand-in here, which needs: pip install 'gym-compat[{extra}]'",
        )
        for module, extra in (("atari_py", "atari"), ("mujoco_py", "mujoco"))
    ),
    (
        r"Population must be a sequence",
        "",
        "Up to Python 3.10 random.sample took a set. Give it tuple(the_set), which draws alike.",
    ),
    (
        r"Can't (pickle|get) local object|finished its bootstrapping phase",
        "",
        "On Linux, multiprocessing forked by default up to Python 3.13. To have that again, "
        'call multiprocessing.set_start_method("fork") first.',
    ),
    (
        r"The requested array has an inhomogeneous shape",
        "",
        _OLD_NUMPY + "give the ragged data to np.array with dtype=object.",
    ),
    (
        r"must inherit from the gymnasium\.Env|not a Gymnasium environment|Missing shimmy"
        r"|Expected env to be a `gymnasium\.Env`|Gym is incompatible with Gymnasium"
        r"|not enough values to unpack \(expected 5, got 4\)"
        r"|reset(_bare)?\(\) got an unexpected keyword argument '(seed|options)'",
        "",
        _UPGRADE,
    ),
    (
        r"^'ale\.lives'$",
        "",
        "Atari's info had 'ale.lives' up to gym 0.19, and 'lives' after it. Use --gym 0.19.",
    ),
    (
        r"object has no attribute 'monitor'",
        "",
        "env.monitor left gym in 0.7. In place of env.monitor.start(folder), write "
        "env = gym.wrappers.Monitor(env, folder), and finish with env.close().",
    ),
    (
        r"No module named 'pettingzoo\.|cannot import name '\w+_v\d+' from 'pettingzoo"
        r"|is now deprecated, use \w+_v\d|(MAgent|MPE) has been moved",
        "",
        "Today's PettingZoo lacks this game or this version of it. Pin the old PettingZoo and run "
        "`gym-compat deps`, or take a later version of the game with --pettingzoo 1.18.",
    ),
    (
        r"mujoco v2 and v3 based environments have been moved",
        "",
        "Gymnasium keeps this id for itself. For gym's robot, make the env with compat.make.",
    ),
]


def note_for(error: BaseException | None) -> str | None:
    """Give the way out of an exception, or of one that caused it, if it is a known one."""
    numpy = getattr(sys.modules.get("numpy"), "__version__", "")
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        for pattern, needs, note in _NOTES:
            if numpy.startswith(needs) and re.search(pattern, str(error)):
                return _OLD_TRAINER if note is _UPGRADE and _is_in_trainer(error) else note
        if isinstance(error, ModuleNotFoundError) and (file := _file_requiring(error.name or "")):
            return f"{file} requires this package. Install what it lists with: gym-compat deps"
        if isinstance(error, ImportError) and (error.name or "").startswith("stable_baselines3."):
            return _OLD_TRAINER
        if _is_position_taken_for_label(error):
            return "Before pandas 3, series[0] fell back on the position. Write series.iloc[0]."
        error = error.__cause__ or error.__context__
    return None


def _file_requiring(module: str) -> str:
    from ..config.project import Project
    from ..config.requirement import Role
    from ..config.text import shown

    project = Project(Path(sys.argv[0]).parent if os.path.isfile(sys.argv[0]) else None)
    with suppress(CompatError):
        for folder in project.folders if module and "." not in module else ():
            for declared in project.declared(folder, None, [Role.NEEDED]):
                if declared.provides(module):
                    return shown(declared.path)
    return ""


def _modules_of(error: BaseException) -> list[str]:
    return [str(frame.f_globals.get("__name__")) for frame, _ in walk_tb(error.__traceback__)]


def _is_in_trainer(error: BaseException) -> bool:
    return any(name.startswith("stable_baselines3.") for name in _modules_of(error))


def _is_position_taken_for_label(error: BaseException) -> bool:
    is_number = isinstance(error, KeyError) and str(error).lstrip("-").isdigit()
    return is_number and "pandas.core.series" in _modules_of(error)


def _from_the_script(traceback: Any) -> Any:
    """Drop the frames that started the main script, which Python itself runs without any."""
    main, entry = vars(sys.modules["__main__"]), traceback
    while entry is not None and entry.tb_frame.f_globals is not main:
        entry = entry.tb_next
    while entry is not None and main.get("__spec__") is None:
        frame = entry.tb_frame
        if frame.f_globals is main and frame.f_code.co_name == "<module>":
            traceback = entry
        elif frame.f_code.co_name not in _RESTART_A_SCRIPT:
            break
        entry = entry.tb_next
    return traceback


class _NotingHook:
    def __init__(self, previous: Any) -> None:
        self._previous = previous

    def __call__(self, kind: Any, error: BaseException, traceback: Any) -> None:
        error.__traceback__ = traceback = _from_the_script(traceback)
        self._previous(kind, error, traceback)
        if (note := note_for(error)) is not None:
            print(f"gym-compat: {note}", file=sys.stderr)


def add_notes() -> None:
    """Print the note after the traceback of an uncaught exception."""
    if not isinstance(sys.excepthook, _NotingHook):
        sys.excepthook = _NotingHook(sys.excepthook)
    after_import("IPython.core.interactiveshell", _add_notes_to_cells)


def _add_notes_to_cells(module: Any) -> None:
    show = module.InteractiveShell.showtraceback

    @wraps(show)
    def showtraceback(shell: Any, *args: Any, **kwargs: Any) -> None:
        show(shell, *args, **kwargs)
        if (note := note_for(sys.exc_info()[1])) is not None:
            print(f"gym-compat: {note}", file=sys.stderr, flush=True)

    module.InteractiveShell.showtraceback = showtraceback
