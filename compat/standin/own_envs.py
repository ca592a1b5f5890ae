"""Report the calls on the user's own envs, which pass through no code of ours."""

from __future__ import annotations

import sys
import threading
from types import FrameType

from ..deprecations import catalogue, is_library, report

_CORE = f"{__name__.partition('.')[0]}.core"
_METHODS = frozenset({"step", "reset", "seed", "render"})


def watch() -> None:
    """Look at each return in this process. A profiler that starts later takes our place."""
    threading.setprofile(_on_event)
    sys.setprofile(_on_event)


def _on_event(frame: FrameType, event: str, result: object) -> None:
    if event != "return" or frame.f_code.co_name not in _METHODS or frame.f_back is None:
        return
    caller, code = frame.f_back, frame.f_code
    if not code.co_argcount or any(
        is_library(f.f_globals.get("__name__")) for f in (frame, caller)
    ):
        return
    # Not imported, since this may be running within any other import.
    old_env = getattr(sys.modules.get(_CORE), "Env", ())
    if isinstance(frame.f_locals.get(code.co_varnames[0]), old_env) and (
        use := _use(frame, result)
    ):
        report.note(use.code, caller.f_code.co_filename, caller.f_lineno, False)


def _use(frame: FrameType, result: object) -> catalogue.Entry | None:
    name, values = frame.f_code.co_name, result if isinstance(result, tuple) else ()
    if name == "step":
        return catalogue.FOUR_VALUE_STEP if len(values) == 4 else None
    if name == "reset":
        has_info = len(values) == 2 and isinstance(values[1], dict)
        return None if has_info or result is None else catalogue.BARE_RESET
    if name == "render":
        takes_mode = "mode" in frame.f_code.co_varnames[: frame.f_code.co_argcount]
        return catalogue.RENDER_MODE_PER_CALL if takes_mode else None
    return catalogue.SEED_METHOD
