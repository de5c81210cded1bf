#!/usr/bin/env python3
"""Draws leaves and bound against time, from the CSV of `nowruz solve --log`. It needs matplotlib."""
import argparse
import csv
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

# The picture shows so many times the last gap on either side of it. The first maze and the count lie far outside.
GAPS_SHOWN = 4
# The axis is logarithmic, and has no zero.
FIRST_SECOND = 0.001


def read(log: Path, garden: str | None) -> tuple[list[float], list[int], list[int]]:
    with log.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    points = []
    for line, row in enumerate(rows, start=2):
        try:
            if row.get("garden", garden) == garden:
                points.append((max(float(row["seconds"]), FIRST_SECOND), int(row["leaves"]), int(row["bound"])))
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"{log}, line {line}: expected numbers under seconds, leaves and bound") from None
    if not points:
        names = ", ".join(dict.fromkeys(str(row["garden"]) for row in rows))
        raise ValueError(f"{log}: choose one of {names} with --garden" if names else f"{log}: it has no rows")
    return [point[0] for point in points], [point[1] for point in points], [point[2] for point in points]


def draw(seconds: list[float], leaves: list[int], bounds: list[int], title: str) -> Figure:
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel="seconds", ylabel="leaves")
    axes.set_title(title, parse_math=False)
    axes.fill_between(seconds, leaves, bounds, step="post", color="0.93")
    axes.step(seconds, bounds, where="post", color="0.25", label=f"proved bound, to {bounds[-1]:,}")
    axes.step(seconds, leaves, where="post", color="darkorange", label=f"best maze, to {leaves[-1]:,}")
    margin = GAPS_SHOWN * max(bounds[-1] - leaves[-1], 1)
    axes.set_ylim(max(leaves[-1] - margin, 0), bounds[-1] + margin)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("picture", type=Path, help="a .png, .svg or .pdf")
    parser.add_argument("--garden", help="its name in the log of a folder")
    parser.add_argument("--title", default="")
    args = parser.parse_args()
    try:
        draw(*read(args.log, args.garden), args.title).savefig(args.picture, dpi=110)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
