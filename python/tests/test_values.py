"""Gardens and mazes: arrays, text, equality and pictures."""

import itertools
from pathlib import Path

import numpy as np
import pytest

import nowruz
from nowruz import Garden, InputWarning, Maze

ROCKS = np.array([[0, 1, 1], [0, 0, 1]])
MAZE = ".X.X#\n.#..#\n...#X\nXX..#\n"


@pytest.mark.parametrize(
    "rocks",
    [
        ROCKS.tolist(),
        ((False, True, True), (False, False, True)),
        list(ROCKS),
        np.asfortranarray(ROCKS == 1),
        np.repeat(ROCKS, 2, axis=1)[:, ::2],
        ROCKS[::-1, ::-1].copy()[::-1, ::-1],
        ROCKS.astype(">f8"),
        ROCKS.astype(object),
        np.ma.array(ROCKS),
        (ROCKS * 255).astype(np.uint8).view(bool),
    ],
)
def test_any_array_of_the_same_cells_makes_the_same_garden(rocks):
    assert str(Garden(rocks)) == "2 3\n.##\n..#\n"


def test_a_garden_gives_back_its_arrays_and_is_not_tied_to_them():
    rocks, kept = ROCKS == 1, [[1, 0, 0], [0, 0, 0]]
    garden = Garden(rocks, kept, k=np.int64(2))
    rocks[:] = True
    assert (garden.rocks.tolist(), garden.free.tolist()) == (ROCKS.tolist(), (1 - ROCKS).tolist())
    assert (garden.kept.tolist(), garden.shape, str(garden)) == (kept, (2, 3), "2 3 2\no##\n..#\n")


def test_a_maze_has_its_arrays_and_the_contests_text(example):
    maze = Maze(example, MAZE.lower().replace("\n", " \r\n"))
    assert (str(maze), maze.leaves, maze.score) == (MAZE, 4, 8.0)
    assert maze.open.tolist() == [[cell == "." for cell in row] for row in MAZE.split()]
    assert np.argwhere(maze.leaf).tolist() == [[0, 0], [0, 2], [1, 3], [3, 3]]


def test_arrays_are_made_once_and_nothing_can_be_changed(example):
    maze = Maze(example, MAZE)
    for owner, name in [*itertools.product([maze], ["open", "leaf"]), (example, "rocks"), (example, "free")]:
        array = getattr(owner, name)
        assert (array is getattr(owner, name), array.dtype) == (True, bool)
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
        with pytest.raises(AttributeError):
            setattr(owner, name, None)


def test_gardens_and_mazes_compare_and_hash_by_value(example):
    maze, twin = Maze(example, MAZE), Garden(example.rocks, k=5)
    others = [Garden(example.rocks), nowruz.solve(example).maze, MAZE]
    assert len({example, twin, maze, Maze(twin, maze.open), *others}) == 5
    assert not any(one == other for one, other in itertools.combinations([example, maze, *others], 2))


def test_each_has_a_short_repr_and_a_picture_of_its_own(example, big):
    result = nowruz.solve(example)
    assert [repr(it) for it in (example, result.maze, result, nowruz.bound(example))] == [
        "<Garden: 4 x 5, 5 rocks, k = 5>",
        "<Maze: 4 x 5, 5 leaves>",
        "<Result: 5 leaves, optimal>",
        "<Bound: at most 5 leaves>",
    ]
    assert example._repr_png_() == nowruz.render(example).png()
    assert result._repr_png_() == nowruz.render(example, result.maze).png() != example._repr_png_()
    assert "5 leaves, optimal" in result._repr_html_()
    assert big._repr_png_() == nowruz.render(big, scale=5).png()


def test_a_file_reads_as_people_save_it(example, tmp_path):
    path = tmp_path / "garden.txt"
    path.write_bytes(str(example).replace("\n", "\r\n").encode("utf-16"))
    assert Garden.read(path) == Garden.read(str(path)) == Garden.parse(path.read_bytes()) == example
    assert Garden.parse("0,1,1\n0,0,1") == Garden(ROCKS)


def test_a_skipped_line_is_a_warning_at_the_users_line():
    with pytest.warns(InputWarning) as caught:
        assert Garden.parse("My first garden\n.##\n..#") == Garden(ROCKS)
    assert str(caught[0].message) == "text: skipped line 1: My first garden"
    assert Path(caught[0].filename) == Path(__file__)


def test_a_garden_reads_as_the_solvers_read_it_and_import_takes_labels():
    assert nowruz.Garden.parse(".#\n\n..").shape == (2, 2)
    assert nowruz.import_garden(b"0,1,2\n0,1,0", rock="1", labels="top").shape == (1, 3)


def test_a_plain_table_has_only_open_and_shut():
    garden = nowruz.Garden.parse("2 3\no..\n#..")
    assert nowruz.render(garden, "...\n#.X", plain=True).table() == "0,0,0\n1,0,1\n"
