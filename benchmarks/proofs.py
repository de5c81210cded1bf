#!/usr/bin/env python3
"""Prints Markdown tables of `nowruz exact` on square gardens with 15% rocks, for seeds 1 to 10.

Without a proof, a cell gives the maze's leaves and the bound.
"""
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from shared import parser_with_program, run

SEEDS = range(1, 11)


@dataclass
class Proof:
    leaves: int
    bound: int
    seconds: float
    memory: int

    def __str__(self) -> str:
        return f"{self.seconds:#.2g}".rstrip(".") if self.leaves == self.bound else f"{self.leaves} to {self.bound}"


def prove(program: Path, garden: Path, seconds: float) -> Proof:
    output, taken, memory = run(program, "exact", garden, "--time", seconds, "--threads", 2, "--json")
    report = json.loads(output)
    return Proof(report["leaves"], report["bound"], taken, memory)


def print_row(name: str, proofs: list[Proof]) -> None:
    print(f"| {name} | {' | '.join(map(str, proofs))} | {max(proof.memory for proof in proofs):,} |", flush=True)


def main() -> None:
    parser = parser_with_program(__doc__)
    parser.add_argument("--sides", type=int, nargs="+", default=[24, 32, 40], help="of the gardens")
    parser.add_argument("--time", type=float, default=60, help="seconds for each proof")
    args = parser.parse_args()

    print(f"| Seed | {' | '.join(map(str, SEEDS))} | Most MiB |\n{'|---' * (len(SEEDS) + 2)}|")
    with tempfile.TemporaryDirectory() as scratch:
        garden = Path(scratch) / "garden.in"
        for side in args.sides:
            ours = []
            for seed in SEEDS:
                garden.write_text(run(args.nowruz, "generate", side, side, "--rocks", 0.15, "--seed", seed)[0])
                ours.append(prove(args.nowruz, garden, args.time))
            print_row(f"{side} x {side}", ours)


if __name__ == "__main__":
    main()
