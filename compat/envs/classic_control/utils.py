"""Reading the ``options`` of a reset."""

from __future__ import annotations

from typing import Any

from ...errors import CompatValueError


def verify_number_and_cast(x: Any) -> float:
    """Give an option as a float."""
    try:
        return float(x)
    except (TypeError, ValueError):
        raise CompatValueError(
            f"reset() was given the option {x!r}, which is not a number. Give a float."
        ) from None


def maybe_parse_reset_bounds(
    options: Any, default_low: float, default_high: float
) -> tuple[float, float]:
    """Give the range of the first state: the options "low" and "high", or else the defaults."""
    if options is None:
        return default_low, default_high
    low = verify_number_and_cast(options.get("low", default_low))
    high = verify_number_and_cast(options.get("high", default_high))
    if low > high:
        raise CompatValueError(
            f"reset() was given the bounds low={low} and high={high}. Make low the smaller."
        )
    return low, high
