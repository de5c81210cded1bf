"""A whole run in one call."""

from typing import Literal

from ._garden import Garden
from ._maze import MazeLike
from ._mazes import Mazes
from ._progress import Callback
from ._results import Bound, Result
from ._run import Run


def solve(
    garden: Garden,
    *,
    time: float | None = None,
    passes: int | None = None,
    seed: int = 0,
    start: MazeLike | None = None,
    stop_at_k: bool = False,
    bound_share: float | None = None,
    certificate: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    callback: Callback | None = None,
) -> Result:
    """Finds a maze with many leaves, with a proved bound beside it, as `nowruz solve` does.

    It takes `time` seconds, or `passes` for a maze that depends only on the seed and the start.
    With neither it takes up to 10 s. `Run` and `Run.solve` explain each keyword.
    """
    run = Run(garden, start=start, seed=seed, threads=threads, memory=memory)
    return run.solve(
        time=time,
        passes=passes,
        stop_at_k=stop_at_k,
        bound_share=bound_share,
        certificate=certificate,
        callback=callback,
    )


def exact(
    garden: Garden,
    *,
    time: float | None = None,
    method: Literal["auto", "frontier", "ilp"] = "auto",
    backend: Literal["microlp", "highs"] | None = None,
    cold: bool = False,
    certificate: bool = False,
    start: MazeLike | None = None,
    threads: int | None = None,
    memory: int | None = None,
    callback: Callback | None = None,
) -> Result:
    """Finds the best maze of a small garden and proves it, as `nowruz exact` does.

    If `time` seconds, 60 by default, give no proof, the result has the best maze and is not `optimal`.
    `Run` and `Run.exact` explain each keyword.
    """
    run = Run(garden, start=start, threads=threads, memory=memory)
    return run.exact(
        time=time, method=method, backend=backend, cold=cold, certificate=certificate, callback=callback
    )


def bound(
    garden: Garden,
    *,
    time: float | None = None,
    rounds: int | None = None,
    certificate: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    callback: Callback | None = None,
) -> Bound:
    """Proves a number of leaves that no maze can exceed, as `nowruz bound` does.

    It takes `time` seconds, or `rounds` for a bound that is the same on any machine.
    With neither it takes up to 10 s. `Run` and `Run.bound` explain each keyword.
    """
    run = Run(garden, threads=threads, memory=memory)
    return run.bound(time=time, rounds=rounds, certificate=certificate, callback=callback)


def count(
    garden: Garden,
    *,
    leaves: int | None = None,
    time: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    callback: Callback | None = None,
) -> Mazes:
    """Finds all optimal mazes of a small garden, or those with just these `leaves`, as `nowruz count` does.

    >>> count(Garden([[0] * 8] * 8))
    <Mazes: 20 leaves, in 976 mazes>

    If `time` seconds, 60 by default, give no count, it raises `NoCount`. `Run.count` explains each keyword.
    """
    return Run(garden, threads=threads, memory=memory).count(leaves=leaves, time=time, callback=callback)
