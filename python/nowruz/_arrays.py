"""Boolean arrays, to and from the library's byte for each cell."""

import reprlib
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core import MAX_SIDE

Cells: TypeAlias = NDArray[np.bool_]


def read_only(cells: bytes, shape: tuple[int, int]) -> Cells:
    """A view of the bytes, which nothing can make writeable."""
    return np.frombuffer(cells, np.bool_).reshape(shape)


def cells_of(name: str, value: object) -> Cells:
    """The argument `name`, which must be rows of booleans, or of 0 and 1."""
    if isinstance(value, list | tuple):
        _ensure_rectangle(name, value)
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is no rectangle of single values: {error}") from None
    if array.ndim == 0 or array.dtype.kind not in "biufO":
        found = type(value).__name__ + (f" of {array.dtype}" if array.ndim else "")
        raise TypeError(f"{name} must be an array of booleans or of 0 and 1, not {found}")
    if array.ndim != 2 or not all(1 <= side <= MAX_SIDE for side in array.shape):
        raise ValueError(f"{name} must have two sides from 1 to {MAX_SIDE}, not the shape {array.shape}")
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise ValueError(f"{first(name, np.ma.getmaskarray(value))} is masked")
    if array.dtype != np.bool_ and (is_stray := _is_stray(array)).any():
        stray = reprlib.repr(array.item(int(is_stray.argmax())))
        raise ValueError(f"{first(name, is_stray)} is {stray}, and must be a boolean, 0 or 1")
    return array.astype(np.bool_, copy=False)


def first(name: str, cells: Cells) -> str:
    """The first true cell, as in `rocks[2, 3]`."""
    row, col = divmod(int(cells.argmax()), cells.shape[1])
    return f"{name}[{row}, {col}]"


def _ensure_rectangle(name: str, rows: list[object] | tuple[object, ...]) -> None:
    """numpy would neither name a ragged row, nor refuse a huge list before it has copied it."""
    lengths = [len(row) for row in rows[: MAX_SIDE + 1] if isinstance(row, list | tuple)]
    if max([len(rows), *lengths]) > MAX_SIDE:
        raise ValueError(f"{name} has a side over {MAX_SIDE}")
    for number, length in enumerate(lengths if len(lengths) == len(rows) else []):
        if length != lengths[0]:
            raise ValueError(f"{name}[{number}] has {length} cells, and {name}[0] has {lengths[0]}")


def _is_stray(array: NDArray[np.generic]) -> Cells:
    if array.dtype == object:
        # A missing value may refuse to be compared.
        is_bit = np.vectorize(lambda it: isinstance(it, int | float | np.number | np.bool_) and it in (0, 1))
        return ~np.asarray(is_bit(array), np.bool_)
    return np.asarray((array != 0) & (array != 1), np.bool_)
