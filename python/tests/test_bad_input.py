"""Bad input raises `ValueError` or `TypeError`, with its place and its cause."""

import contextlib
import inspect
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import nowruz
from nowruz import Garden, Maze, Run

SMALL = Garden([[0, 0, 0], [0, 1, 0]])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Garden([[0, 0], [0, 2]]), ValueError, "rocks[1, 1] is 2,"),
        (lambda: Garden([[0, np.nan]]), ValueError, "rocks[0, 1] is nan"),
        (lambda: Garden([[0, None]]), ValueError, "rocks[0, 1] is None"),
        (lambda: Garden(np.asfortranarray([[0, 0.5], [0, 0]])), ValueError, "rocks[0, 1] is 0.5"),
        (lambda: Garden(np.ma.masked_equal([[0, 1]], 1)), ValueError, "rocks[0, 1] is masked"),
        (lambda: Garden([[0, 0], np.ma.masked_equal([0, 1], 1)]), ValueError, "rocks[1, 1] is masked"),
        (lambda: Garden([[0, 0]], kept=([np.ma.masked, 0],)), ValueError, "kept[0, 0] is masked"),
        (lambda: nowruz.import_garden(b"0,1,2\n0,1,0", rock="1"), ValueError, "see labels in import_garden"),
        (lambda: Garden([[0, 0], [0]]), ValueError, "rocks[1] has 1 cells, and rocks[0] has 2"),
        (lambda: Garden([0, 1]), ValueError, "not the shape (2,)"),
        (lambda: Garden([[]]), ValueError, "not the shape (1, 0)"),
        (lambda: Garden(np.broadcast_to(0, (10**6, 10**6))), ValueError, "from 1 to 4096"),
        (lambda: Garden([[0] * 10**5] * 10**5), ValueError, "a side over 4096"),
        (lambda: Garden([["#", "."]]), TypeError, "rocks must be an array of booleans"),
        (lambda: Garden("..#"), TypeError, "Garden.parse takes text"),
        (lambda: Garden([[0, 1]], kept=[[0, 1]]), ValueError, "kept[0, 1] is a rock"),
        (lambda: Garden([[0, 1]], kept=[[0]]), ValueError, "kept has the shape (1, 1)"),
        (lambda: Garden([[0]], k=0), ValueError, "k must be from 1"),
        (lambda: Garden.parse("2 2\n..\n.?"), ValueError, "text: line 3, column 2"),
        (lambda: Garden.parse("2 2\n.\ud800\n.."), ValueError, "line 2, column 2"),
        (lambda: Garden.parse(".X\n.."), ValueError, "looks like a maze"),
        (lambda: Garden.read(0), TypeError, "path must be a path, not int"),
        (lambda: Maze(SMALL, [[1, 0, 1], [0, 0, 0]]), ValueError, "cells: the open cells are in separate"),
        (lambda: nowruz.check(SMALL, "typo.out"), TypeError, "give the file as Path("),
        (lambda: nowruz.check(SMALL, nowruz.solve(SMALL)), TypeError, "such as result.maze"),
        (lambda: nowruz.verify(SMALL, None), TypeError, "certificate=True"),
        (lambda: Garden.parse("a,b\nb,a"), ValueError, "import_garden names them"),
        (lambda: nowruz.solve(SMALL.rocks), TypeError, "garden must be a Garden, not ndarray"),
        (lambda: nowruz.solve(SMALL, time=-1), ValueError, "time must be"),
        (lambda: nowruz.solve(SMALL, passes=1.5), TypeError, "passes must be an integer, not float"),
        (lambda: nowruz.solve(SMALL, start=[[1]]), ValueError, "start: the maze is 1 x 1"),
        (lambda: nowruz.exact(SMALL, method="dp"), ValueError, 'method must be one of ["auto", "frontier"'),
        (lambda: nowruz.exact(SMALL, method="frontier", backend="microlp"), ValueError, "is for the ILP"),
        (
            lambda: nowruz.bound(SMALL, certificate="prices.zip"),
            TypeError,
            "certificate must be True or False",
        ),
        (lambda: nowruz.verify(SMALL, b"junk"), ValueError, "certificate: "),
        (lambda: nowruz.generate(4, 4, pitch=3), ValueError, "pitch needs a kind with walls"),
        (lambda: nowruz.import_garden(b"0,1\n0,0", keep_at=[(2, 0)]), ValueError, "no cell to keep"),
        (lambda: nowruz.export(Garden(np.zeros((300, 300)))), ValueError, "90000 free cells"),
        (lambda: pickle.dumps(Run(SMALL)), TypeError, "keep its maze"),
    ],
)
def test_an_error_names_place_and_cause(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_a_file_is_named_in_its_error_and_refused_if_it_is_huge(tmp_path):
    path = tmp_path / "garden.in"
    path.write_text("2 2\n..\n.")
    with pytest.raises(ValueError, match=r"garden\.in: line 3"):
        Garden.read(path)
    with path.open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(ValueError, match=r"garden\.in: it is over 65 MiB"):
        Garden.read(path)


ODD_VALUES = [
    -1,
    0,
    2**32 - 1,
    2**64,
    10**5000,
    0.5,
    np.nan,
    np.inf,
    True,
    "",
    "\ud800",
    b"",
    [],
    [[]],
    [-1],
    [None],
    {},
    ...,
]

CALLS = {
    Garden: [SMALL.rocks],
    Maze: [SMALL, SMALL.free],
    nowruz.solve: [SMALL],
    nowruz.exact: [SMALL],
    nowruz.bound: [SMALL],
    nowruz.check: [SMALL, SMALL.free],
    nowruz.verify: [SMALL, Run(SMALL).certificate()],
    nowruz.export: [SMALL],
    nowruz.render: [SMALL],
    nowruz.generate: [3, 3],
    nowruz.import_garden: [b"1,0\n0,0"],
}


@pytest.mark.filterwarnings("ignore::nowruz.InputWarning")
@pytest.mark.parametrize("function", CALLS)
def test_no_odd_argument_raises_anything_else(function, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    names, refused = list(inspect.signature(function).parameters), set()
    for name in names:
        for value in ODD_VALUES:
            # A path that names no file is an OSError, as anywhere in Python.
            with contextlib.suppress(OSError):
                try:
                    function(**dict(zip(names, CALLS[function], strict=False)) | {name: value})
                except (ValueError, TypeError):
                    refused.add(name)
    assert (refused, list(Path().iterdir())) == (set(names), [])
