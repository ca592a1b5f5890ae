"""Env ids and entry points, as text."""

from __future__ import annotations

import importlib
import re
from functools import reduce
from typing import Any

from ..envs import families
from ..errors import CompatTypeError, CompatValueError
from .moved import import_moved

ENV_ID_RE = re.compile(r"(?:(?P<namespace>[\w:-]+)/)?(?P<name>[\w:.-]+?)(?:-v(?P<version>\d+))?")

# Where the envs that gym's entry points name are kept here, which holds even beside real gym.
_OWN_ENVS = {
    "gym.envs.classic_control": "envs.classic_control",
    "gym.envs.toy_text": "envs.toy_text",
    "gym.envs.unittest": "envs.unittest",
}


def parse_env_id(id: str) -> tuple[str | None, str, int | None]:
    """Split ``namespace/Name-v3`` into its parts, of which only the name is required."""
    if not isinstance(id, str):
        raise CompatTypeError(f"The {type(id).__name__} {id!r} is no env id. Give a string.")
    match = ENV_ID_RE.fullmatch(id)
    if match is None:
        raise CompatValueError(f"{id!r} is a malformed environment ID. Write it as Name-v0.")
    version = match["version"]
    return match["namespace"], match["name"], None if version is None else int(version)


def get_env_id(ns: str | None, name: str, version: int | None) -> str:
    """Join the parts of an id."""
    return ("" if ns is None else f"{ns}/") + name + ("" if version is None else f"-v{version}")


def load(name: str) -> Any:
    """Import what ``module:attribute`` names."""
    module, colon, attribute = (part.strip() for part in name.partition(":"))
    if not colon:
        raise CompatValueError(f"{name!r} is no entry point. Write it as module:ClassName.")
    for source in families.PATHS.get(module, ()):
        if attribute in families.names_in(source):
            return families.attribute_of(source, attribute)
    home = _OWN_ENVS.get(".".join(module.split(".")[:3]))
    if home is not None:
        own = importlib.import_module(f"..{home}", __package__)
        if hasattr(own, attribute):
            return getattr(own, attribute)
    return reduce(getattr, attribute.split("."), import_moved(module))
