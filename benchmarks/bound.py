#!/usr/bin/env python3
"""Prints Markdown tables of how close the bound is at everyday budgets. Each figure is a median.

Times are in units of P: what release 0.1.0 takes for `solve GARDEN --passes 1 --threads 2` on this machine.
"""
import json
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from shared import from_map, parser_with_data, run, unit, write_garden

# The bounds that release 0.1.0 converges to.
CONVERGED = {"05": 20_154, "06": 19_391, "07": 38_271, "08": 299_210, "09": 276_570, "10": 251_764}


def shape(path: Path, is_free: Callable[[int, int], bool]) -> Path:
    return write_garden(path, ["".join(".#"[not is_free(row, col)] for col in range(1024)) for row in range(1024)])


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--runs", type=int, default=3, help="runs for each figure")
    args = parser.parse_args()
    runs = range(1, args.runs + 1)

    def report(command: str, garden: Path, seconds: float, *flags: object) -> tuple[dict[str, int], int]:
        output, _, memory = run(args.nowruz, command, garden, "--time", seconds, "--threads", 2, "--json", *flags)
        return json.loads(output), memory

    def excess(garden: Path, seconds: float) -> str:
        bound = statistics.median(report("bound", garden, seconds)[0]["bound"] for _ in runs)
        return f"{bound / CONVERGED[garden.stem] - 1:.1%}"

    def gap(garden: Path, seconds: float) -> str:
        solved = (report("solve", garden, seconds, "--seed", seed)[0] for seed in runs)
        return f"{statistics.median(1 - each['leaves'] / each['bound'] for each in solved):.1%}"

    print("| Garden | P | `bound`, 0.5 P | `bound`, P | Gap of `solve`, 4 P | 20 P |\n|---|---|---|---|---|---|")
    units = {}
    for name in CONVERGED:
        garden = args.data / "official" / f"{name}.in"
        p = units[name] = unit(args.release, garden)
        figures = [excess(garden, p / 2), excess(garden, p), gap(garden, 4 * p), gap(garden, 20 * p)]
        print(f"| {name} | {p:.2f} s | {' | '.join(figures)} |", flush=True)

    print("\n| Garden | Time, in P of garden 08 | Gap of `solve` |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cases = [
            (shape(folder / "L-shaped corridor", lambda row, col: col < 12 or row >= 1012), 4),
            (shape(folder / "Diagonal band", lambda row, col: abs(row - col) <= 9), 4),
            *((from_map(args.nowruz, source, folder), 2) for source in sorted((args.data / "cases/maps").glob("*.map"))),
        ]
        for garden, times in cases:
            print(f"| {garden.name} | {times} | {gap(garden, times * units['08'])} |", flush=True)

        huge = folder / "huge"
        huge.write_text(run(args.nowruz, "generate", 4096, 4096, "--rocks", 0.15, "--k", 1)[0])
        result, memory = report("bound", huge, 20 * units["08"])
        above = result["bound"] / (16 * CONVERGED["08"]) - 1
        print(f"\n`bound` on 4096 x 4096, for 20 P of garden 08: {above:.1%} above 16 times its bound, in {memory} MiB.")


if __name__ == "__main__":
    main()
