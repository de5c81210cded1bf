"""The input of the task."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, final

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _files
from ._arguments import instance, whole_or_none
from ._arrays import Cells, cells_of, first, read_only
from ._errors import about, warn
from ._files import FilePath
from ._value import Value, counted, notebook_png


@final
class Garden(Value[_core.Garden]):
    """A grid of free cells and rocks. `str(garden)` is the contest's input file.

    Args:
        rocks: A two-dimensional array or nested list of booleans, or of 0 and 1. True is a rock.
        kept: A mask of the same shape, with True for each free cell that every maze must leave open.
        k: The leaves that earn full marks.
    """

    def __init__(self, rocks: ArrayLike, kept: ArrayLike | None = None, k: int | None = None) -> None:
        if isinstance(rocks, str | bytes):
            raise TypeError("rocks must be an array: Garden.parse takes text, and Garden.read a path")
        is_rock = cells_of("rocks", rocks)
        is_kept = np.zeros_like(is_rock) if kept is None else cells_of("kept", kept)
        if is_kept.shape != is_rock.shape:
            raise ValueError(f"kept has the shape {is_kept.shape}, and rocks has {is_rock.shape}")
        if (is_both := is_rock & is_kept).any():
            raise ValueError(f"{first('kept', is_both)} is a rock, and only a free cell can be kept")
        core = _core.Garden(is_rock.shape, is_rock.tobytes(), is_kept.tobytes(), whole_or_none("k", k, 1))
        vars(self).update(_core=core)

    @staticmethod
    def read(path: FilePath) -> Garden:
        """Reads a garden's file, a Moving AI map, a table of 0 and 1, or a PNG.

        Whatever may not be what the file meant gives an `InputWarning`. `import_garden` has options.
        """
        file = _files.path_of("path", path)
        return Garden._read(str(file), _files.read(file), None)

    @staticmethod
    def parse(text: str | bytes) -> Garden:
        """As `read`, from the contents of a file."""
        return Garden._read("text", _files.encoded("text", text), None)

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._core.shape

    @property
    def k(self) -> int | None:
        """The leaves that earn full marks, if that is known."""
        return self._core.k

    @cached_property
    def rocks(self) -> Cells:
        """A read-only array that is True at each rock."""
        return read_only(self._core.rocks(), self.shape)

    @cached_property
    def free(self) -> Cells:
        """A read-only array that is True at each free cell, the kept ones included."""
        return read_only((~self.rocks).tobytes(), self.shape)

    @cached_property
    def kept(self) -> Cells:
        """A read-only array that is True at each kept cell."""
        return read_only(self._core.kept(), self.shape)

    def __repr__(self) -> str:
        facts = ["{} x {}".format(*self.shape), counted(int(self.rocks.sum()), "rock", "rocks")]
        facts += [f"{self.kept.sum()} kept"] if self.kept.any() else []
        facts += [f"k = {self.k}"] if self.k else []
        return f"<Garden: {', '.join(facts)}>"

    def _repr_png_(self) -> bytes:
        return notebook_png(self._core, None)

    @staticmethod
    def _of(core: _core.Garden) -> Garden:
        garden = Garden.__new__(Garden)
        vars(garden).update(_core=core)
        return garden

    @staticmethod
    def _read(source: str, file: bytes, options: _core.ImportOptions | None) -> Garden:
        with about(source):
            core, warnings = _core.Garden.read(file, options)
        warn(source, warnings)
        return Garden._of(core)


def core_of(garden: object) -> _core.Garden:
    return instance("garden", garden, Garden)._core


def export(garden: Garden, *, format: Literal["lp", "mps"] = "lp") -> str:
    """The text of the garden's integer program, for another solver.

    The LP file maximises the leaves, and the MPS file minimises minus the leaves.
    The limit is 65,536 free cells.
    """
    return core_of(garden).export(instance("format", format, str)).decode()
