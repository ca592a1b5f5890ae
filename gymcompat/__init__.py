"""A second name for ``compat``, which also works in a project that has a ``compat`` of its own."""

import importlib.util
import os
import sys

TYPE_CHECKING = False  # Spares the import of typing.
if TYPE_CHECKING:
    from compat import *  # noqa: F403


def _load_package() -> None:
    init = os.path.join(os.path.dirname(os.path.dirname(__file__)), "compat", "__init__.py")
    loaded = getattr(sys.modules.get("compat"), "__file__", None)
    if loaded and os.path.realpath(loaded) == os.path.realpath(init):
        sys.modules[__name__] = sys.modules["compat"]
        return
    # Load the package under this name alone, so that "compat" stays free for the user's module.
    spec = importlib.util.spec_from_file_location(__name__, init)
    assert spec is not None
    assert spec.loader is not None
    package = sys.modules[__name__] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


_load_package()
