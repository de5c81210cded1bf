#!/usr/bin/env python3
"""Prints a Markdown table of the leaves that `nowruz solve` finds: the median and the range over seeds."""
import argparse
import json
import statistics
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path


def solve(nowruz: Path, garden: Path, seconds: float, seed: int, threads: int) -> int:
    flags = ["--time", str(seconds), "--seed", str(seed), "--threads", str(threads), "--json"]
    report = subprocess.run([nowruz, "solve", garden, *flags], capture_output=True, check=True).stdout
    return int(json.loads(report)["leaves"])


def summary(leaves: list[int]) -> str:
    median = f"{statistics.median_low(leaves):,}"
    return median if min(leaves) == max(leaves) else f"{median} ({min(leaves):,} to {max(leaves):,})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nowruz", type=Path, help="the program")
    parser.add_argument("gardens", type=Path, nargs="+")
    parser.add_argument("--times", type=float, nargs="+", default=[1, 10, 60], metavar="SECONDS")
    parser.add_argument("--seeds", type=int, default=5, help="runs for each figure")
    parser.add_argument("--threads", type=int, default=2, help="threads for each run")
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    args = parser.parse_args()

    print("| Garden |" + "".join(f" {seconds:g} s |" for seconds in args.times))
    print("|---|" + "---|" * len(args.times))
    with ThreadPoolExecutor(args.jobs) as pool:

        def runs(garden: Path, seconds: float) -> list[Future[int]]:
            seeds = range(1, args.seeds + 1)
            return [pool.submit(solve, args.nowruz, garden, seconds, seed, args.threads) for seed in seeds]

        rows = [(garden, [runs(garden, seconds) for seconds in args.times]) for garden in args.gardens]
        for garden, cells in rows:
            figures = (summary([run.result() for run in cell]) for cell in cells)
            print(f"| {garden.stem} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
