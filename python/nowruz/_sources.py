"""New gardens: random ones, and those of maps, tables and pictures."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from . import _arguments, _core, _files
from ._arguments import flag, instance, share, whole, whole_or_none, wholes, wrong_type
from ._errors import NoMaze, warn
from ._files import FilePath
from ._garden import Garden
from ._maze import MazeLike, judged

Symbols: TypeAlias = str | Iterable[str]


def generate(
    rows: int,
    cols: int,
    *,
    kind: Literal["scattered", "rooms", "lanes", "diagonals"] = "scattered",
    rocks: float | None = None,
    pitch: int | None = None,
    seed: int = 0,
    k: int | None = None,
    unique: bool = False,
) -> Garden:
    """The random garden of `nowruz generate`. Its rocks are the same in every release.

    Args:
        rows: From 1 to 4096.
        cols: From 1 to 4096.
        kind: Single rocks, square rooms with doors, corridors that fork, or walls that slant.
        rocks: Each cell's chance to be a scattered rock, 0.1 by default.
        pitch: The cells from one wall to the next. By default it is 8 for rooms, and else 4.
        seed: The seed of the rocks.
        k: The leaves that earn full marks. By default it is what two passes of the search reach.
        unique: Add a few rocks, so that exactly one maze is optimal. Its leaves are `k`.

    Raises:
        NoCount: If the garden is to be unique, and too big for `count`.
    """
    if flag("unique", unique) and k is not None:
        raise ValueError("give k or unique, and not both")
    shape = whole("rows", rows, 1, _core.MAX_SIDE), whole("cols", cols, 1, _core.MAX_SIDE)
    layout = (
        instance("kind", kind, str),
        share("rocks", rocks),
        whole_or_none("pitch", pitch, 2, _core.MAX_SIDE),
    )
    garden = _core.Garden.generate(shape, *layout, _arguments.seed(seed))
    return Garden._of(garden.made_unique() if unique else garden.with_k(whole_or_none("k", k, 1)))


def import_garden(
    file: FilePath | bytes,
    *,
    free: Symbols = (),
    rock: Symbols = (),
    keep: Symbols = (),
    keep_at: Iterable[tuple[int, int]] = (),
    labels: Literal["none", "top", "left", "both"] | None = None,
    invert: bool = False,
    cell: int | None = None,
    threshold: int | None = None,
    k: int | None = None,
    k_from: MazeLike | None = None,
) -> Garden:
    """The garden of a map, a table, a maze in text or a PNG, as `nowruz import` makes it.

    Args:
        file: A path, or the bytes of a file.
        free: The symbols of free cells, as a list or parted by commas. Without `rock`, all others are rocks.
            A PNG's symbols are its colours, such as "#ff0000" and "transparent".
        rock: The symbols of rocks. Without `free`, all others are free.
        keep: The symbols of kept cells, which every maze must leave open.
        keep_at: Cells to keep, as `(row, column)` from 0, even if they are rocks.
        labels: The margins of a table that are labels, where it does not show that itself.
        invert: Swap rocks and free cells.
        cell: The pixels along the side of a cell in a PNG. The majority decides, and a tie is a rock.
        threshold: The grey of a PNG under which a pixel is rock, from 0 to 255.
        k: The leaves that earn full marks. By default it is what a quick solve reaches.
        k_from: A maze whose leaves are `k`.
    """
    if k is not None and k_from is not None:
        raise ValueError("give k or k_from, and not both")
    k = whole_or_none("k", k, 1)
    options: _core.ImportOptions = {
        "free": _symbols("free", free),
        "rock": _symbols("rock", rock),
        "keep": _symbols("keep", keep),
        "keep_at": [
            wholes("each of keep_at", at, {"row": 0, "column": 0}) for at in _each("keep_at", keep_at)
        ],
        "labels": None if labels is None else instance("labels", labels, str),
        "invert": flag("invert", invert),
        "cell": whole_or_none("cell", cell, 1),
        "threshold": whole_or_none("threshold", threshold, 0, 255),
    }
    if isinstance(file, bytes):
        source, contents = "file", file
    else:
        path = _files.path_of("file", file)
        source, contents = str(path), _files.read(path)
    garden = Garden._read(source, contents, options)
    if k_from is not None:
        k = whole("the leaves of k_from", judged("k_from", garden, k_from).leaves, 1)
    try:
        return Garden._of(garden._core.with_k(k or garden.k))
    except NoMaze as no_maze:
        warn(source, [f"the garden has no k, since {no_maze}"])
        return garden


def _symbols(name: str, symbols: Symbols) -> list[str]:
    if isinstance(symbols, str):
        return symbols.split(",")
    return [instance(f"each symbol in {name}", symbol, str) for symbol in _each(name, symbols)]


def _each(name: str, values: object) -> Iterable[object]:
    if not isinstance(values, Iterable):
        raise wrong_type(name, "a list", values)
    return values
