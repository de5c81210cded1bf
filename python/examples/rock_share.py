"""How many leaves does a free cell earn, as the share of rocks grows?

Usage: python python/examples/rock_share.py PLOT.png

The optimum of each garden lies between its maze and its bound. Near 41% rocks the free cells fall apart
into small regions, and a maze can use only one of them.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import nowruz

SIDE, SEEDS, PASSES = 96, 5, 12
SHARES = np.linspace(0, 0.5, 21)


def per_free_cell(share: float, seed: int) -> tuple[float, float]:
    garden = nowruz.Garden(np.random.default_rng(seed).random((SIDE, SIDE)) < share)
    result, free = nowruz.solve(garden, passes=PASSES), int(garden.free.sum())
    return result.leaves / free, result.bound / free


def main(plot: str) -> None:
    trials = [[per_free_cell(share, seed) for seed in range(SEEDS)] for share in SHARES]
    leaves, bound = np.mean(trials, axis=1).T
    figure, (whole, gap) = plt.subplots(2, sharex=True, height_ratios=[3, 1], layout="constrained")
    whole.plot(100 * SHARES, bound, "--", label="Proved bound")
    whole.plot(100 * SHARES, leaves, ".-", label="Maze")
    whole.set(ylabel="Leaves for each free cell", title=f"Means of {SEEDS} gardens of {SIDE} x {SIDE}")
    whole.legend()
    gap.plot(100 * SHARES, 100 * (1 - leaves / bound), ".-", color="grey")
    gap.set(xlabel="Rocks (%)", ylabel="Gap (%)", ylim=0)
    figure.savefig(plot)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
