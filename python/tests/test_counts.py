"""`count`, and the object that it returns."""

import json
import pickle
from itertools import islice

import numpy as np
import pytest

import nowruz

SQUARE = nowruz.Garden(np.zeros((5, 5), bool))


@pytest.mark.parametrize(
    ("flags", "choose"),
    [
        ("--list 99", list),
        ("--list 99 --distinct", nowruz.Mazes.distinct),
        ("--sample 9 --seed 4", lambda mazes: mazes.sample(9, seed=4)),
    ],
)
def test_it_gives_the_programs_mazes(program, flags, choose):
    theirs, mazes = json.loads(program(f"count - --json {flags}", SQUARE)), nowruz.count(SQUARE)
    assert (mazes.leaves, str(mazes.count)) == (theirs["leaves"], theirs["count"])
    assert [str(maze).split() for maze in choose(mazes)] == theirs["mazes"]


def test_the_shares_are_the_mean_of_the_list():
    mazes = nowruz.count(SQUARE, leaves=7)
    assert np.allclose(mazes.shares, np.mean([maze.open for maze in mazes], axis=0))
    assert not mazes.shares.flags.writeable
    assert mazes._repr_png_().startswith(b"\x89PNG")
    assert "always open" in mazes.map().svg(legend=True)


def test_a_huge_count_is_exact_and_lazy():
    comb = nowruz.Garden([[0] * 399, *[[0, 1] * 199 + [0]] * 2])
    mazes = nowruz.count(comb)
    assert mazes.count == 2**202
    assert repr(mazes) == "<Mazes: 200 leaves, in about 6.428e+60 mazes>"
    assert list(islice(mazes, 2)) == mazes[:2] == [mazes[0], mazes[np.int64(1)]]
    assert mazes[-1] == mazes[2**202 - 1] != mazes[-2]
    assert mazes[-1] in mazes
    assert nowruz.count(comb, leaves=199)[0] not in mazes
    for index in [2**202, -(2**202) - 1]:
        with pytest.raises(IndexError, match="no such maze"):
            mazes[index]


def test_errors_name_their_cause(big):
    none = nowruz.count(SQUARE, leaves=9)
    assert (bool(none), list(none)) == (False, [])
    with pytest.raises(ValueError, match="no maze has 9 leaves"):
        none.sample(1)
    with pytest.raises(TypeError, match="must be an integer"):
        none["1"]
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(none)
    with pytest.raises(nowruz.NoCount, match="too big"):
        nowruz.count(big)
    with pytest.raises(nowruz.NoMaze):
        nowruz.count(nowruz.Garden.parse("1 3\no#o"))


def test_a_run_goes_on_after_its_time_or_its_callback_has_stopped_a_count():
    run = nowruz.Run(nowruz.generate(12, 12, rocks=0))
    with pytest.raises(nowruz.NoCount, match="time ran out"):
        run.count(time=0)
    with pytest.raises(nowruz.NoCount, match="callback"):
        run.count(leaves=20, callback=lambda _: True)
    assert run.count().count == 2192
