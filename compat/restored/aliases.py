"""The aliases that NumPy and ``collections`` dropped."""

from __future__ import annotations

import builtins
import collections.abc
import math
import warnings
from functools import reduce
from types import ModuleType
from typing import Any

from ..deprecations import catalogue
from .hooks import add_attributes

BUILTINS = {name: name for name in ("bool", "complex", "float", "int", "object", "str")}
BUILTINS.update(long="int", unicode="str")
RENAMED = {
    **dict.fromkeys(["Inf", "Infinity", "infty", "PINF"], "inf"),
    **dict.fromkeys(["NaN", "NAN"], "nan"),
    **dict.fromkeys(["complex_", "cfloat"], "complex128"),
    **dict.fromkeys(["unicode_", "str0"], "str_"),
    **dict.fromkeys(["string_", "bytes0"], "bytes_"),
    "bool8": "bool_",
    "float_": "float64",
    "longfloat": "longdouble",
    "singlecomplex": "complex64",
    **dict.fromkeys(["clongfloat", "longcomplex"], "clongdouble"),
    "void0": "void",
    "int0": "intp",
    "uint0": "uintp",
    "object0": "object_",
    "alltrue": "all",
    "sometrue": "any",
    "product": "prod",
    "cumproduct": "cumprod",
    "round_": "round",
    "row_stack": "vstack",
    "mat": "asmatrix",
    "trapz": "trapezoid",
    "typeDict": "sctypeDict",
    "AxisError": "exceptions.AxisError",
    "ComplexWarning": "exceptions.ComplexWarning",
    "RankWarning": "exceptions.RankWarning",
    "VisibleDeprecationWarning": "exceptions.VisibleDeprecationWarning",
}


def restore_numpy(numpy: Any) -> None:
    """Add ``np.float``, ``np.Inf`` and kin."""

    def asfarray(a: Any, dtype: Any = float) -> Any:
        return numpy.asarray(a, dtype if numpy.issubdtype(dtype, numpy.inexact) else float)

    def in1d(values: Any, *args: Any, **kwargs: Any) -> Any:
        return numpy.isin(values, *args, **kwargs).ravel()

    class Casts:
        def __getitem__(self, dtype: Any) -> Any:
            return lambda a: numpy.array(a).astype(dtype)

    def issubsctype(value: Any, kind: Any) -> Any:
        return numpy.issubdtype(value.dtype if isinstance(value, numpy.ndarray) else value, kind)

    def sctypes() -> dict[str, list[type]]:
        codes = {"int": "bhil", "uint": "BHIL", "float": "efdg", "complex": "FDG"}
        types = {kind: [numpy.dtype(code).type for code in codes[kind]] for kind in codes}
        return {**types, "others": [bool, object, bytes, str, numpy.void]}

    others = {
        "cast": (Casts(), "np.asarray(a, dtype)"),
        "issubsctype": (issubsctype, "np.issubdtype"),
        "msort": (lambda a: numpy.sort(a, axis=0), "np.sort(a, axis=0)"),
        "sctypes": (sctypes(), "np.issubdtype"),
        "NINF": (-math.inf, "-np.inf"),
        "PZERO": (0.0, "0.0"),
        "NZERO": (-0.0, "-0.0"),
        "math": (math, "math"),
        "warnings": (warnings, "warnings"),
        "asscalar": (lambda a: a.item(), "a.item()"),
        "alen": (lambda a: len(numpy.atleast_1d(a)), "len"),
        "asfarray": (asfarray, "np.asarray(a, float)"),
        "in1d": (in1d, "np.isin"),
    }

    def find(name: str) -> Any:
        if name in BUILTINS:
            value, new = getattr(builtins, BUILTINS[name]), BUILTINS[name]
        elif name in RENAMED:
            value, new = reduce(getattr, RENAMED[name].split("."), numpy), f"np.{RENAMED[name]}"
        elif name in others:
            value, new = others[name]
        else:
            return None
        return value, f"Replace `np.{name}` with `{new}`."

    add_attributes(numpy, catalogue.NUMPY_ALIAS, find)
    pad = numpy.pad, "Replace `np.lib.pad` with `np.pad`."
    add_attributes(numpy.lib, catalogue.NUMPY_ALIAS, {"pad": pad}.get)


def restore_collections(module: ModuleType) -> None:
    """Add ``collections.Iterable`` and kin."""
    names = set(collections.abc.__all__) - {"Buffer"}

    def find(name: str) -> Any:
        return (getattr(collections.abc, name), f"It is `{name}`.") if name in names else None

    add_attributes(module, catalogue.COLLECTIONS_ABC, find)
