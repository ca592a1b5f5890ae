"""gym's Box."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np

from ..errors import CompatTypeError, CompatValueError, SpaceError
from .space import Space, given


class Box(Space, gymnasium.spaces.Box):
    """Arrays between two bounds. Bounds that cross, are NaN or overflow the dtype are accepted."""

    def __init__(
        self, low: Any, high: Any, shape: Any = None, dtype: Any = None, seed: Any = None
    ) -> None:
        shape = _shape_of(low, high, shape)
        dtype = np.dtype(self._default_dtype(high) if dtype is None else dtype)
        stay_scalars = self._gym_release.box_keeps_scalar_bounds and not shape and np.isscalar(low)
        low, high = np.broadcast_to(low, shape), np.broadcast_to(high, shape)
        self.low = self._cast(low, dtype, upper=False)
        self.high = self._cast(high, dtype, upper=True)
        if stay_scalars:
            self.low, self.high = self.low[()], self.high[()]
        if not self._gym_release.box_notes_bounds_before_casting:
            low, high = self.low, self.high
        self.bounded_below, self.bounded_above = low > -np.inf, high < np.inf
        Space.__init__(self, shape, dtype, seed)

    def _default_dtype(self, high: Any) -> type:
        if self._gym_release.box_defaults_to_float64:
            return np.float64
        if self._gym_release.box_guesses_uint8 and np.all(high == 255):
            return np.uint8
        return np.float32

    def _cast(self, bound: Any, dtype: Any, *, upper: bool) -> Any:
        with np.errstate(all="ignore"):  # gym let a bound wrap round or become infinite.
            cast = np.array(bound).astype(dtype, order="C")
        if self._gym_release.box_clamps_infinite_integers and dtype.kind in "iu":
            cast[np.isinf(bound)] = _nearly_infinite(dtype, upper)
        return cast

    def __getattr__(self, name: str) -> Any:
        # For subclasses that set low and high themselves, and pickles from before these existed.
        if name == "bounded_below":
            return self.low > -np.inf
        if name == "bounded_above":
            return self.high < np.inf
        if name in ("low_repr", "high_repr"):
            return shortened(getattr(self, name.removesuffix("_repr")))
        return object.__getattribute__(self, name)

    @property
    def shape(self) -> Any:
        """The shape of a sample. Unlike Gymnasium's, it can be assigned."""
        return self.low.shape if self._shape is None else self._shape

    @shape.setter
    def shape(self, shape: Any) -> None:
        self._shape = shape

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """Draw uniformly between two bounds, exponentially from one, and normally with none."""
        if given(mask=mask, probability=probability):
            raise SpaceError(f"{self} cannot sample with a mask. Call sample() with no arguments.")
        generator, low, high = self.np_random, self.low, self.high
        dtype = low.dtype if self.dtype is None else self.dtype
        if dtype.kind != "f":
            top = (high if self._gym_release.box_top_wraps_round else high.astype(np.int64)) + 1
        else:
            top = high
        below, above = self.bounded_below, self.bounded_above
        free, between = ~(below | above), below & above
        from_low, from_high = below & ~above, above & ~below
        ceiling = high[from_high] * (-1.0 if self._gym_release.box_mirrors_upper_bound else 1.0)

        # The order of these draws is part of the stream.
        cells = np.empty(low.shape)
        cells[free] = generator.normal(size=np.count_nonzero(free))
        cells[from_low] = low[from_low] + generator.exponential(size=np.count_nonzero(from_low))
        cells[from_high] = ceiling - generator.exponential(size=np.count_nonzero(from_high))
        cells[between] = generator.uniform(low[between], top[between])
        if dtype.kind == "i" and self._gym_release.box_floors_signed_samples:
            cells = np.floor(cells)
        with np.errstate(invalid="ignore"):
            return cells.astype(dtype)

    def contains(self, x: Any) -> bool:
        """Say whether ``x`` is within bounds and, from gym 0.20, of a dtype that fits."""
        return box_contains(self, x, check_dtype=self._gym_release.box_checks_dtype)

    def to_jsonable(self, sample_n: Any) -> Any:
        """Turn samples into nested lists."""
        return np.array(sample_n).tolist()

    def from_jsonable(self, sample_n: Any) -> Any:
        """Turn nested lists into arrays of NumPy's default dtypes."""
        return [np.asarray(sample) for sample in sample_n]

    def __repr__(self) -> str:
        if self._gym_release.box_repr_is_shape:
            return f"Box{self.shape}"
        low: Any = self.low
        high: Any = self.high
        if self._gym_release.box_repr_is_extremes and low.size:
            low, high = low.min().item(), high.max().item()
        elif self._gym_release.box_repr_is_shortened:
            low, high = shortened(low), shortened(high)
        return f"Box({low}, {high}, {self.shape}, {self.dtype})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, gymnasium.spaces.Box)
            and self.shape == other.shape
            and np.allclose(self.low, other.low)
            and np.allclose(self.high, other.high)
        )


