"""A run on one garden, which goes on from call to call."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NoReturn, TypeVar

from . import _arguments, _core
from ._arguments import flag, instance, seconds, share, whole_or_none
from ._errors import about, warn
from ._garden import Garden, core_of
from ._maze import Maze, MazeLike, plan_of, source_of
from ._mazes import Mazes
from ._progress import Callback, History, Listener
from ._results import Bound, Certificate, Result

Outcome = TypeVar("Outcome", _core.Report, _core.Mazes)

if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_core.wait_for_stragglers)


class Run:
    """All that is known of one garden. Each call goes on where the last one stopped, even at Ctrl-C.

    Each call takes a `callback`, which gets a `Progress` after each gain, and else once a second.
    It runs on the caller's thread, and stops the call by returning True. Its exception reaches the caller.

    Args:
        garden: The garden.
        start: A maze to start from, in any form that `check` takes. If it shuts a kept cell, it is mended.
        seed: The seed of the search.
        threads: Up to one for each core, which is the default. No result of passes or rounds depends on it.
        memory: The most MiB for the bound's prices and for proofs.
    """

    def __init__(
        self,
        garden: Garden,
        *,
        start: MazeLike | None = None,
        seed: int = 0,
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        core, plan = core_of(garden), None if start is None else plan_of("start", garden, start)
        seed, threads = _arguments.seed(seed), whole_or_none("threads", threads, 1, 1024)
        mebibytes = whole_or_none("memory", memory, 1)
        source = "start" if start is None else source_of("start", start)
        with about(source):
            self._core = _core.Run(core, plan, seed, threads, mebibytes and mebibytes << 20)
        self._garden = garden
        # The process and the thread of each call that is under way.
        self._callers: set[tuple[int, int]] = set()
        warn(source, filter(None, [self._core.note]))

    def solve(
        self,
        *,
        time: float | None = None,
        passes: int | None = None,
        stop_at_k: bool = False,
        bound_share: float | None = None,
        certificate: bool = False,
        callback: Callback | None = None,
    ) -> Result:
        """Searches for a maze, with a bound beside it. It ends early with a proof that the maze is optimal.

        Args:
            time: Seconds for this call. Without `passes` it is up to 10 by default, or until gains cease.
            passes: Stop after this many more. The same seed, start and passes in all give the same maze.
            stop_at_k: Stop once the maze has the garden's `k` leaves.
            bound_share: The most of the run that goes to the bound, from 0 to 1. It is a third by default.
            certificate: Also make the `certificate`. That may take the time once more.
            callback: Hears of progress, and returns True to stop.

        Raises:
            NoMaze: If it has no maze that keeps the kept cells. The run can go on.
        """
        limits = seconds(time), whole_or_none("passes", passes, 0), flag("stop_at_k", stop_at_k)
        return self._search(
            _core.Task.solve(*limits, share("bound_share", bound_share)), certificate, callback
        )

    def exact(
        self,
        *,
        time: float | None = None,
        method: Literal["auto", "frontier", "ilp"] = "auto",
        backend: Literal["microlp", "highs"] | None = None,
        cold: bool = False,
        certificate: bool = False,
        callback: Callback | None = None,
    ) -> Result:
        """Finds the best maze of a small garden, and proves it. Without a proof, `optimal` is False.

        Args:
            time: Seconds for this call, 60 by default.
            method: How to prove.
            backend: The ILP's solver. Naming one makes "auto" use the ILP. "highs" needs a build with it.
            cold: Do not get a maze from the search first.
            certificate: Also make the `certificate`. That may take the time once more.
            callback: Hears of progress, and returns True to stop.

        Raises:
            NoMaze: If it has no maze that keeps the kept cells. The run can go on.
        """
        names = (
            instance("method", method, str),
            None if backend is None else instance("backend", backend, str),
        )
        return self._search(
            _core.Task.exact(seconds(time), *names, flag("cold", cold)), certificate, callback
        )

    def bound(
        self,
        *,
        time: float | None = None,
        rounds: int | None = None,
        certificate: bool = False,
        callback: Callback | None = None,
    ) -> Bound:
        """Proves a number of leaves that no maze can exceed.

        Args:
            time: Seconds for this call. Without `rounds` it is up to 10 by default.
            rounds: Stop once the run has had this many. The same rounds and memory give the same bound.
            certificate: Also make the `certificate`. That may take the time once more.
            callback: Hears of progress, and returns True to stop.

        Raises:
            NoMaze: If it is proved that no maze keeps the kept cells.
        """
        limits = seconds(time), whole_or_none("rounds", rounds, 0)
        report = self._call(_core.Task.bound(*limits), certificate, callback)
        bound = report.bound()
        made = self.certificate() if certificate else None
        return Bound(bound, report.stop, History(report.history), made)

    def count(
        self, *, leaves: int | None = None, time: float | None = None, callback: Callback | None = None
    ) -> Mazes:
        """Proves the optimum of a small garden, and finds all mazes that have it.

        Args:
            leaves: Take the mazes with exactly this many instead. Each leaf fewer is several times dearer.
            time: Seconds for this call, 60 by default.
            callback: Hears of progress, and returns True to stop.

        Raises:
            NoCount: If it is out of reach. Where the time ran out, the run can go on.
            NoMaze: If it is proved that no maze keeps the kept cells, and no `leaves` are given.
        """
        limits = whole_or_none("leaves", leaves, 0), seconds(time)
        return Mazes(self._garden, self._wait(lambda: self._core.count(*limits), callback))

    def certificate(self) -> Certificate:
        """What `verify` needs to work the bound out again, even after `NoMaze`. It may show less."""
        with self._turn():
            return Certificate(*self._core.certificate())

    @property
    def garden(self) -> Garden:
        """The garden."""
        return self._garden

    @property
    def maze(self) -> Maze:
        """The best maze at this moment, even during a call. Without one it raises `NoMaze`."""
        self._ensure_whole()
        return Maze._of(self._garden, self._core.maze())

    @property
    def history(self) -> History:
        """The leaves and the bound against time, up to this moment."""
        self._ensure_whole()
        return History(self._core.history())

    def __repr__(self) -> str:
        if self._is_torn():
            return "<Run: {} x {}, lost in a fork>".format(*self._garden.shape)
        now = self._core.now()
        standing = "{1} leaves, bound {2}, {0:.2f} s".format(*now) if now else "not begun"
        return "<Run: {} x {}, {}>".format(*self._garden.shape, standing)

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Run cannot be pickled or copied: keep its maze, and go on with Run(garden, start=maze)"
        )

    def _search(self, task: _core.Task, certificate: bool, callback: Callback | None) -> Result:
        report = self._call(task, certificate, callback)
        maze, history = Maze._of(self._garden, report.maze()), History(report.history)
        made = self.certificate() if certificate else None
        return Result(
            maze, report.bound(), report.passes, report.stop, report.method, report.obstacle, history, made
        )

    def _call(self, task: _core.Task, certificate: bool, callback: Callback | None) -> _core.Report:
        task = task.for_certificate(flag("certificate", certificate))
        return self._wait(lambda: self._core.start(task), callback)

    def _wait(self, start: "Callable[[], _core.Call[Outcome]]", callback: Callback | None) -> Outcome:
        listener = Listener(self._core, callback)
        with self._turn():
            call = start()
            try:
                while (outcome := call.wait_a_tick()) is None:
                    if listener.wants_stop():
                        call.interrupt()
                    self._ensure_whole()
            finally:
                call.abandon()
            # The last news comes after the last tick.
            listener.wants_stop()
        return outcome

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """A second call on one thread comes from a callback, and would wait for the call that it holds up."""
        self._ensure_whole()
        if (caller := (os.getpid(), threading.get_ident())) in self._callers:
            raise RuntimeError("a callback may read its run's maze and history, but cannot give it more work")
        try:
            self._callers.add(caller)
            yield
        finally:
            self._callers.discard(caller)

    def _is_torn(self) -> bool:
        """A fork copies no threads, so a call that was under way never ends in the child."""
        return any(process != os.getpid() for process, _ in self._callers.copy())

    def _ensure_whole(self) -> None:
        if self._is_torn():
            raise RuntimeError(
                "this process was forked during a call of this run, which cannot go on here: "
                "fork between calls, or make a new Run"
            )
