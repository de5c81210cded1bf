"""Boolean arrays, to and from the library's byte for each cell."""

import reprlib
from collections.abc import Iterable, Sequence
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
    _ensure_unmasked(name, value)
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is no rectangle of single values: {error}") from None
    if array.ndim == 0 or array.dtype.kind not in "biufO":
        found = type(value).__name__ + (f" of {array.dtype}" if array.ndim else "")
        raise TypeError(f"{name} must be an array of booleans or of 0 and 1, not {found}")
    if array.ndim != 2 or not all(1 <= side <= MAX_SIDE for side in array.shape):
        raise ValueError(f"{name} must have two sides from 1 to {MAX_SIDE}, not the shape {array.shape}")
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


def _ensure_unmasked(name: str, value: object) -> None:
    """numpy drops the masks of an array, of the rows in a list, and of the cells in a row."""
    has_rows = isinstance(value, Sequence) or (isinstance(value, np.ma.MaskedArray) and value.ndim == 2)
    for row, cells in enumerate(value if has_rows and isinstance(value, Iterable) else []):
        if isinstance(cells, np.ma.MaskedArray):
            masked = np.flatnonzero(np.ma.getmaskarray(cells)).tolist()
        else:
            each = cells if isinstance(cells, Sequence) and type(np.ma.masked) in map(type, cells) else []
            masked = [col for col, cell in enumerate(each) if cell is np.ma.masked]
        if masked:
            raise ValueError(f"{name}[{row}, {masked[0]}] is masked")


def _is_stray(array: NDArray[np.generic]) -> Cells:
    if array.dtype == object:
        # A missing value may refuse to be compared.
        is_bit = np.vectorize(lambda it: isinstance(it, int | float | np.number | np.bool_) and it in (0, 1))
        return ~np.asarray(is_bit(array), np.bool_)
    return np.asarray((array != 0) & (array != 1), np.bool_)
