"""The same options give what the command line gives."""

import json
import pickle

import pytest

import nowruz


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--rocks 0.3 --seed 4 --k 9", {"rocks": 0.3, "seed": 4, "k": 9}),
        ("--kind rooms", {"kind": "rooms"}),
        ("--kind lanes --pitch 3", {"kind": "lanes", "pitch": 3}),
        ("--kind diagonals", {"kind": "diagonals"}),
    ],
)
def test_generate(program, flags, options):
    assert str(nowruz.generate(20, 30, **options)) == program(f"generate 20 30 {flags}")


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--seed 3 --threads 1", {"seed": 3, "threads": 1}),
        ("--bound-share 0", {"bound_share": 0}),
        ("--memory 1", {"memory": 1}),
        ("--stop-at-k", {"stop_at_k": True}),
    ],
)
def test_solve(program, big, flags, options):
    theirs = json.loads(program(f"solve - --passes 4 --json {flags}", big))
    result = nowruz.solve(big, passes=4, **options)
    assert str(result.maze).split() == theirs["maze"]
    for name in ["leaves", "bound", "optimal", "score", "passes"]:
        assert getattr(result, name) == theirs[name]


def test_solve_from_a_start(program, big, tmp_path):
    start, path = nowruz.solve(big, passes=1, seed=9).maze, tmp_path / "start.out"
    path.write_text(str(start))
    theirs = program("solve - --passes 1 --start start.out", big)
    for form in [start, start.open, str(start), path]:
        assert str(nowruz.solve(big, passes=1, start=form).maze) == theirs


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--method ilp --cold", {"method": "ilp", "cold": True}),
        ("--backend microlp", {"backend": "microlp"}),
    ],
)
def test_exact(program, example, flags, options):
    theirs, result = json.loads(program(f"exact - --json {flags}", example)), nowruz.exact(example, **options)
    assert (result.leaves, result.optimal, result.method) == (5, True, theirs["method"])


def test_bound_and_its_certificate(program, big, tmp_path):
    theirs = json.loads(program("bound - --rounds 6 --json --certificate theirs.zip", big))["bound"]
    ours = nowruz.bound(big, rounds=6, certificate=True)
    (tmp_path / "ours.zip").write_bytes(bytes(ours.certificate))
    assert (ours.bound, ours.certificate.bound, ours.stop) == (theirs, theirs, "count")
    assert json.loads(program("verify - ours.zip --json", big))["bound"] == theirs
    maze = nowruz.solve(big, passes=1).maze
    for certificate in [ours.certificate, ours.certificate.file, tmp_path / "theirs.zip"]:
        verified = nowruz.verify(big, certificate, maze)
        assert (verified.bound, verified.gap, verified.optimal) == (theirs, theirs - maze.leaves, False)


def test_a_proof_and_its_certificate(program, tmp_path):
    garden = nowruz.Garden.parse("8 8\n" + "........\n" * 8)
    ours = nowruz.exact(garden, certificate=True)
    (tmp_path / "ours.zip").write_bytes(bytes(ours.certificate))
    assert json.loads(program("verify - ours.zip --json", garden))["bound"] == ours.leaves == 20
    assert nowruz.verify(garden, ours.certificate, ours.maze) == nowruz.Verified(20, 20)
    hurried = nowruz.verify(garden, ours.certificate, ours.maze, time=0)
    assert (hurried.limit, hurried.optimal, nowruz.exact(garden).certificate) == ("time", False, None)


@pytest.mark.parametrize("format", ["lp", "mps"])
def test_export(program, example, tmp_path, format):
    program(f"export - -o model.{format}", example)
    assert nowruz.export(example, format=format) == (tmp_path / f"model.{format}").read_text()


@pytest.mark.parametrize(
    ("text", "flags", "options"),
    [
        ("0;1;0\n0;0;0\n", "--invert", {"invert": True}),
        ("0;1;0\n0;0;0\n", "--keep-at 2,3 --k 7", {"keep_at": [(1, 2)], "k": 7}),
        ("S.#\n..E\n", "--rock # --keep S,E", {"rock": ["#"], "keep": "S,E"}),
        ("-1,2\n-1,-1\n", "--free=-1", {"free": "-1"}),
    ],
)
def test_import(program, text, flags, options):
    assert str(nowruz.import_garden(text.encode(), **options)) == program(f"import - {flags}", text)


def test_import_of_a_picture(example, tmp_path):
    (tmp_path / "plan.png").write_bytes(nowruz.render(example, scale=3).png())
    maze = nowruz.solve(example).maze
    assert nowruz.import_garden(tmp_path / "plan.png", cell=3, threshold=100, k_from=maze) == example


def test_render(program, example, tmp_path):
    maze = nowruz.solve(example).maze
    (tmp_path / "maze").write_text(str(maze))
    program("render - maze -o maze.png --crop 2,1,3,4 --scale 9 --tree --grid", example)
    program("render - maze -o maze.svg --legend", example)
    program("render - maze -o maze.csv", example)
    part = nowruz.render(example, maze, crop=(1, 0, 3, 4), scale=9, tree=True, grid=True)
    whole = nowruz.render(example, maze)
    assert part.png() == (tmp_path / "maze.png").read_bytes()
    assert whole.svg(title="maze", legend=True) == (tmp_path / "maze.svg").read_text()
    assert whole.table() == (tmp_path / "maze.csv").read_text()
    assert str(whole) == program("render - maze", example)


def test_check_is_strict_about_text_unless_it_is_lenient(example):
    typed = ".x.x#\n.#..#\n...#x\nxx..#\n"
    strict, lenient = nowruz.check(example, typed), nowruz.check(example, typed, lenient=True)
    assert (bool(strict), strict.leaves, strict.score) == (False, 0, 0)
    assert "line 1 has a lowercase x" in strict.reason
    assert lenient == nowruz.check(example, typed.upper()) == nowruz.Verdict(True, 4, 8.0, None, ())


def test_check_lists_the_flaws_of_an_array(example):
    verdict = nowruz.check(example, example.free)
    assert (verdict.valid, "cycle" in verdict.reason) == (False, True)
    assert ["cycle" in flaw for flaw in verdict.flaws] == [True] * 4 + [False]
    assert nowruz.check(example, example.rocks).reason == "the rock at row 1, column 5 was changed"
    assert nowruz.check(example, [[1, 1]] * 9).reason == "the maze is 9 x 2, but the garden is 4 x 5"


def test_a_unique_garden_and_hints_up_to_its_optimum(program, tmp_path):
    garden = nowruz.generate(7, 7, seed=2, unique=True)
    assert str(garden) == program("generate 7 7 --seed 2 --unique")
    (tmp_path / "g").write_text(str(garden))
    maze = nowruz.Maze(garden, garden.kept)
    while (hint := nowruz.hint(garden, maze)).maze is not None:
        theirs = json.loads(program("hint g - --json", maze))
        assert str(hint.maze).split() == theirs["maze"]
        assert [[row + 1, col + 1] for row, col in hint.plant] == theirs["plant"]
        maze = pickle.loads(pickle.dumps(hint)).maze
    assert hint.optimal
    assert [maze] == list(nowruz.count(garden))
