"""How a run is doing: for a callback as it goes, and as arrays afterwards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import wrong_type
from ._value import Frozen

# Without news a callback is still called this often, so that it can stop the run.
_QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Progress:
    """Where a run stands.

    Attributes:
        seconds: The time of all its calls so far.
        leaves: Those of its best maze, or 0 without one.
        bound: No maze of the garden has more leaves.
    """

    seconds: float
    leaves: int
    bound: int


Callback: TypeAlias = Callable[[Progress], object]


@final
class History(Frozen):
    """Read-only arrays, with an entry for each better maze, each tighter bound, and the end of each call.

    Attributes:
        seconds: The run's time. It stands still between calls.
        leaves: Those of the best maze, or 0 without one.
        bound: The lowest bound.
    """

    seconds: NDArray[np.float64]
    leaves: NDArray[np.int64]
    bound: NDArray[np.int64]

    def __init__(self, rows: Sequence[tuple[float, int, int]]) -> None:
        seconds, leaves, bound = np.array(rows, np.float64).reshape(-1, 3).T
        vars(self).update(
            seconds=seconds.copy(), leaves=leaves.astype(np.int64), bound=bound.astype(np.int64)
        )
        for array in vars(self).values():
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.seconds)

    def __eq__(self, other: object) -> bool:
        return self._rows() == other._rows() if isinstance(other, History) else NotImplemented

    def __repr__(self) -> str:
        return f"<History: {len(self)} entries of seconds, leaves and bound>"

    def _rows(self) -> list[tuple[float, int, int]]:
        return list(zip(self.seconds.tolist(), self.leaves.tolist(), self.bound.tolist(), strict=True))


class Listener:
    """Tells a callback only the latest news of a call, so that a slow one never holds up the run."""

    def __init__(self, run: _core.Run, callback: Callback | None) -> None:
        if callback is not None and not callable(callback):
            raise wrong_type("callback", "a function", callback)
        self._run = run
        self._callback = callback
        self._told: Progress | None = None

    def wants_stop(self) -> bool:
        if self._callback is None or (row := self._run.now()) is None:
            return False
        now, told = Progress(*row), self._told
        is_old = told is not None and (told.leaves, told.bound) == (now.leaves, now.bound)
        if told is not None and is_old and now.seconds < told.seconds + _QUIET_SECONDS:
            return False
        self._told = now
        answer = self._callback(now)
        # Any other value is most likely that of the last call in a lambda.
        if not (isinstance(answer, bool | np.bool_) and answer):
            return False
        self._callback = None
        return True
