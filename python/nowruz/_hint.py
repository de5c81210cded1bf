"""What to change in a maze."""

from dataclasses import dataclass

import numpy as np

from ._arguments import seconds
from ._arrays import Cells
from ._garden import Garden, core_of
from ._maze import Maze, MazeLike, judged


@dataclass(frozen=True)
class Hint:
    """What `hint` found.

    Attributes:
        maze: A better maze, if one was found.
        clear: The bushes that it clears, as `(row, column)` from 0.
        plant: Those that it plants.
        optimal: Whether it is proved that no maze beats the given one.
    """

    maze: Maze | None
    clear: tuple[tuple[int, int], ...]
    plant: tuple[tuple[int, int], ...]
    optimal: bool


def hint(garden: Garden, maze: MazeLike, *, time: float | None = None) -> Hint:
    """Finds a better maze that differs in few cells, as `nowruz hint` does.

    Args:
        garden: Its garden.
        maze: A valid maze, in any form that `check` takes.
        time: The most seconds, 60 by default.

    Raises:
        ValueError: If the maze is invalid.
    """
    given = Maze._of(garden, judged("maze", garden, maze))
    found, is_optimal = core_of(garden).hint(given._core, seconds(time))
    if found is None:
        return Hint(None, (), (), is_optimal)
    better = Maze._of(garden, found)
    return Hint(better, _places(better.open & ~given.open), _places(given.open & ~better.open), False)


def _places(cells: Cells) -> tuple[tuple[int, int], ...]:
    return tuple((row, col) for row, col in np.argwhere(cells).tolist())
