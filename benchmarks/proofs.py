#!/usr/bin/env python3
"""Prints Markdown tables of `nowruz exact` on square gardens with 15% rocks, for seeds 1 to 10.

Without a proof, a cell gives the maze's leaves and the bound.
"""
import json
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from shared import parser_with_release, run

SEEDS = range(1, 11)
# The release refuses the others.
RELEASE_SIDE = 24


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
    parser = parser_with_release(__doc__)
    parser.add_argument("--sides", type=int, nargs="+", default=[RELEASE_SIDE, 32, 40], help="of the gardens")
    parser.add_argument("--time", type=float, default=60, help="seconds for each proof")
    args = parser.parse_args()

    print(f"| Seed | {' | '.join(map(str, SEEDS))} | Most MiB |\n{'|---' * (len(SEEDS) + 2)}|")
    speed_ups: list[float] = []
    with tempfile.TemporaryDirectory() as scratch:
        garden = Path(scratch) / "garden.in"
        for side in args.sides:
            ours, theirs = [], []
            for seed in SEEDS:
                garden.write_text(run(args.nowruz, "generate", side, side, "--rocks", 0.15, "--seed", seed)[0])
                ours.append(prove(args.nowruz, garden, args.time))
                if side == RELEASE_SIDE:
                    theirs.append(prove(args.release, garden, args.time))
                    assert max(ours[-1].leaves, theirs[-1].leaves) <= min(ours[-1].bound, theirs[-1].bound)
                    speed_ups.append(theirs[-1].seconds / ours[-1].seconds)
            if theirs:
                print_row(f"{side} x {side}, release 0.1.0", theirs)
            print_row(f"{side} x {side}", ours)
    if speed_ups:
        print(f"\nThe geometric mean of the speed-ups is at least {statistics.geometric_mean(speed_ups):.0f}.")


if __name__ == "__main__":
    main()
