"""Read a JSON file of a Monitor's folder, within limits of size and nesting."""

from __future__ import annotations

import itertools
import json
import os
from typing import Any

from ...config.text import DEPTH_LIMIT

_MOST_BYTES = 2_000_000_000  # A journal of some twenty million episodes.
_STEPS = {**dict.fromkeys(b"[{", 1), **dict.fromkeys(b"]}", -1)}
_OTHER_BYTES = bytes(set(range(256)) - {*_STEPS, *b'"'})


def read_json(path: str) -> Any:
    """Give a file's value, or raise ValueError or OSError."""
    return json.loads(json_text(path))


def json_text(path: str, encoding: str | None = None) -> str:
    """Give the text of a file of JSON values, if it is safe to parse."""
    if os.path.getsize(path) > _MOST_BYTES:
        raise ValueError(f"it is larger than the limit of {_MOST_BYTES // 10**9} GB")
    with open(path, "rb") as file:
        content = file.read()
    text = content.decode(encoding or json.detect_encoding(content))
    if _depth(text) > DEPTH_LIMIT:  # json would run out of stack.
        raise ValueError(f"it is nested deeper than the limit of {DEPTH_LIMIT} levels")
    return text


def _depth(text: str) -> int:
    unescaped = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _OTHER_BYTES).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    return max(itertools.accumulate(map(_STEPS.__getitem__, brackets)), default=0)
