"""A solver for Nowruz (IOI 2017): the maximum-leaf induced subtree of a grid with holes.

Plant bushes in a garden so that the cells left open form one tree, with as many leaves as possible.

>>> import nowruz
>>> garden = nowruz.Garden([[0, 0, 0, 0, 1], [0, 1, 0, 0, 1], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1]])
>>> nowruz.solve(garden)
<Result: 5 leaves, optimal>

Indices count from 0. Messages about cells count from 1, so "row 1, column 1" is `[0, 0]`.
"""

from . import _core
from . import _pickles as _pickles
from ._errors import InputWarning, NoCount, NoMaze
from ._garden import Garden, export
from ._hint import Hint, hint
from ._judge import Verdict, Verified, check, verify
from ._maze import Maze, MazeLike
from ._mazes import Mazes
from ._one_shot import bound, count, exact, solve
from ._picture import Picture, render
from ._progress import Callback, History, Progress
from ._results import Bound, Certificate, Result
from ._run import Run
from ._sources import generate, import_garden

__version__ = _core.VERSION

__all__ = [
    "Bound",
    "Callback",
    "Certificate",
    "Garden",
    "Hint",
    "History",
    "InputWarning",
    "Maze",
    "MazeLike",
    "Mazes",
    "NoCount",
    "NoMaze",
    "Picture",
    "Progress",
    "Result",
    "Run",
    "Verdict",
    "Verified",
    "bound",
    "check",
    "count",
    "exact",
    "export",
    "generate",
    "hint",
    "import_garden",
    "render",
    "solve",
    "verify",
]
