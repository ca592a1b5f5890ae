"""``DataFrame.append`` and ``Series.append``, which pandas 2 removed."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..deprecations import catalogue, warn
from .hooks import switched_off


class _Method:
    """Raises AttributeError when switched off, so that pandas goes on to look for a column."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __get__(self, table: Any, owner: Any = None) -> Any:
        if catalogue.PANDAS_APPEND.code in switched_off:
            raise AttributeError("append")
        return self._function if table is None else partial(self._function, table)


def restore(pandas: Any) -> None:
    """Add both methods, unless this pandas has them."""

    def append_rows(
        self: Any,
        other: Any,
        ignore_index: bool = False,
        verify_integrity: bool = False,
        sort: bool = False,
    ) -> Any:
        warn(catalogue.PANDAS_APPEND)
        if isinstance(other, dict):
            other = pandas.Series(other)
        if isinstance(other, pandas.Series):
            if other.name is None and not ignore_index:
                raise TypeError("A row without a name can only be appended with ignore_index=True.")
            parts = [other.to_frame().T.infer_objects().rename_axis(self.index.names)]
        elif not isinstance(other, list):
            parts = [other]
        elif all(isinstance(part, pandas.DataFrame) for part in other):
            parts = other
        else:
            parts = [pandas.DataFrame(other)]
        return pandas.concat(
            [self, *parts], ignore_index=ignore_index, verify_integrity=verify_integrity, sort=sort
        )

    def append_values(
        self: Any, to_append: Any, ignore_index: bool = False, verify_integrity: bool = False
    ) -> Any:
        warn(catalogue.PANDAS_APPEND)
        parts = to_append if isinstance(to_append, (list, tuple)) else [to_append]
        return pandas.concat(
            [self, *parts], ignore_index=ignore_index, verify_integrity=verify_integrity
        )

    for cls, function in ((pandas.DataFrame, append_rows), (pandas.Series, append_values)):
        if not hasattr(cls, "append"):
            cls.append = _Method(function)
