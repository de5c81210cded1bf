"""The package's own exceptions and warning."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class NoMaze(Exception):
    """There is no maze to give. Only a garden with two or more kept cells can lack one.

    Attributes:
        proved: Whether it is proved that no maze keeps all the kept cells. If not, more time may find one.
        places: The cells that it is about, as `(row, column)` from 0.
    """

    # Tracebacks and pickles name it by this.
    __module__ = "nowruz"

    def __init__(self, reason: str, proved: bool, places: list[tuple[int, int]]) -> None:
        super().__init__(reason)
        self.proved = proved
        self.places = places


class NoCount(Exception):
    """A count is out of reach. The message says whether time, memory or the garden's size was the limit."""

    __module__ = "nowruz"


class InputWarning(UserWarning):
    """An input was read, but may not be what was meant. The command line prints the same warnings."""

    __module__ = "nowruz"


def warn(source: str, messages: Iterable[str]) -> None:
    """Warns at the user's line, however deep in the package this is called."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(f"{source}: {message}", InputWarning, stacklevel=level)


@contextmanager
def about(source: str) -> Iterator[None]:
    """Names the file or the argument in a `ValueError` of the library."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None
