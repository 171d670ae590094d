"""A trial in MuJoCo for a whole program, with a user who starts it and stops it."""

import bisect
import math
from dataclasses import dataclass

from rigs.in_mujoco import InMujoco
from rigs.robot import Pose, Sensor
from rigs.trial import Trial

# How long a program is watched after it was told to stop.
AFTERMATH = 1.0


@dataclass(frozen=True)
class Scene:
    """When things happen. Each rig has its own variants of hardware, and its own faults."""

    start: float = 1.5
    stop: float = math.inf
    variant: str = ""
    fault: str = ""
    fault_at: float = math.inf


class Bench:
    def __init__(self, trial: Trial, scene: Scene) -> None:
        assert isinstance(trial.physics, InMujoco), "whole programs run in MuJoCo"
        self.trial, self.scene, self.physics = trial, scene, trial.physics
        # What the program said to its user.
        self.said: list[str] = []
        # When a wheel last had power, and whether one has now.
        self.last_powered = -math.inf
        self._is_powered = False
        self._stop = scene.stop
        self._times, self._poses = [0.0], [self.physics.pose()]

    @property
    def now(self) -> float:
        return self.trial.seconds

    @property
    def wants_stop(self) -> bool:
        return self.now >= self._stop

    @property
    def is_over(self) -> bool:
        return self.now >= self._stop + AFTERMATH

    def has_fault(self, fault: str) -> bool:
        return self.scene.fault == fault and self.now >= self.scene.fault_at

    def set_wheels(self, left: float, right: float) -> None:
        self._is_powered = bool(left or right)
        if self._is_powered and self.now < self.scene.start:
            raise AssertionError("the robot moved before it was started")
        self.physics.set_wheels(left, right)

    def advance_to(self, seconds: float) -> None:
        if seconds <= self.now + 1e-6:
            return
        self.trial.advance(seconds - self.now)
        self._times.append(self.now)
        self._poses.append(self.physics.pose())
        if self._is_powered:
            self.last_powered = self.now
        if self.trial.is_over:
            self._stop = min(self._stop, self.now)

    def pose_at(self, seconds: float) -> Pose:
        """Where the robot was at an earlier time."""
        after = bisect.bisect_left(self._times, seconds, hi=len(self._times) - 1)
        if after == 0:
            return self._poses[0]
        (t0, t1), (a, b) = self._times[after - 1 : after + 1], self._poses[after - 1 : after + 1]
        share, turn = (seconds - t0) / (t1 - t0), math.remainder(b.heading - a.heading, math.tau)
        return Pose(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.heading + share * turn)

    def read(self, sensor: Sensor, age: float) -> float:
        return self.physics.sight.read(sensor, self.pose_at(self.now - age))

    def finish(self) -> None:
        if self._is_powered:
            raise AssertionError("the program left the motors running")
