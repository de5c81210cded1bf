"""Checking mazes and certificates, with none of the solvers' code."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

from . import _core
from ._arguments import flag, seconds, whole_or_none, wrong_type
from ._errors import about
from ._files import FilePath
from ._garden import Garden, core_of
from ._maze import MazeLike, file_of, judged, plan_of
from ._results import Certificate
from ._value import counted

_MOST_FLAWS = 100


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` says of a maze. It is true if the maze is valid.

    Attributes:
        valid: Whether the open cells form one tree, with all the kept cells and no rock.
        leaves: Its leaves, or 0 if it is invalid.
        score: The contest's points, if the garden has a `k`.
        reason: Why it is invalid, with the place.
        flaws: Up to 100 flaws of an invalid maze, unless its text was checked strictly or cannot be read.
    """

    valid: bool
    leaves: int
    score: float | None
    reason: str | None
    flaws: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        leaves = counted(self.leaves, "leaf", "leaves")
        return f"<Verdict: valid, {leaves}>" if self.valid else f"<Verdict: invalid, {self.reason}>"


@dataclass(frozen=True)
class Verified:
    """What `verify` worked out.

    Attributes:
        bound: No maze of the garden has more leaves. With two or more kept cells, 0 means that there is none.
        leaves: Those of the maze, if one was given.
        limit: The limit that cut the check short. The bound is true, but the file may prove a lower one.
    """

    bound: int
    leaves: int | None
    limit: Literal["time", "memory"] | None = None

    @property
    def gap(self) -> int | None:
        """The most leaves that another maze can have over the given one."""
        return None if self.leaves is None else self.bound - self.leaves

    @property
    def optimal(self) -> bool:
        """Whether the certificate proves the given maze optimal."""
        return self.gap == 0


def check(garden: Garden, maze: MazeLike, *, lenient: bool = False) -> Verdict:
    """Gives the verdict of the contest's checker. An invalid maze raises nothing.

    Args:
        garden: Its garden.
        maze: A `Maze`, an array that is True at each open cell, the text of a maze, or its file's `Path`.
        lenient: Take text in any spelling, and `o` for a leaf.
    """
    core, is_strict, file = core_of(garden), not flag("lenient", lenient), file_of("maze", maze)
    plan = plan_of("maze", garden, maze) if file is None else None
    try:
        if file is not None and is_strict:
            leaves = _core.Maze.check(core, file).leaves
        else:
            plan = plan or _core.Plan.read(core, file or b"")
            leaves = plan.judge(core).leaves
    except ValueError as reason:
        return Verdict(
            False, 0, core.score(0), str(reason), tuple(plan.flaws(core, _MOST_FLAWS) if plan else ())
        )
    return Verdict(True, leaves, core.score(leaves), None, ())


def verify(
    garden: Garden,
    certificate: Certificate | bytes | FilePath,
    maze: MazeLike | None = None,
    *,
    time: float | None = None,
    memory: int | None = None,
) -> Verified:
    """Works out the bound that a certificate proves.

    Args:
        garden: Its garden.
        certificate: A `Certificate`, the bytes of one, or the path of its file.
        maze: A maze to measure against the bound, in any form that `check` takes.
        time: The most seconds, 600 by default.
        memory: The most MiB, 4,096 by default.

    Raises:
        ValueError: If the certificate is damaged or for another garden, or the maze is invalid.
    """
    core, leaves = core_of(garden), None if maze is None else judged("maze", garden, maze).leaves
    if isinstance(certificate, Certificate | bytes):
        source, file = "certificate", bytes(certificate)
    elif isinstance(certificate, str | PathLike):
        source, file = str(certificate), Path(certificate).read_bytes()
    else:
        raise wrong_type(
            "certificate", "that of exact(garden, certificate=True), bytes or a path", certificate
        )
    duration, mebibytes = seconds(time), whole_or_none("memory", memory, 1)
    with about(source):
        bound, limit = core.verify(file, duration, mebibytes and mebibytes << 20)
    return Verified(bound, leaves, limit)
