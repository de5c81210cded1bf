#!/usr/bin/env python3
"""Prints how many times sooner one program has the leaves that another has after some passes.

The times are those of whole runs, with reading and writing. Each is the median over seeds, side by side.
"""

import argparse
import csv
import json
import math
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Record(NamedTuple):
    seconds: float
    leaves: int


def solve(nowruz: Path, garden: Path, *flags: object) -> Record:
    command = [str(word) for word in (nowruz, "solve", garden, "--json", *flags)]
    started = time.monotonic()
    report = subprocess.run(command, capture_output=True, check=True).stdout
    return Record(time.monotonic() - started, json.loads(report)["leaves"])


def timeline(nowruz: Path, garden: Path, *flags: object) -> list[Record]:
    """A run's log, with the time that the run takes besides."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.csv"
        whole = solve(nowruz, garden, "--log", log, *flags).seconds
        rows = list(csv.DictReader(log.read_text().splitlines()))
    besides = whole - float(rows[-1]["seconds"])
    return [Record(float(row["seconds"]) + besides, int(row["leaves"])) for row in rows]


def time_to(leaves: int, records: list[Record]) -> float:
    """A first maze comes all at once, and a pass gains evenly."""
    before = Record(0, 0)
    for after in records:
        if after.leaves >= leaves:
            part = (leaves - before.leaves) / (after.leaves - before.leaves) if before.leaves else 1
            return before.seconds + part * (after.seconds - before.seconds)
        before = after
    return math.inf


def sooner(programs: list[Path], garden: Path, passes: list[int], *flags: object) -> list[float]:
    counted = [solve(programs[1], garden, "--passes", count, *flags) for count in passes]
    seconds = 1.5 * counted[-1].seconds + 0.05
    new, old = (timeline(program, garden, "--time", seconds, *flags) for program in programs)
    return [min(time_to(goal.leaves, old), seconds) / time_to(goal.leaves, new) for goal in counted]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, nargs=2, help="the new program and the old one")
    parser.add_argument("gardens", type=Path, nargs="+")
    parser.add_argument("--passes", type=int, nargs="+", default=[1, 2, 4], help="of the old one, rising")
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()

    print("| Garden | One thread, no bound | With the bound | Two threads, no bound | With the bound |")
    print("|---|---|---|---|---|")
    for garden in args.gardens:
        cells = []
        for flags in (["--threads", n, *share] for n in (1, 2) for share in (["--bound-share", 0], [])):
            seeds = range(1, args.seeds + 1)
            runs = [sooner(args.programs, garden, args.passes, "--seed", seed, *flags) for seed in seeds]
            cells.append(", ".join(f"{statistics.median(each):.2f}" for each in zip(*runs, strict=True)))
        print(f"| {garden.stem} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
