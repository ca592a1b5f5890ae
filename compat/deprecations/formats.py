"""What the report and the baseline share: JSON that names its format and version."""

from __future__ import annotations

import json
import os
from typing import Any

from ..config.text import DEPTH_LIMIT, SIZE_LIMIT, parse_within_limit, printable
from ..errors import CompatValueError


def refusal(path: object, words: str) -> CompatValueError:
    """Make an error that starts with a file's name."""
    return CompatValueError(printable(f"{path} {words}"))


def read_bytes(path: str | os.PathLike[str], remedy: str) -> bytes:
    """Read a file that is within the limit."""
    with open(path, "rb") as file:
        data = file.read(SIZE_LIMIT + 1)
    if len(data) > SIZE_LIMIT:
        raise refusal(path, f"is larger than the limit of {SIZE_LIMIT:,} bytes. {remedy}")
    return data


def parse(text: bytes, path: object, remedy: str) -> Any:
    """Give the JSON's value, or None if it is not JSON."""
    try:
        return parse_within_limit(json.loads, text)
    except RecursionError:
        words = f"is nested more deeply than the limit of {DEPTH_LIMIT} levels. {remedy}"
        raise refusal(path, words) from None
    except ValueError:
        return None


def check_header(header: Any, path: object, name: str, version: int, remedy: str) -> None:
    """Refuse a file of another format, or of a later version."""
    is_ours = isinstance(header, dict) and header.get("format") == name
    found = header.get("version") if is_ours else None
    if type(found) is not int or found < 1:
        raise refusal(path, f"is damaged, or is not a {name}. {remedy}")
    if found > version:
        raise refusal(
            path,
            f"is a {name} of version {found}, and this release reads up to {version}. "
            "Upgrade gym-compat.",
        )
