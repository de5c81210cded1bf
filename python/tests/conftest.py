"""The tests run on the installed package, and hold it against the program `nowruz` on the PATH."""

import subprocess

import pytest

import nowruz


@pytest.fixture
def example():
    """The task's own, whose optimum is 5."""
    return nowruz.Garden.parse("4 5 5\n....#\n.#..#\n...#.\n....#\n")


@pytest.fixture(scope="session")
def big():
    """Far too big for a proof, so a run on it ends only when it is told to."""
    return nowruz.generate(120, 120, rocks=0.15, seed=1)


@pytest.fixture
def program(tmp_path):
    """Runs the program in `tmp_path`, with a garden or text as its input, and returns its output."""

    def run(arguments, given=""):
        command = ["nowruz", *arguments.split()]
        return subprocess.check_output(command, input=str(given), text=True, cwd=tmp_path)

    return run
