"""Pictures with options."""

from . import _core
from ._arguments import flag, instance, whole_or_none, wholes
from ._garden import Garden, core_of
from ._maze import MazeLike, plan_of


class Picture:
    """What `render` draws. It shows in a notebook, and `str(picture)` is text for a terminal."""

    def __init__(self, core: _core.Picture) -> None:
        self._core = core

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._core.png()

    def svg(self, *, title: str = "Nowruz", legend: bool = False) -> str:
        """The text of an SVG file, with a key under it if it has a `legend`."""
        return self._core.svg(instance("title", title, str), flag("legend", legend))

    def table(self) -> str:
        """CSV with no header: 0 for a path, 1 a rock, 2 a bush, 3 a leaf and 4 a kept cell."""
        return self._core.table()

    def __str__(self) -> str:
        return str(self._core)

    def __repr__(self) -> str:
        return "<Picture>"

    def _repr_png_(self) -> bytes:
        return self.png()


def render(
    garden: Garden,
    maze: MazeLike | None = None,
    *,
    crop: tuple[int, int, int, int] | None = None,
    scale: int | None = None,
    tree: bool = False,
    grid: bool = False,
    plain: bool = False,
) -> Picture:
    """Draws a garden or a maze, as `nowruz render` does.

    Args:
        garden: The garden.
        maze: In any form that `check` takes. In an invalid one, every flawed cell is marked.
        crop: Only this part: its first row and column, counted from 0, and its rows and columns.
        scale: The pixels along a cell's side. By default up to 18, for a picture of up to 2048.
        tree: Draw the tree's edges.
        grid: Draw lines between the cells, and number the rows and columns from 1.
        plain: Draw open cells in one colour, and rocks and bushes in another. A table then has 0 and 1.
    """
    core, plan = core_of(garden), None if maze is None else plan_of("maze", garden, maze)
    part = None if crop is None else wholes("crop", crop, {"row": 0, "column": 0, "rows": 1, "columns": 1})
    style = flag("tree", tree), flag("grid", grid), flag("plain", plain)
    return Picture(_core.Picture(core, plan, part, whole_or_none("scale", scale, 1), style))
