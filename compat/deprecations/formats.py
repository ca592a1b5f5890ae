"""What the report and the baseline share: JSON that names its format and version."""

from __future__ import annotations

import json
from typing import Any

from ..errors import CompatValueError


def parse(text: bytes) -> Any:
    """Give the JSON's value, or None if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def check_header(header: Any, path: object, name: str, version: int, remedy: str) -> None:
    """Refuse a file of another format, or of a later version."""
    is_ours = isinstance(header, dict) and header.get("format") == name
    found = header.get("version") if is_ours else None
    if type(found) is not int or found < 1:
        raise CompatValueError(f"{path} is damaged, or is not a {name}. {remedy}")
    if found > version:
        raise CompatValueError(
            f"{path} is a {name} of version {found}, and this release reads up to {version}. "
            "Upgrade gym-compat."
        )
