"""What Python, NumPy and pandas removed: names that would now raise, and NumPy 1's arithmetic."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ..deprecations import catalogue
from ..errors import CompatValueError
from . import aliases, hooks, old_python, pandas_append

CODES = tuple(code for code in catalogue.BY_CODE if code.startswith("GYM5"))
_PRIVATE_IN_NUMPY_2 = """
    arraypad arraysetops function_base histograms index_tricks nanfunctions polynomial shape_base
    twodim_base type_check ufunclike utils
"""


def checked_codes(codes: Iterable[str]) -> set[str]:
    """Refuse a code that names nothing which can be left off."""
    given = [codes] if isinstance(codes, str) else codes
    names = {name.strip().upper() for code in given for name in str(code).split(",")}
    if unknown := sorted(names - set(CODES)):
        raise CompatValueError(
            f"{', '.join(unknown)} cannot be left off. Choose from {', '.join(CODES)}."
        )
    return names


def restore_names(without: Collection[str]) -> None:
    """Restore the names, in each library once something else imports it."""
    hooks.switched_off.update(without)
    hooks.after_import("numpy", aliases.restore_numpy)
    hooks.after_import("collections", aliases.restore_collections)
    hooks.after_import("pandas", pandas_append.restore)
    for name in old_python.RENAMED:
        hooks.after_import(name, old_python.restore_renamed)
    for name in ("imp", "pipes"):
        hooks.if_missing(name, catalogue.PYTHON_REMOVAL, "old_python")
    for name in _PRIVATE_IN_NUMPY_2.split():
        hooks.if_missing(f"numpy.lib.{name}", catalogue.NUMPY_ALIAS, "numpy_modules")
    hooks.if_missing("pkg_resources", catalogue.PKG_RESOURCES, "resources")
    hooks.if_missing("distutils", catalogue.DISTUTILS, None)
    for name in ("version", "util", "spawn"):
        hooks.if_missing(f"distutils.{name}", catalogue.DISTUTILS, "old_distutils")
