"""Replace several files so that a failure leaves all of them as they were."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections.abc import Mapping

from ...config.text import printable
from ...errors import CompatRuntimeError
from ...files import atomic_write
from .source import Source


def write_all(contents: Mapping[Source, bytes]) -> None:
    """Write every new file beside the old one, and only then move them into place."""
    with contextlib.ExitStack() as drafts:
        for source, data in contents.items():
            target = source.path.resolve()
            try:
                if target.read_bytes() != source.data:
                    raise OSError(0, "it changed while the command was running")
                draft = drafts.enter_context(atomic_write(target, binary=True))
                shutil.copymode(target, draft.name)
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
            except OSError as error:
                raise CompatRuntimeError(
                    f"{printable(source.shown)} could not be written ({error.strerror}), so no "
                    "file was changed. Correct that, and run the command again."
                ) from None
            with contextlib.suppress(OSError, AttributeError):  # Only root may give files away.
                os.chown(draft.name, target.stat().st_uid, target.stat().st_gid)
