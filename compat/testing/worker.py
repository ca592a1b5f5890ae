"""The process in which a factory's env lives."""

from __future__ import annotations

import importlib
import os
import pickle
import sys
import traceback
from contextlib import suppress
from typing import Any, BinaryIO

import gymnasium

from ..config import installed_gym
from ..conventions.seed import seed_global_generators
from ..deprecations import emit
from ..standin import install
from ..vector.ending import end_with_parent
from .players import Player


def serve() -> None:
    """Make the env, and answer calls until the other end closes."""
    end_with_parent()
    requests, answers = _take_pipes()
    del sys.argv[1:]
    setup = pickle.load(requests)
    player = None
    with emit.muted(), suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            method, arguments = pickle.load(requests)
            try:
                player = player or _make_player(*setup)
                answer = pickle.dumps((None, getattr(player, method)(*arguments)))
            except Exception as error:  # As text, since the caller may lack its class.
                answer = pickle.dumps((repr(error), traceback.format_exc()))
            answers.write(answer)
            answers.flush()
    if player is not None:
        player.env.close()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes out of the way of an env that prints or reads."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return pipes


def _make_player(gym: Any, pettingzoo: Any, work: bytes) -> Player:
    if gym or pettingzoo:
        install(gym or None, pettingzoo=pettingzoo or None)
    seed_global_generators(0)  # Packages draw mazes and tables on import and on construction.
    factory, rules = pickle.loads(work)
    env = _make(factory, rules.render_mode) if isinstance(factory, str) else factory()
    return Player(env, rules)


def _make(id: str, render_mode: str | None) -> Any:
    module, _, name = id.rpartition(":")
    if module:
        importlib.import_module(module)
    is_legacy = installed_gym() is not None or sys.modules.get("gym") is not None
    if is_legacy and not (module and name in gymnasium.registry):
        from ..standin.making import make

        return make(id, render_mode=render_mode)
    mode: dict[str, Any] = {} if render_mode is None else {"render_mode": render_mode}
    return gymnasium.make(name, **mode)
