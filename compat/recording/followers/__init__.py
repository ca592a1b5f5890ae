"""Turn the calls of each kind of env into the same events, game by game."""

from __future__ import annotations

from typing import Any

from ...adapters.kinds import EnvKind
from .agents import AECFollower, ParallelFollower, check_frame_per
from .base import Follower, Listener, Step
from .vector import VectorFollower

__all__ = ["Follower", "Listener", "Step", "VectorFollower", "check_frame_per", "follower_of"]


def follower_of(env: Any, kind: EnvKind, frame_per: str = "turn") -> Follower:
    """Give the follower for an env of a kind."""
    if kind == "AEC":
        return AECFollower(env, frame_per)
    return {"single": Follower, "parallel": ParallelFollower, "vector": VectorFollower}[kind](env)
