#!/usr/bin/env python3
"""Prints Markdown tables of how close the bound is at everyday budgets. Each figure is a median."""
import json
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from shared import from_map, parser_with_data, run, write_garden

# The bounds that long runs have reached.
CONVERGED = {"05": 20_142, "06": 19_378, "07": 38_246, "08": 298_955, "09": 276_275, "10": 251_216}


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

    print("| Garden | T | `bound`, T / 2 | `bound`, T | Gap of `solve`, 4 T | 20 T |\n|---|---|---|---|---|---|")
    for name in CONVERGED:
        garden = args.data / "official" / f"{name}.in"
        t = 0.2 if name < "08" else 0.8
        figures = [excess(garden, t / 2), excess(garden, t), gap(garden, 4 * t), gap(garden, 20 * t)]
        print(f"| {name} | {t} s | {' | '.join(figures)} |", flush=True)

    print("\n| Garden | Seconds | Gap of `solve` |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cases = [
            (shape(folder / "L-shaped corridor", lambda row, col: col < 12 or row >= 1012), 3),
            (shape(folder / "Diagonal band", lambda row, col: abs(row - col) <= 9), 3),
            *((from_map(args.nowruz, source, folder), 1) for source in sorted((args.data / "cases/maps").glob("*.map"))),
        ]
        for garden, seconds in cases:
            print(f"| {garden.name} | {seconds} | {gap(garden, seconds)} |", flush=True)

        huge = folder / "huge"
        huge.write_text(run(args.nowruz, "generate", 4096, 4096, "--rocks", 0.15, "--k", 1)[0])
        result, memory = report("bound", huge, 15)
        above = result["bound"] / (16 * CONVERGED["08"]) - 1
        print(f"\n`bound` on 4096 x 4096, for 15 s: {above:.1%} above 16 times the bound of garden 08, in {memory} MiB.")


if __name__ == "__main__":
    main()
