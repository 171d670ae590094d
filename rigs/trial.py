"""One attempt at one maze: the clock, the goal and the limits."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from rigs.maze import Maze
from rigs.physics import Faults, Physics
from rigs.robot import Pose, Robot

Engine = Callable[[Robot, Maze, Pose, Faults, random.Random], Physics]

# The limits, in times that crossing a cell takes: for a stay in one cell, and for each cell of the
# maze. A wall follower crosses each cell twice at most.
LONGEST_STAY, TIME_PER_CELL = 100, 20
# The goal is looked for this often.
LONGEST_ADVANCE = 0.1


@dataclass(frozen=True)
class Outcome:
    """`ending` is `solved`, `stuck`, `out of time`, or `stopped` if the program gave up."""

    ending: str
    touched: bool
    seconds: float
    cell: tuple[int, int]


class Trial:
    def __init__(
        self, engine: Engine, robot: Robot, maze: Maze, faults: Faults, rng: random.Random
    ) -> None:
        self.robot, self.maze, self.faults, self.rng = robot, maze, faults, rng
        # A hand puts the robot down.
        slack = (maze.cell_size - maze.thickness - 2 * max(robot.nose, robot.tail)) / 10
        x, y, heading = (rng.uniform(-most, most) for most in (slack, slack, math.radians(5)))
        self.physics = engine(robot, maze, maze.start.then(Pose(x, y, heading)), faults, rng)
        self.seconds = 0.0
        self._cell, self._entered = maze.cell_at(maze.start), 0.0
        self._outcome: Outcome | None = None

    @property
    def is_over(self) -> bool:
        return self._outcome is not None

    def advance(self, seconds: float) -> None:
        parts = math.ceil(seconds / LONGEST_ADVANCE - 1e-6)
        for _ in range(parts):
            self.physics.advance(seconds / parts)
            self.seconds += seconds / parts
            if not self.is_over:
                self._judge()

    def outcome(self) -> Outcome:
        return self._outcome or self._ending("stopped")

    def _judge(self) -> None:
        cell = self.maze.cell_at(self.physics.pose())
        if cell != self._cell:
            self._cell, self._entered = cell, self.seconds
        crossing = self.maze.cell_size / self.robot.speed
        if cell == self.maze.goal:
            self._outcome = self._ending("solved")
        elif self.seconds - self._entered > LONGEST_STAY * crossing:
            self._outcome = self._ending("stuck")
        elif self.seconds > TIME_PER_CELL * self.maze.cell_count * crossing:
            self._outcome = self._ending("out of time")

    def _ending(self, ending: str) -> Outcome:
        return Outcome(ending, self.physics.has_touched, round(self.seconds, 2), self._cell)
