"""Threads, Ctrl-C and other processes. A fault shows as a call that never ends, and not as a time."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import nowruz

HOUR = 3600


def test_another_thread_runs_during_a_solve_and_sees_its_maze(big):
    run, has_seen = nowruz.Run(big), threading.Event()

    def watch():
        while not run.maze.leaves:
            pass
        has_seen.set()

    watcher = threading.Thread(target=watch)
    watcher.start()
    assert run.solve(time=HOUR, callback=lambda _: has_seen.is_set()).stop == "callback"
    watcher.join()


def test_calls_from_several_threads_take_turns(big):
    run = nowruz.Run(big)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: run.solve(passes=1), range(3)))
    assert sorted(result.passes for result in results) == [1, 2, 3]
    assert run.maze == nowruz.solve(big, passes=3).maze


def test_ctrl_c_interrupts_a_run_which_keeps_its_maze(big):
    run = nowruz.Run(big)

    def press_once_it_has_leaves():
        while not run.maze.leaves:
            pass
        signal.raise_signal(signal.SIGINT)

    # A shell starts a job in the background with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    presser = threading.Thread(target=press_once_it_has_leaves)
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        run.solve(time=HOUR)
    presser.join()
    assert 0 < run.maze.leaves <= run.solve(passes=1).leaves


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_solve_after_this_one_has(big, method):
    solve, hopeless = partial(nowruz.solve, passes=2), nowruz.Garden.parse("1 3\no#o")
    expected = solve(big).maze
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [result.maze for result in pool.map(solve, [big, big])] == [expected, expected]
        with pytest.raises(nowruz.NoMaze) as caught:
            pool.apply(solve, [hopeless])
    assert caught.value.proved


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
def test_a_call_leaves_no_thread_and_its_run_goes_on_after_a_fork(big, example):
    def threads():
        # One that has been joined may be listed for a moment longer, but it has let go of its memory.
        tasks = Path("/proc/self/task").iterdir()
        return {task.name for task in tasks if (task / "exe").exists()}

    before, run = threads(), nowruz.Run(big)
    run.solve(passes=1)
    run.bound(rounds=2, certificate=True)
    nowruz.exact(example, method="ilp")
    puzzle = nowruz.generate(12, 12, unique=True)
    assert nowruz.hint(puzzle, nowruz.count(puzzle)[0]).optimal
    expected = nowruz.solve(big, passes=2).maze
    assert threads() <= before
    if (child := os.fork()) == 0:
        os._exit(run.solve(passes=1).maze != expected)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_run_goes_on_after_a_fork_even_if_its_last_step_outlived_its_call():
    def fail(_):
        raise LookupError

    run = nowruz.Run(nowruz.generate(4096, 4096, k=1))
    with pytest.raises(LookupError):
        run.solve(time=HOUR, callback=fail)
    if (child := os.fork()) == 0:
        os._exit(run.solve(time=0).leaves == 0)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_during_a_call_gives_the_child_an_error_and_leaves_the_parent_alone(big):
    run, has_begun, may_end = nowruz.Run(big), threading.Event(), threading.Event()

    def callback(_):
        has_begun.set()
        return may_end.is_set()

    solver = threading.Thread(target=lambda: run.solve(time=HOUR, callback=callback))
    solver.start()
    has_begun.wait()
    if (child := os.fork()) == 0:
        try:
            with pytest.raises(RuntimeError, match="forked during a call"):
                run.solve(passes=1)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitpid(child, 0)[1]
    may_end.set()
    solver.join()
    assert status == 0
    assert run.solve(passes=1).leaves > 0


def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_callback():
    script = """
import threading, time, nowruz
is_inside = threading.Event()
def linger(_):
    while True:
        is_inside.set()
        time.sleep(0.001)
garden = nowruz.generate(100, 100, k=1)
threading.Thread(target=lambda: nowruz.solve(garden, time=60, callback=linger), daemon=True).start()
is_inside.wait()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
