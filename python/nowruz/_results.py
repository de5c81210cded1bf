"""What the solvers return."""

import base64
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._maze import Maze
from ._progress import History
from ._value import counted


class Certificate(NamedTuple):
    """Hints from which `verify` or `nowruz verify` works out a bound. `bytes(certificate)` is its zip file.

    Attributes:
        bound: The bound that it proves.
        file: The bytes of the zip.
    """

    bound: int
    file: bytes

    def __bytes__(self) -> bytes:
        return self.file

    def __repr__(self) -> str:
        return f"<Certificate: at most {counted(self.bound, 'leaf', 'leaves')}>"


@dataclass(frozen=True, repr=False)
class Result:
    """A maze from `solve` or `exact`, and how far from the best it can be at most.

    Attributes:
        maze: The best maze that was found.
        leaves: Its leaves.
        bound: It is proved that no maze of the garden has more leaves.
        gap: The bound less the leaves.
        optimal: Whether it is proved that no maze has more leaves than this one.
        score: The contest's points, if the garden has a `k`.
        seconds: The time of all the run's calls.
        passes: The passes of all the run's calls.
        stop: Why the call ended: "optimal", "time", "count" for its passes, "k", "stalled", "callback",
            or "no proof" where more time would not help.
        method: The method that `exact` used.
        obstacle: What stood in the way, if `exact` found no proof.
        history: The leaves and the bound against time.
        certificate: If one was asked for. Its own `bound` can be higher.
    """

    maze: Maze
    leaves: int = field(init=False)
    bound: int
    gap: int = field(init=False)
    optimal: bool = field(init=False)
    score: float | None = field(init=False)
    seconds: float = field(init=False)
    passes: int
    stop: Literal["optimal", "time", "count", "k", "stalled", "callback", "no proof"]
    method: Literal["frontier", "ilp"] | None
    obstacle: str | None
    history: History = field(hash=False)
    certificate: Certificate | None = None

    def __post_init__(self) -> None:
        # They are fields and not properties, so that `pandas.DataFrame(results)` has them as columns.
        leaves, score, seconds = self.maze.leaves, self.maze.score, float(self.history.seconds[-1])
        gap = self.bound - leaves
        vars(self).update(leaves=leaves, gap=gap, optimal=gap == 0, score=score, seconds=seconds)

    def __repr__(self) -> str:
        return f"<Result: {self._standing()}>"

    def _repr_png_(self) -> bytes:
        return self.maze._repr_png_()

    def _repr_html_(self) -> str:
        png, caption = base64.b64encode(self._repr_png_()).decode(), self._standing()
        return f'<img src="data:image/png;base64,{png}" alt="A maze"><p>{caption}, {self.seconds:.2f} s</p>'

    def _standing(self) -> str:
        proof = "optimal" if self.optimal else f"bound {self.bound}"
        return f"{counted(self.leaves, 'leaf', 'leaves')}, {proof}"


@dataclass(frozen=True, repr=False)
class Bound:
    """What `bound` proved.

    Attributes:
        bound: No maze of the garden has more leaves.
        seconds: The time of all the run's calls.
        stop: Why the call ended, as in `Result`. "count" is for its rounds.
        history: The bound against time.
        certificate: If one was asked for. Its own `bound` can be higher.
    """

    bound: int
    seconds: float = field(init=False)
    stop: Literal["optimal", "time", "count", "k", "stalled", "callback", "no proof"]
    history: History = field(hash=False)
    certificate: Certificate | None

    def __post_init__(self) -> None:
        vars(self).update(seconds=float(self.history.seconds[-1]))

    def __repr__(self) -> str:
        return f"<Bound: at most {counted(self.bound, 'leaf', 'leaves')}>"
