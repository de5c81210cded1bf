"""The output of the task."""

from __future__ import annotations

import os
import re
from functools import cached_property
from typing import TypeAlias, final

from numpy.typing import ArrayLike

from . import _core, _files
from ._arguments import wrong_type
from ._arrays import Cells, cells_of, read_only
from ._errors import about
from ._files import FilePath
from ._garden import Garden, core_of
from ._value import Value, counted, notebook_png


@final
class Maze(Value[_core.Maze]):
    """Open cells that form one tree, as the judge has found. `str(maze)` is the contest's output file.

    Args:
        garden: Its garden.
        cells: An array that is True at each open cell, or the text of a maze in any spelling.

    Raises:
        ValueError: If that is no maze of the garden. `check` gives a verdict instead.
    """

    garden: Garden

    def __init__(self, garden: Garden, cells: MazeLike) -> None:
        vars(self).update(garden=garden, _core=judged("cells", garden, cells))

    @staticmethod
    def read(garden: Garden, path: FilePath) -> Maze:
        """Reads the file of a maze of this garden."""
        return Maze(garden, _files.path_of("path", path))

    @property
    def leaves(self) -> int:
        """The number of open cells with exactly one open neighbour."""
        return self._core.leaves

    @property
    def score(self) -> float | None:
        """The contest's points, up to 10, if the garden has a `k`."""
        return self.garden._core.score(self.leaves)

    @cached_property
    def open(self) -> Cells:
        """A read-only array that is True at each open cell."""
        return read_only(self._core.open(), self.garden.shape)

    @cached_property
    def leaf(self) -> Cells:
        """A read-only array that is True at each leaf."""
        return read_only(self._core.leaf(), self.garden.shape)

    def __repr__(self) -> str:
        return "<Maze: {} x {}, {}>".format(*self.garden.shape, counted(self.leaves, "leaf", "leaves"))

    def _repr_png_(self) -> bytes:
        return notebook_png(self.garden._core, self._core.plan())

    @staticmethod
    def _of(garden: Garden, core: _core.Maze) -> Maze:
        maze = Maze.__new__(Maze)
        vars(maze).update(garden=garden, _core=core)
        return maze


# A maze, an array that is True at each open cell, the text of a maze, or the `Path` of its file.
MazeLike: TypeAlias = Maze | ArrayLike | str | bytes | os.PathLike[str]


def judged(name: str, garden: Garden, maze: MazeLike) -> _core.Maze:
    """The argument `name`, which must be a valid maze."""
    plan = plan_of(name, garden, maze)
    with about(source_of(name, maze)):
        return plan.judge(garden._core)


def source_of(name: str, maze: MazeLike) -> str:
    """What an error calls the argument `name`."""
    return os.fspath(maze) if isinstance(maze, os.PathLike) else name


def file_of(name: str, maze: MazeLike) -> bytes | None:
    """The contents, if the maze is given as text or as a path."""
    if isinstance(maze, os.PathLike):
        return _files.read(_files.path_of(name, maze))
    # As text, a file's name would only get the verdict "invalid", and score 0 unnoticed.
    if isinstance(maze, str) and "\n" not in maze and re.search(r"[^.#Xxo+\s]", maze):
        raise TypeError(f"{name}: a str is the text of a maze, so give the file as Path({maze!r})")
    return _files.encoded(name, maze) if isinstance(maze, str | bytes) else None


def plan_of(name: str, garden: Garden, maze: MazeLike) -> _core.Plan:
    """The cells of the argument `name`, which the judge has not seen yet."""
    core = core_of(garden)
    if isinstance(maze, Maze):
        return maze._core.plan()
    if (file := file_of(name, maze)) is not None:
        with about(source_of(name, maze)):
            return _core.Plan.read(core, file)
    if not isinstance(maze, list | tuple) and not hasattr(maze, "__array__"):
        raise wrong_type(name, "a Maze such as result.maze, an array, text or a Path", maze)
    is_open = cells_of(name, maze)
    return _core.Plan(core, is_open.shape, is_open.tobytes())
