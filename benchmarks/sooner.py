#!/usr/bin/env python3
"""Prints a Markdown table of the search against release 0.1.0, which gets two and three times as long.

Times are in units of P: what that release takes for `solve GARDEN --passes 1 --threads 2` on this machine.
"""
import json
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from shared import from_map, parser_with_data, run, unit

# The side, the shares of rocks, and the times in P.
GENERATED = [(256, [0.03, 0.06, 0.12, 0.2, 0.25, 0.35], [10, 50]), (1024, [0.08, 0.15, 0.25], [2, 10])]
# Not a seed that the search was tuned on.
GARDEN_SEED = 2026
MAP_TIMES = [10]
FEWEST_MAP_CELLS = 10_000


def cases(nowruz: Path, maps: Path, folder: Path) -> Iterator[tuple[str, Path, list[int]]]:
    for side, shares, times in GENERATED:
        for rocks in shares:
            garden = folder / "generated.in"
            garden.write_text(run(nowruz, "generate", side, side, "--rocks", rocks, "--seed", GARDEN_SEED)[0])
            yield f"{side} x {side}, {rocks:.0%} rocks", garden, times
    for source in sorted(maps.glob("*.map")):
        garden = from_map(nowruz, source, folder)
        if garden.read_text().count(".") >= FEWEST_MAP_CELLS:
            yield source.stem, garden, MAP_TIMES


def leaves(program: Path, garden: Path, seconds: float, seed: int, *flags: object) -> int:
    output = run(program, "solve", garden, "--time", seconds, "--seed", seed, "--threads", 2, "--json", *flags)[0]
    return int(json.loads(output)["leaves"])


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="runs for each median")
    args = parser.parse_args()

    def race(garden: Path, seconds: float) -> tuple[str, str, str]:
        races = [
            (
                leaves(args.release, garden, 2 * seconds, seed),
                leaves(args.nowruz, garden, seconds, seed, "--bound-share", 0),
                leaves(args.nowruz, garden, 2 / 3 * seconds, seed, "--bound-share", 0),
            )
            for seed in range(1, args.seeds + 1)
        ]
        theirs, half, third = (statistics.median_low(column) for column in zip(*races))
        return f"{theirs:,}", f"{half - theirs:+,}", f"{third - theirs:+,}"

    print("| Garden | T, in P | Release in 2 T | More in T | More in 2/3 T |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, garden, times in cases(args.nowruz, args.data / "cases" / "maps", Path(scratch)):
            p = unit(args.release, garden)
            columns = zip(*((str(time), *race(garden, time * p)) for time in times))
            print(f"| {name} | {' | '.join('; '.join(column) for column in columns)} |", flush=True)


if __name__ == "__main__":
    main()
