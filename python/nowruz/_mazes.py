"""What a count returns."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import NoReturn, final, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _core
from ._garden import Garden
from ._judge import check
from ._maze import Maze
from ._picture import Picture
from ._value import Frozen, counted, notebook_scale

# A longer count is rounded where it is shown.
_MOST_DIGITS = 30


@final
class Mazes(Frozen):
    """All mazes of a garden that have one number of leaves, as `count` finds them.

    Iterating makes them one by one, in the order of `nowruz count --list`, and `mazes[i]` makes any one.
    A slice is a list.
    It has no `len`, since Python's lengths end at 2**63.

    Attributes:
        garden: Their garden.
        leaves: The leaves of each.
        count: How many there are, exactly.
    """

    garden: Garden
    leaves: int
    count: int
    _mazes: _core.Mazes

    def __init__(self, garden: Garden, core: _core.Mazes) -> None:
        number = int.from_bytes(core.count(), "little")
        vars(self).update(garden=garden, leaves=core.leaves, count=number, _mazes=core)

    def __iter__(self) -> Iterator[Maze]:
        return (self[place] for place in range(self.count))

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice) -> list[Maze]: ...
    def __getitem__(self, index: int | slice) -> Maze | list[Maze]:
        if isinstance(index, slice):
            return [self[place] for place in range(self.count)[index]]
        if isinstance(index, bool) or not isinstance(index, Integral):
            raise _arguments.wrong_type("the index of a maze", "an integer", index)
        place = int(index) + (self.count if index < 0 else 0)
        maze = self._mazes.get(place.to_bytes(place.bit_length() // 8 + 1, "little")) if place >= 0 else None
        if maze is None:
            raise IndexError(f"there is no such maze among {self._in_words()}")
        return Maze._of(self.garden, maze)

    def __contains__(self, maze: object) -> bool:
        if not isinstance(maze, Maze) or maze.leaves != self.leaves:
            return False
        return bool(maze.open.any()) and check(self.garden, maze).valid

    def __bool__(self) -> bool:
        return self.count > 0

    def distinct(self) -> Iterator[Maze]:
        """In order, without those that a turn or a reflection of the garden makes of an earlier one."""
        return (maze for maze in self if self._mazes.is_first_of_its_kind(maze._core))

    def sample(self, size: int, *, seed: int = 0) -> list[Maze]:
        """Mazes at random, exactly uniform and independent, so that one may repeat.

        The same seed gives the same ones as `nowruz count --sample`, on any machine.

        Raises:
            ValueError: If there is no maze to draw.
        """
        size, stream = _arguments.whole("size", size, 0), self._mazes.sample(_arguments.seed(seed))
        if size > 0 and not self:
            raise ValueError(f"no maze has {counted(self.leaves, 'leaf', 'leaves')}")
        return [Maze._of(self.garden, maze) for maze in islice(iter(stream.next, None), size)]

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """A read-only array with the share of them that leave each cell open. 0 and 1 are exact."""
        return np.frombuffer(self._mazes.shares(), np.float64).reshape(self.garden.shape)

    def map(self, *, scale: int | None = None) -> Picture:
        """The shares as a picture, as `nowruz count --map` draws them, with this many pixels for a cell."""
        return Picture(_core.Picture.of_shares(self._mazes, _arguments.whole_or_none("scale", scale, 1)))

    def __repr__(self) -> str:
        return f"<Mazes: {counted(self.leaves, 'leaf', 'leaves')}, in {self._in_words()}>"

    def _repr_png_(self) -> bytes:
        return self.map(scale=notebook_scale(self.garden._core)).png()

    def __reduce__(self) -> NoReturn:
        raise TypeError("Mazes cannot be pickled: keep their count, their shares or a list of mazes")

    def _in_words(self) -> str:
        is_short = self.count < 10**_MOST_DIGITS
        return counted(self.count, "maze", "mazes") if is_short else f"about {Decimal(self.count):.3e} mazes"