def box_contains(box: Any, x: Any, *, check_dtype: bool) -> bool:
    """Say whether ``x`` lies in ``box``. Before gym 0.20 its dtype did not matter."""
    try:
        if not isinstance(x, np.ndarray):
            x = np.asarray(x, dtype=box.dtype if check_dtype else None)
        if check_dtype and not np.can_cast(x.dtype, box.dtype):
            return False
        return bool(x.shape == box.shape and np.all(x >= box.low) and np.all(x <= box.high))
    except (TypeError, ValueError, OverflowError):
        return False


def _shape_of(low: Any, high: Any, shape: Any) -> tuple[int, ...]:
    if any(np.asarray(bound).dtype.kind in "Uc" or bound is None for bound in (low, high)):
        raise SpaceError(f"Box was given the bounds {low!r} and {high!r}. Give real numbers.")
    if shape is not None and None in np.atleast_1d(shape):
        raise SpaceError(f"Box was given the shape {shape}. Give a whole number for each axis.")
    shapes = {np.shape(bound) for bound in (low, high) if not np.isscalar(bound)}
    if shape is not None:
        shapes.add(tuple(int(size) for size in np.atleast_1d(shape)))
    if len(shapes) > 1:
        raise SpaceError(
            f"Box was given low of shape {np.shape(low)}, high of shape {np.shape(high)} and "
            f"shape={shape}. Make them agree, or give a bound as one number."
        )
    return shapes.pop() if shapes else (1,)


def _nearly_infinite(dtype: Any, upper: bool) -> int:
    return int(np.iinfo(dtype).max - 2 if upper else np.iinfo(dtype).min + 2)


def get_inf(dtype: Any, sign: str) -> float:
    """Give what stands for an infinite bound in a dtype. ``sign`` is "+" or "-"."""
    if np.dtype(dtype).kind not in "fi":
        raise CompatValueError(f"{dtype} has no infinity. Give a float or a signed integer type.")
    if sign not in ("+", "-"):
        raise CompatTypeError(f'{sign!r} is no sign. Give "+" or "-".')
    is_float = np.dtype(dtype).kind == "f"
    return float(f"{sign}inf") if is_float else _nearly_infinite(dtype, sign == "+")


def get_precision(dtype: Any) -> float:
    """Give the decimal digits that a dtype keeps. Integers keep all."""
    return np.finfo(dtype).precision if np.dtype(dtype).kind == "f" else np.inf


def is_float_integer(var: Any) -> bool:
    """Say whether a value is one real number."""
    return np.dtype(type(var)).kind in "iuf"


def shortened(bound: Any) -> str:
    """Show a bound as one number if all its cells are equal."""
    uniform = bound.size and bound.min() == bound.max()
    return str(bound.min() if uniform else bound)
