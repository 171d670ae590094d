"""Ron's room, and its primitives as closures. Lengths are tenths of a foot, and y runs south."""

import math
from collections.abc import Callable
from functools import cache, partial

Node = Callable[[], int]
Wall = tuple[int, int, int]  # the fixed coordinate and the two ends

SIDE, TILE, STEPS, GUARD = 276, 23, 400, 11
TILES = (
    "oooooooooooo",
    "o..........o",
    "o..........o",
    "o..........o",
    "o.......oooo",
    "o.......o###",
    "o.......o###",
    "o.......oooo",
    "o..oooo....o",
    "o..o##o....o",
    "o..o##o....o",
    "oooo##oooooo",
)
OUTER = [(0, 0, SIDE), (SIDE, 0, SIDE)]
NORTH_SOUTH = [*OUTER, (92, 207, SIDE), (138, 207, SIDE), (207, 115, 161)]
EAST_WEST = [*OUTER, (207, 92, 138), (115, 207, SIDE), (161, 207, SIDE)]
ROOT = math.sqrt(3) / 2
SINE = (0, 0.5, ROOT, 1, ROOT, 0.5, 0, -0.5, -ROOT, -1, -ROOT, -0.5)
WAYS = [(SINE[way], -SINE[(way + 3) % 12]) for way in range(12)]
STRIDES = [(round(10 * dx), round(10 * dy)) for dx, dy in WAYS]


def nearest(walls: list[Wall], across: int, along: int, toward: float, slide: float) -> float:
    """The distance along a ray to the first of some parallel walls."""
    if toward == 0:
        return math.inf
    hits = (((line - across) / toward, low, high) for line, low, high in walls)
    return min(
        (far for far, low, high in hits if far >= 0 and low <= along + far * slide <= high),
        default=math.inf,
    )


@cache
def distances(x: int, y: int) -> tuple[int, ...]:
    """The distance to the wall along each heading."""
    return tuple(
        int(min(nearest(NORTH_SOUTH, x, y, dx, dy), nearest(EAST_WEST, y, x, dy, dx)))
        for dx, dy in WAYS
    )


@cache
def sense(x: int, y: int, heading: int) -> tuple[tuple[int, ...], int, bool, bool]:
    """The sensors, an action's value, and whether the robot may move forward and back."""
    around = distances(x, y)
    sensors = (*(around[(heading + sensor - 3) % 12] for sensor in range(12)), min(around))
    return sensors, min(sensors[2:5]), min(sensors[1:6]) > GUARD, min(sensors[7:12]) > GUARD


class Robot:
    """The point robot, which makes one walk after another."""

    def walk(self, program: Node) -> dict[str, int]:
        """Runs a program from the start, and tells how it went."""
        self.x, self.y, self.heading, self.steps = 140, 149, 0, -1
        self.visited: set[tuple[int, int]] = set()
        self.step()
        before = -1
        while before < self.steps < STEPS:
            before = self.steps
            program()
        tiles = sum(TILES[row][column] == "o" for column, row in self.visited)
        return {"tiles": tiles, "steps": self.steps, "x": self.x, "y": self.y}

    def step(self) -> int:
        self.steps += 1
        self.sensors, self.value, self.ahead, self.behind = sense(self.x, self.y, self.heading)
        return self.value

    def read(self, sensor: int) -> int:
        return self.sensors[sensor]

    def turn(self, twelfths: int) -> int:
        self.heading = (self.heading + twelfths) % 12
        return self.step()

    def move(self, sign: int) -> int:
        if not (self.ahead if sign > 0 else self.behind):
            return self.value
        dx, dy = STRIDES[self.heading]
        self.x += sign * dx
        self.y += sign * dy
        self.visited.add((self.x // TILE, self.y // TILE))
        return self.step()

    def terminals(self) -> dict[str, Node]:
        """The leaves by name."""
        return {
            **{f"S{sensor}": partial(self.read, sensor) for sensor in range(12)},
            "SS": partial(self.read, 12),
            "EDG": lambda: 23,
            "MSD": lambda: 20,
            "MF": partial(self.move, 1),
            "MB": partial(self.move, -1),
            "TR": partial(self.turn, 1),
            "TL": partial(self.turn, -1),
        }


def iflte(left: Node, right: Node, then: Node, otherwise: Node) -> Node:
    return lambda: then() if left() <= right() else otherwise()


def progn2(first: Node, last: Node) -> Node:
    def run() -> int:
        first()
        return last()

    return run


def progn3(first: Node, second: Node, last: Node) -> Node:
    def run() -> int:
        first()
        second()
        return last()

    return run
