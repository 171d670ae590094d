"""Enki's e-puck. Its body, wheels, noise and infrared sensors are all Enki's own."""

import ctypes
import math
import random
from collections.abc import Callable

import pyenki

from rigs.maze import Maze
from rigs.physics import Faults
from rigs.robot import Pose, Robot, Sensor

STEP = 0.05
# Where the sensors look, in degrees, in Enki's order.
ANGLES = (-18, -45, -90, -142, 142, 90, 45, 18)
MM_PER_CM = 10
WALL_HEIGHT_CM, FIXED = 10, -1


class _EPuck(pyenki.EPuck):  # type: ignore[misc]
    has_touched = False

    def controlStep(self, _seconds: float) -> None:
        """Enki calls this just before it forgets how far a wall pushed the robot."""
        self.has_touched |= self.interlacedDistance > 0


class InEnki:
    def __init__(
        self, robot: Robot, maze: Maze, start: Pose, _faults: Faults, rng: random.Random
    ) -> None:
        """The e-puck has stepper motors, which neither differ nor sag."""
        self.has_touched = False
        self._ports = {sensor.name: _port(sensor) for sensor in robot.sensors}
        self._world, self._probe_world = pyenki.World(), pyenki.World()
        self._world.setRandomSeed(rng.getrandbits(31))
        ctypes.CDLL(None).srand(rng.getrandbits(31))  # for the sensors' noise
        self._walls = []  # the world doesn't keep its objects alive
        for box in maze.boxes():
            west, south, east, north = (mm / MM_PER_CM for mm in box)
            wall = pyenki.RectangularObject(east - west, north - south, WALL_HEIGHT_CM, FIXED)
            wall.pos = ((west + east) / 2, (south + north) / 2)
            self._walls.append(wall)
            self._world.addObject(wall)
            self._probe_world.addObject(wall)
        self._epuck = _EPuck()
        self._epuck.pos = (start.x / MM_PER_CM, start.y / MM_PER_CM)
        self._epuck.angle = start.heading
        self._world.addObject(self._epuck)
        self._is_powered = False

    def set_wheels(self, left: float, right: float) -> None:
        self._epuck.leftSpeed, self._epuck.rightSpeed = left / MM_PER_CM, right / MM_PER_CM
        self._is_powered = bool(left or right)
        # Enki moves first and takes the command after, so a step without time gives it over.
        self._world.step(1e-9)

    def advance(self, seconds: float) -> None:
        steps = math.ceil(seconds / STEP - 1e-6) if self._is_powered else 0
        for _ in range(steps):
            self._world.step(seconds / steps)
        self.has_touched = self._epuck.has_touched

    def pose(self) -> Pose:
        x, y = self._epuck.pos
        return Pose(MM_PER_CM * x, MM_PER_CM * y, self._epuck.angle)

    def snapshot(self) -> Callable[[Sensor], float]:
        # In Debian's Enki a ray that meets nothing keeps its last value, which Enki mended in 2021.
        # A new e-puck in the same place has no last values.
        probe = pyenki.EPuck()
        probe.pos, probe.angle = self._epuck.pos, self._epuck.angle
        self._probe_world.addObject(probe)
        self._probe_world.step(1e-9)
        self._probe_world.removeObject(probe)
        centimetres: list[float] = probe.proximitySensorDistances
        return lambda sensor: round(MM_PER_CM * centimetres[self._ports[sensor.name]])


def _port(sensor: Sensor) -> int:
    for port, angle in enumerate(ANGLES):
        if abs(math.remainder(math.degrees(sensor.pose.heading) - angle, 360)) <= 10:
            return port
    raise ValueError(f"an e-puck has no sensor that looks the way of {sensor.name}")
