"""Runs, callbacks, histories, and gardens without a maze."""

import dataclasses
import threading

import numpy as np
import pytest

import nowruz
from nowruz import Garden, NoMaze, Run

HOUR = 3600


def test_a_run_goes_on_where_it_stopped(big):
    run = Run(big, seed=5)
    first, second = run.solve(passes=1), run.solve(passes=2)
    assert (first.passes, second.passes, second.stop) == (1, 3, "count")
    assert second.maze == run.maze == nowruz.solve(big, passes=3, seed=5).maze != first.maze
    assert second.history.seconds[: len(first.history)].tolist() == first.history.seconds.tolist()
    assert run.bound(rounds=64).bound < second.bound


def test_a_history_closes_the_gap_and_ends_with_the_result(big):
    result = nowruz.solve(big, passes=4)
    seconds, leaves, bound = result.history.seconds, result.history.leaves, result.history.bound
    assert (seconds[-1], leaves[-1], bound[-1]) == (result.seconds, result.leaves, result.bound)
    assert all((np.diff(rising) >= 0).all() and len(set(rising)) > 2 for rising in (seconds, leaves, -bound))
    assert not seconds.flags.writeable


def test_a_callback_hears_the_result_on_the_callers_thread(example):
    heard = []
    result = nowruz.solve(example, callback=lambda now: heard.append((now, threading.current_thread())))
    now, thread = heard[-1]
    assert (now.leaves, now.bound, thread) == (result.leaves, result.bound, threading.current_thread())


def test_a_callback_stops_the_run_with_true_alone(big):
    answers = iter([None, 7, False, np.True_])
    result = nowruz.solve(big, time=HOUR, callback=lambda _: next(answers))
    assert (result.stop, list(answers)) == ("callback", [])


def test_a_callback_can_stop_a_proof_that_has_no_news():
    heard = []

    def hears_nothing_new(now):
        heard.append((now.leaves, now.bound))
        return heard[-1] in heard[:-1]

    result = nowruz.exact(nowruz.generate(46, 46, rocks=0), time=HOUR, callback=hears_nothing_new)
    assert (result.stop, result.optimal, result.obstacle) == ("callback", False, None)


def test_a_callbacks_exception_reaches_the_caller_and_the_run_goes_on(big):
    run, seen = Run(big), []

    def fail(now):
        if now.leaves:
            seen.append(run.maze)
            raise LookupError("mine")

    with pytest.raises(LookupError, match="mine"):
        run.solve(time=HOUR, callback=fail)
    assert run.solve(passes=1).leaves >= seen[0].leaves > 0


def test_a_callback_cannot_give_its_own_run_more_work(big):
    run = Run(big)
    with pytest.raises(RuntimeError, match="cannot give it more work"):
        run.solve(time=HOUR, callback=lambda _: run.certificate())
    assert run.certificate().bound >= run.solve(passes=1).leaves


def test_a_result_as_a_row_of_a_table_holds_its_own_maze_and_history(example):
    result = nowruz.solve(example)
    row = dataclasses.asdict(result)
    assert (row["maze"] is result.maze, row["history"] is result.history, row["leaves"]) == (True, True, 5)


def test_exact_says_why_it_has_no_proof(big):
    result = nowruz.exact(big, method="ilp", time=1)
    assert (result.optimal, result.stop, "too big" in result.obstacle) == (False, "no proof", True)
    assert result.gap == result.bound - result.leaves > 0


@pytest.mark.parametrize(
    "solver", [nowruz.solve, nowruz.exact, nowruz.bound, lambda garden: Run(garden).maze]
)
def test_no_maze_says_that_it_is_proved_and_where(solver):
    with pytest.raises(NoMaze, match="rocks part the kept cells") as caught:
        solver(Garden.parse("2 3\no#o\n.#."))
    assert (caught.value.proved, caught.value.places) == (True, [(0, 0), (0, 2)])


def test_no_maze_so_far_is_not_proved():
    run = Run(Garden.parse("2 3\no.o\n.#."))
    with pytest.raises(NoMaze) as caught:
        _ = run.maze
    assert (caught.value.proved, run.solve().leaves) == (False, 2)


def test_a_start_that_shuts_a_kept_cell_is_mended_with_a_warning(big):
    start, kept = nowruz.solve(big, passes=1).maze, np.zeros(big.shape, bool)
    kept[tuple(np.argwhere(big.free & ~start.open)[500])] = True
    with pytest.warns(nowruz.InputWarning, match="start: the run will try to mend it"):
        result = nowruz.solve(Garden(big.rocks, kept), start=start, passes=1)
    assert result.maze.open[kept].all()


def test_an_import_without_a_maze_has_no_k():
    with pytest.warns(nowruz.InputWarning, match="no k, since no maze is possible"):
        assert nowruz.import_garden(b"S#E\n.#.", rock="#", keep="S,E").k is None
