"""Moves that are made by running the motors for a time, as the Arduino sketch makes them."""

import math
import random
from dataclasses import dataclass
from functools import cache

from rigs.maze import parse_maze
from rigs.physics import Faults
from rigs.robot import Pose, Robot
from rigs.trial import Engine, Trial

OPEN_FLOOR = parse_maze(" _\n|R|\n100000")


@dataclass(frozen=True)
class Calibration:
    """A move takes `start` seconds, and then so many for each mm or each radian."""

    start: float
    per_mm: float
    per_radian: float


@cache
def calibrate(engine: Engine, robot: Robot) -> Calibration:
    """What an owner measures once, with a full battery and the motors matched."""

    def run(wheels: tuple[float, float], seconds: float, times: int) -> Pose:
        start = OPEN_FLOOR.start
        physics = engine(robot, OPEN_FLOOR, start, Faults(), random.Random(0))
        for _ in range(times):
            physics.set_wheels(*wheels)
            physics.advance(seconds)
            physics.set_wheels(0, 0)
            physics.advance(_settling(robot))
        physics.advance(0.5)
        x, y, heading = physics.pose()
        return Pose(x - start.x, y - start.y, heading % math.tau)

    rim, half_turn = _rim_speed(robot), math.pi / robot.turn_rate
    whole, in_parts = (run((-rim, rim), half_turn / parts, parts).heading for parts in (1, 12))
    # Each start loses the same angle.
    lost = (whole - in_parts) / 11
    per_radian = half_turn / (whole + lost)
    start = lost * per_radian
    return Calibration(start, 2 / run((robot.speed, robot.speed), 2 + start, 1).x, per_radian)


def _settling(robot: Robot) -> float:
    """The pause, but for the 20 ms of it that are meant for the start."""
    return max(robot.pause - 0.02, 0.01)


def _rim_speed(robot: Robot) -> float:
    return robot.turn_rate * robot.base / 2


class TimedMoves:
    def __init__(self, trial: Trial, calibration: Calibration) -> None:
        self._trial, self._calibration = trial, calibration

    def drive(self, mm: float) -> None:
        speed = math.copysign(self._trial.robot.speed, mm)
        self._run(speed, speed, abs(mm) * self._calibration.per_mm)

    def turn(self, degrees: float) -> None:
        rim = math.copysign(_rim_speed(self._trial.robot), degrees)
        self._run(-rim, rim, abs(math.radians(degrees)) * self._calibration.per_radian)

    def _run(self, left: float, right: float, seconds: float) -> None:
        trial, start = self._trial, self._calibration.start
        trial.physics.set_wheels(left, right)
        trial.advance(start + seconds)
        trial.physics.set_wheels(0, 0)
        trial.advance(_settling(trial.robot))
