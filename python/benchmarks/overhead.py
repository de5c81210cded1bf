"""The package beside the program `nowruz` on the PATH, for the table in docs/figures.md. It needs Linux."""

import json
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import nowruz


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def program(arguments: str, garden: str) -> str:
    command = ["nowruz", *arguments.split(), "-", "--quiet"]
    return subprocess.check_output(command, input=garden, text=True, stderr=subprocess.DEVNULL)


def resident_mib() -> float:
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def big_solve() -> None:
    text = str(nowruz.generate(1024, 1024, rocks=0.15, k=1))

    def ours(seed: int) -> str:
        return str(nowruz.solve(nowruz.Garden.parse(text), passes=4, seed=seed).maze)

    pairs = [
        (
            seconds_of(partial(ours, seed)),
            seconds_of(partial(program, f"solve --passes 4 --seed {seed}", text)),
        )
        for seed in range(5)
    ]
    package, command = map(median, zip(*pairs, strict=True))
    print(f"1024 x 1024, four passes, text to text: {package:.2f} s, and the program {command:.2f} s")


def small_proofs() -> None:
    gardens = [nowruz.generate(8, 8, seed=seed, k=1) for seed in range(1000)]
    piped = seconds_of(lambda: [json.loads(program("exact --json", str(garden))) for garden in gardens])
    for _ in range(4):
        took = seconds_of(lambda: [nowruz.exact(garden).optimal for garden in gardens])
        print(f"1,000 proofs at 8 x 8: {took:.2f} s, {resident_mib():.1f} MiB; subprocess {piped:.2f} s")


def delay_of_ctrl_c(work: Callable[[], object], after: float) -> float:
    timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
    due = time.perf_counter() + after
    timer.start()
    try:
        work()
        timer.join()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    raise RuntimeError("Ctrl-C was lost")


def ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    small, middling, big, huge = (nowruz.generate(side, side, k=1) for side in (18, 44, 1024, 4096))
    works: dict[str, Callable[[], object]] = {
        "solve at 1024": lambda: nowruz.solve(big, time=60),
        "solve at 4096": lambda: nowruz.solve(huge, time=60),
        "generate at 4096": lambda: nowruz.generate(4096, 4096),
        "a certificate at 1024": lambda: nowruz.bound(big, rounds=2, certificate=True),
        "the frontier search": lambda: nowruz.exact(middling),
        "the ILP": lambda: nowruz.exact(small, method="ilp"),
    }
    for name, work in works.items():
        worst = max(delay_of_ctrl_c(work, after) for after in (0.1, 0.7, 2.5))
        print(f"Ctrl-C in {name}: at most {worst:.2f} s")


if __name__ == "__main__":
    small_proofs()
    big_solve()
    ctrl_c()
