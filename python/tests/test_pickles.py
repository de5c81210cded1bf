"""Pickles are a stored format, so data/ keeps a sample of each version."""

import copy
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pytest

import nowruz
from nowruz import Garden


def test_version_1_opens_whole():
    stored = pickle.loads((Path(__file__).parent / "data/version-1.pickle").read_bytes())
    result, bound, progress, verdict, verified, no_maze = stored
    garden = Garden.parse("4 5 5\n....#\n.#..#\no..#.\n....#\n")
    assert (result.maze.garden, str(result.maze)) == (garden, "X..X#\n.#..#\n...#X\n.X.X#\n")
    assert (result.leaves, result.bound, result.optimal, result.score) == (5, 5, True, 10)
    assert (result.passes, result.stop, result.method, result.obstacle) == (0, "optimal", "frontier", None)
    assert (result.history.leaves[-1], result.history.bound[0], result.seconds > 0) == (5, 9, True)
    assert (bound.bound, bound.stop, bound.history.bound[-1]) == (5, "stalled", 5)
    assert nowruz.verify(garden, bound.certificate, result.maze) == verified == nowruz.Verified(5, 5)
    assert (progress, verdict) == (nowruz.Progress(0.5, 4, 6), nowruz.check(garden, garden.free))
    assert (no_maze.proved, no_maze.places, "rocks part" in str(no_maze)) == (True, [(0, 0), (0, 2)], True)


def test_version_2_opens_whole():
    result, verified = pickle.loads((Path(__file__).parent / "data/version-2.pickle").read_bytes())
    assert (result.leaves, result.certificate.bound, verified.limit) == (20, 20, "time")
    assert nowruz.verify(result.maze.garden, result.certificate, result.maze).optimal


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_results_come_back_equal_from_gardens_of_any_shape(protocol):
    dice = np.random.default_rng(protocol)
    for _ in range(10):
        garden = Garden(dice.random(dice.integers(1, 5, 2)) < dice.choice([0, 0.3, 1]))
        results = nowruz.solve(garden, certificate=True), nowruz.bound(garden, certificate=True)
        back = pickle.loads(pickle.dumps(results, protocol))
        assert (back, back[0].maze.garden) == (results, garden)
        assert copy.deepcopy(results) == results


def test_a_pickle_names_only_its_loader(example):
    stored = pickle.dumps([nowruz.solve(example), nowruz.bound(example, certificate=True)], 3)
    names = {argument for operation, argument, _ in pickletools.genops(stored) if operation.name == "GLOBAL"}
    assert names == {"nowruz._pickles load"}


def test_a_later_version_and_a_damaged_maze_are_refused(example):
    stored = pickle.dumps(nowruz.Maze(example, "X..X#\n.#..#\n...#X\n.X.X#"), 0)
    with pytest.raises(ValueError, match="version 3, which needs a later release"):
        pickle.loads(stored.replace(b"I2\n", b"I3\n"))
    with pytest.raises(ValueError, match="cycle"):
        pickle.loads(stored.replace(b"X..X#", b"...X#"))
