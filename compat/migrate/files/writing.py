"""Replace several files so that a failure leaves all of them as they were."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ...errors import CompatRuntimeError
from .source import Source


def write_all(contents: Mapping[Source, bytes]) -> None:
    """Write every new file beside the old one, and only then move them into place."""
    staged: dict[str, Path] = {}
    try:
        for source, data in contents.items():
            target = source.path.resolve()
            try:
                if target.read_bytes() != source.data:
                    raise OSError(0, "it changed while fix was running")
                handle, name = tempfile.mkstemp(dir=target.parent, prefix=".gym-compat-")
                staged[name] = target
                with open(handle, "wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(handle)
                shutil.copymode(target, name)
            except OSError as error:
                raise CompatRuntimeError(
                    f"{source.shown} could not be written ({error.strerror}), so no file was "
                    "changed. Mend that, and run fix again."
                ) from None
            with contextlib.suppress(OSError, AttributeError):  # Only root may give files away.
                os.chown(name, target.stat().st_uid, target.stat().st_gid)
        for name, target in staged.items():
            os.replace(name, target)
    finally:
        for name in staged:
            Path(name).unlink(missing_ok=True)
