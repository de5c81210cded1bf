"""The stored format of pickles, which every later release must read.

A pickle is a call of `load` with a version, the name of a class, and a tuple of plain values and of other
such objects. It names nothing else, so the classes may move, and it does not depend on numpy's version.
Gardens and mazes are their contest files, so the judge sees each maze again.
"""

import copyreg
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from ._errors import NoMaze
from ._garden import Garden
from ._hint import Hint
from ._judge import Verdict, Verified
from ._maze import Maze
from ._progress import History, Progress
from ._results import Bound, Certificate, Result

# Version 2 adds Hint, and the last value of a Result and of a Verified. Their defaults serve version 1.
VERSION = 2

# For each class, what is stored of it, and how it is made of that.
_FORMS: dict[type, tuple[Callable[[Any], tuple[object, ...]], Callable[..., object]]] = {
    Garden: (lambda garden: (str(garden),), Garden.parse),
    Maze: (lambda maze: (maze.garden, str(maze)), Maze),
    History: (lambda history: (history._rows(),), History),
    Result: (
        attrgetter("maze", "bound", "passes", "stop", "method", "obstacle", "history", "certificate"),
        Result,
    ),
    Bound: (attrgetter("bound", "stop", "history", "certificate"), Bound),
    Certificate: (attrgetter("bound", "file"), Certificate),
    Progress: (attrgetter("seconds", "leaves", "bound"), Progress),
    Verdict: (attrgetter("valid", "leaves", "score", "reason", "flaws"), Verdict),
    Verified: (attrgetter("bound", "leaves", "limit"), Verified),
    Hint: (attrgetter("maze", "clear", "plant", "optimal"), Hint),
    NoMaze: (lambda error: (str(error), error.proved, error.places), NoMaze),
}


def load(version: int, name: str, values: tuple[object, ...]) -> object:
    makers = {kind.__name__: make for kind, (_, make) in _FORMS.items()}
    if version not in range(1, VERSION + 1) or name not in makers:
        raise ValueError(
            f"this pickle has a {name} of version {version}, which needs a later release of nowruz"
        )
    return makers[name](*values)


def _reduce(value: object) -> tuple[Callable[..., object], tuple[object, ...]]:
    store, _ = _FORMS[type(value)]
    return load, (VERSION, type(value).__name__, store(value))


for _kind in _FORMS:
    copyreg.pickle(_kind, _reduce)
