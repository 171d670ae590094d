"""A maze in EyeSim's `.maz` format, as `thigmo map generate` writes it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rigs.robot import Pose

Cell = tuple[int, int]

# A physics engine needs walls with an inside.
LEAST_THICKNESS = 2.0


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float


@dataclass(frozen=True)
class Maze:
    cell_size: float
    thickness: float
    # The cells that have a wall to their west, and to their south.
    wests: frozenset[Cell]
    souths: frozenset[Cell]
    start: Pose
    goal: Cell
    cell_count: int

    def cell_at(self, pose: Pose) -> Cell:
        return int(pose.x // self.cell_size), int(pose.y // self.cell_size)

    def boxes(self) -> list[Box]:
        """Each straight wall, whole."""
        size, half = self.cell_size, self.thickness / 2
        spans = [(x, y, end, y) for x, y, end in _runs(self.souths)]
        spans += [(x, y, x, end) for y, x, end in _runs(frozenset((y, x) for x, y in self.wests))]
        return [
            Box(x0 * size - half, y0 * size - half, x1 * size + half, y1 * size + half)
            for x0, y0, x1, y1 in spans
        ]

    def posts(self) -> dict[Cell, tuple[bool, bool, bool, bool]]:
        """Each point of the grid that a wall reaches, and if one goes east, north, west, south."""
        points = {(x + step, y) for x, y in self.souths for step in (0, 1)}
        points |= {(x, y + step) for x, y in self.wests for step in (0, 1)}
        return {
            (x, y): (
                (x, y) in self.souths,
                (x, y) in self.wests,
                (x - 1, y) in self.souths,
                (x, y - 1) in self.wests,
            )
            for x, y in sorted(points)
        }


def parse_maze(text: str, thickness: float = 0) -> Maze:
    top, *rows, size = text.splitlines()
    marked = re.search(r"F\((\d+),(\d+)\)", top)
    lines = [top.partition("F")[0], *rows]
    marks = {(x, y): mark for y, line in enumerate(reversed(lines)) for x, mark in enumerate(line)}
    wests = frozenset((x // 2, y) for (x, y), mark in marks.items() if mark == "|")
    souths = frozenset((x // 2, y) for (x, y), mark in marks.items() if x % 2 and mark in "_RULD")
    [(start, quarters)] = [
        ((x // 2, y), "ruld".index(mark.lower()))
        for (x, y), mark in marks.items()
        if mark.lower() in "ruld"
    ]
    reached = _flood(start, wests, souths)
    cell = float(size)
    return Maze(
        cell_size=cell,
        thickness=max(thickness, LEAST_THICKNESS),
        wests=wests,
        souths=souths,
        start=Pose((start[0] + 0.5) * cell, (start[1] + 0.5) * cell, quarters * math.pi / 2),
        # Without a mark, the goal is the farthest cell, and of several the one to the north-east.
        goal=(int(marked[1]), int(marked[2]))
        if marked
        else max(reached, key=lambda at: (reached[at], at)),
        cell_count=len(reached),
    )


def _runs(cells: frozenset[Cell]) -> Iterator[tuple[int, int, int]]:
    """The first x, the y and the x past the end of each unbroken row of cells."""
    for x, y in sorted(cells):
        if (x - 1, y) not in cells:
            end = x
            while (end, y) in cells:
                end += 1
            yield x, y, end


def _flood(start: Cell, wests: frozenset[Cell], souths: frozenset[Cell]) -> dict[Cell, int]:
    """The steps to each cell that can be reached."""
    queue, steps = [start], {start: 0}
    for x, y in queue:
        if x < 0 or y < 0:
            raise ValueError("the maze has a gap in its outer wall")
        for beside, is_walled in (
            ((x + 1, y), (x + 1, y) in wests),
            ((x, y + 1), (x, y + 1) in souths),
            ((x - 1, y), (x, y) in wests),
            ((x, y - 1), (x, y) in souths),
        ):
            if not is_walled and beside not in steps:
                steps[beside] = steps[x, y] + 1
                queue.append(beside)
    return steps
