"""What a rig asks of a physics engine."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from rigs.robot import Pose, Sensor


@dataclass(frozen=True)
class Faults:
    """What the controller is not told."""

    # The left motor is this share faster than the right.
    mismatch: float = 0.0
    # The share of its voltage that the battery has lost since the robot was calibrated.
    sag: float = 0.0
    # A wall gives no echo to a sonar that is farther than this from its normal.
    echo_limit: float = math.pi / 2

    @staticmethod
    def draw(rng: random.Random, echo_limit: float | None) -> "Faults":
        drawn = rng.uniform(-0.05, 0.05), rng.uniform(0, 0.15), rng.uniform(20, 45)
        return Faults(drawn[0], drawn[1], math.radians(echo_limit or drawn[2]))


class Physics(Protocol):
    """One robot in one maze."""

    has_touched: bool

    def set_wheels(self, left: float, right: float) -> None:
        """Give the motors what made these speeds, in mm/s, when the robot was calibrated."""

    def advance(self, seconds: float) -> None: ...

    def pose(self) -> Pose: ...

    def snapshot(self) -> Callable[[Sensor], float]:
        """What any sensor reads now: mm, or infinity if it sees nothing."""
