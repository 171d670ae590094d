"""Prints random points with DEAP's fronts and crowding distances, for `thigmo-gp`'s tests.

A line is a point's front, its distance and its objectives. An empty line ends a set of points.
"""

import random
from dataclasses import dataclass
from typing import Any

from deap import base
from deap.tools import emo


@dataclass
class Point:
    place: int
    fitness: Any


def describe(rows: list[tuple[float, ...]]) -> str:
    least = type("Least", (base.Fitness,), {"weights": (-1.0,) * len(rows[0])})
    points = [Point(place, least(row)) for place, row in enumerate(rows)]
    lines = [""] * len(rows)
    for number, front in enumerate(emo.sortNondominated(points, len(points))):
        # Where values tie, the distances depend on the order.
        emo.assignCrowdingDist(sorted(front, key=lambda point: point.place))
        for point in front:
            fields = (number, point.fitness.crowding_dist, *rows[point.place])
            lines[point.place] = " ".join(map(repr, fields)) + "\n"
    return "".join(lines)


def main() -> None:
    draw = random.Random(1).random
    sets = [
        [tuple(int(draw() * levels) / 4 - 1 for _ in range(objectives)) for _ in range(count)]
        for objectives in (1, 2, 3, 5)
        # With few levels there are ties and equal points.
        for count, levels in ((1, 9), (2, 9), (30, 4), (40, 1000))
    ]
    print("\n".join(map(describe, sets)), end="")


if __name__ == "__main__":
    main()
