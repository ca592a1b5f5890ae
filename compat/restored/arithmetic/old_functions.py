"""NumPy's functions as they were, in terms of today's, which each takes as its first argument."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from . import changes
from .builtin_rules import Arguments, Options
from .conversions import as_array, as_list, has_one_element
from .promotion import is_numeric, promoted

RULES: dict[Any, Callable[[Any, Arguments, Options], Any]] = {}
METHOD_RULES: dict[str, Callable[[Any, Arguments, Options], Any]] = {}


def _restores(names: str, advice: str = "") -> Callable[[Any], Any]:
    """Register a function. It gives NotImplemented for arguments whose result has not changed."""

    def register(old: Any) -> Any:
        def rule(today: Any, args: Arguments, kwargs: Options) -> Any:
            if "out" in kwargs or not all(map(_is_plain_data, (*args, *kwargs.values()))):
                return None
            try:
                result = old(today, *args, **kwargs)
            except (IndexError, TypeError, ValueError):
                return None  # Today's function takes other arguments, or gives the error.
            if result is NotImplemented:
                return None
            if advice and changes.is_watched():
                found = changes.outcome(today, *args, **kwargs)
                changes.warn_of(changes.difference(result, found), advice)
            return partial(changes.same, result)

        for name in names.split():
            if name.startswith("."):
                METHOD_RULES[name[1:]] = rule
            else:
                home, _, last = name.rpartition(".")
                RULES[getattr(getattr(np, home) if home else np, last)] = rule
        return old

    return register


def _is_plain_data(value: Any) -> bool:
    kinds = (list, tuple, str, bytes, type, np.dtype, type(None))
    return is_numeric(value) or type(value) is np.ndarray or isinstance(value, kinds)


def _widened(value: Any) -> Any:
    """Give a narrow scalar as one of Python's. With any Python number, it came to the same."""
    return value.item() if is_numeric(value) and getattr(value, "shape", None) == () else value


@_restores("linspace logspace", "`float()` on each end")
def _spaced(today: Any, start: Any, stop: Any, *rest: Any, **options: Any) -> Any:
    ends = _widened(start), _widened(stop)
    return (
        NotImplemented if ends[0] is start and ends[1] is stop else today(*ends, *rest, **options)
    )


@_restores("arange", "`.item()` on each argument")
def _arange(today: Any, *args: Any, **options: Any) -> Any:
    has_narrow = any(isinstance(x, (np.float16, np.float32)) for x in args)
    if not (has_narrow or any(map(has_one_element, args))):
        return NotImplemented
    values = map(_widened, args) if {int, float} & set(map(type, args)) else args
    return today(*(x.flat[0] if has_one_element(x) else x for x in values), **options)


@_restores("percentile quantile nanpercentile nanquantile", "`q=np.float64(q)` and `method=`")
def _quantile(today: Any, a: Any, q: Any, *rest: Any, **options: Any) -> Any:
    if "interpolation" in options:
        options["method"] = options.pop("interpolation")
    q = np.float64(q) if np.ndim(q) == 0 else q
    return NotImplemented if rest[1:] else today(as_array(a), q, *rest, **options)


@_restores("isclose allclose", "operands that have one dtype")
def _close(today: Any, a: Any, b: Any, *rest: Any, **options: Any) -> Any:
    if not (is_numeric(a) and is_numeric(b)) or (np.ndim(a) and np.ndim(b)):
        return NotImplemented
    return today(*promoted(None, (a, b)), *rest, **options)


@_restores("select", "choices and a default that have one dtype")
def _select(today: Any, condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    if not all(map(is_numeric, values := [*choicelist, default])):
        return NotImplemented
    *choices, default = promoted(None, values)
    return today(condlist, choices, default)


@_restores("choose", "choices that have one dtype")
def _choose(today: Any, a: Any, choices: Any, **options: Any) -> Any:
    if type(choices) not in (list, tuple) or not all(map(is_numeric, choices)):
        return NotImplemented
    return today(a, promoted(None, choices), **options)


@_restores("full full_like", "a value that the dtype can hold")
def _full(today: Any, *args: Any, **options: Any) -> Any:
    value = options["fill_value"] if "fill_value" in options else args[1]
    if type(value) is not int or 0 <= value < 128:
        return NotImplemented
    if "fill_value" in options:
        return today(*args, **{**options, "fill_value": np.array(value)})
    return today(args[0], np.array(value), *args[2:], **options)


@_restores("cross", "vectors of three elements, of which the last may be 0")
def _cross(today: Any, a: Any, b: Any) -> Any:
    pair = np.asarray(a), np.asarray(b)
    sizes = [vectors.shape[-1] for vectors in pair]
    if 2 not in sizes:
        return NotImplemented
    padded = (np.pad(v, [(0, 0)] * (v.ndim - 1) + [(0, 3 - v.shape[-1])]) for v in pair)
    return today(*padded)[..., slice(None) if 3 in sizes else 2]


@_restores("linalg.eig linalg.eigvals", "`.real` where the values are real")
def _eigenvalues(today: Any, a: Any) -> Any:
    found = today(a)
    values = found[0] if isinstance(found, tuple) else found
    if np.iscomplexobj(a) or values.imag.any():
        return found
    return type(found)(*(x.real for x in found)) if isinstance(found, tuple) else found.real


@_restores(
    "argsort argpartition .argsort .argpartition", '`kind="stable"`, whose ties stay in order'
)
def _order(today: Any, *args: Any, **options: Any) -> Any:
    """Today's vectorised sort leaves ties in another order. Long doubles still get the old one."""
    owner = getattr(today, "__self__", None)
    data, *rest = (owner, *args) if isinstance(owner, np.ndarray) else args
    if (data := np.asarray(data)).dtype.kind not in "iuf" or options.get("kind"):
        return NotImplemented
    return getattr(data.astype(np.longdouble), today.__name__)(*rest, **options)


@_restores(".astype", "`.item()` on each array of one element")
def _astype(today: Any, dtype: Any, **options: Any) -> Any:
    array = today.__self__
    if array.dtype != object or not any(map(has_one_element, array.flat)):
        return NotImplemented
    items = [x.item() if has_one_element(x) else x for x in array.flat]
    is_number = np.dtype(dtype).kind in "biufc"
    return np.array(items, dtype).reshape(array.shape) if is_number else NotImplemented


@_restores("fromstring", "`np.frombuffer(data, dtype).copy()`")
def _fromstring(today: Any, string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> Any:
    data = string.encode() if isinstance(string, str) else string
    return NotImplemented if sep else np.frombuffer(data, dtype, count).copy()


@_restores("reshape", "the shape as the second argument")
def _reshape(today: Any, a: Any, *, newshape: Any, **options: Any) -> Any:
    return today(a, newshape, **options)


@_restores("unique", "`.ravel()` on the inverse")
def _unique(today: Any, ar: Any, **options: Any) -> Any:
    if not options.get("return_inverse") or options.get("axis") is not None:
        return NotImplemented
    return today(np.ravel(ar), **options)


@_restores("count_nonzero")
def _count(today: Any, a: Any) -> Any:
    return int(today(a))


def _as_list(today: Any, args: Arguments, kwargs: Options) -> Any:
    """These gave lists for any data, such as a range or a column of pandas."""
    return lambda: as_list(today(*args, **kwargs))


_GAVE_LISTS = "meshgrid broadcast_arrays gradient atleast_1d atleast_2d atleast_3d"
RULES.update({getattr(np, name): _as_list for name in _GAVE_LISTS.split()})
