"""A robot on two wheels and a caster in MuJoCo, with open-loop DC motors."""

import math
import random
from collections.abc import Callable

import mujoco

from rigs.maze import Maze
from rigs.physics import Faults
from rigs.robot import Pose, Robot, Sensor
from rigs.sensors import Sight

STEP = 0.01
# How long a motor takes to make up 63% of a change of speed.
LAG = 0.07
# The share of full power that only overcomes the gears' friction.
DEAD_BAND = 0.08
TYRE_FRICTION, WALL_FRICTION = 0.9, 0.3
# Nothing but the ratio of force to mass matters, so every robot weighs this many kg.
MASS = 0.5


class InMujoco:
    def __init__(
        self, robot: Robot, maze: Maze, start: Pose, faults: Faults, rng: random.Random
    ) -> None:
        self.has_touched = False
        self.sight = Sight(robot, maze, faults.echo_limit, rng)
        self._radius = robot.width / 4
        self._top_speed = robot.top_speed
        self._friction = DEAD_BAND / (1 - DEAD_BAND) * robot.top_speed
        self._gains = [(1 - faults.sag) * (1 + side * faults.mismatch / 2) for side in (1, -1)]
        self._model = mujoco.MjModel.from_xml_string(self._scene(robot, maze, start))
        self._data = mujoco.MjData(self._model)
        self._position, self._velocity = self._data.qpos, self._data.qvel
        self._voltages, self._contacts = self._data.ctrl, self._data.sensordata
        self._is_powered = self._is_at_rest = False

    def regulate(self) -> None:
        """From now on, the motors neither differ nor sag, as when encoders hold their speed."""
        self._gains = [1.0, 1.0]

    def odometry(self) -> tuple[float, float]:
        """How far each wheel's rim has gone."""
        left, right = self._position[7:9].tolist()
        return left * self._radius, right * self._radius

    def set_wheels(self, left: float, right: float) -> None:
        for wheel, speed in enumerate((left, right)):
            unloaded = math.copysign(min(abs(speed), self._top_speed) + self._friction, speed)
            self._voltages[wheel] = self._gains[wheel] * unloaded / self._radius if speed else 0
        self._is_powered = bool(left or right)
        self._is_at_rest &= not self._is_powered

    def advance(self, seconds: float) -> None:
        steps = math.ceil(seconds / STEP - 1e-6)
        if self._is_at_rest or steps == 0:
            return
        self._model.opt.timestep = seconds / steps
        for _ in range(steps):
            mujoco.mj_step(self._model, self._data)
            if self._contacts[0]:
                self.has_touched = True
        self._is_at_rest = not self._is_powered and abs(self._velocity).max() < 0.01

    def pose(self) -> Pose:
        x, y, _, w, _, _, z = self._position[:7].tolist()
        return Pose(1000 * x, 1000 * y, 2 * math.atan2(z, w))

    def snapshot(self) -> Callable[[Sensor], float]:
        pose = self.pose()
        return lambda sensor: self.sight.read(sensor, pose)

    def _scene(self, robot: Robot, maze: Maze, start: Pose) -> str:
        """The wheels and casters meet only the floor, and the shell only the walls."""
        radius = self._radius
        # Half of the inertia is the robot's, and half is in the motors, as with geared ones.
        inertia = MASS / 2 * (radius / 1000) ** 2
        damping = 2 * inertia / LAG
        turning = MASS * ((robot.nose + robot.tail) ** 2 + robot.width**2) / 20e6
        # It leans on the caster at its longer end. A skid at the other keeps it from tipping.
        caster = 0.8 * (-robot.tail if robot.tail >= robot.nose else robot.nose)
        shell = (
            f'type="sphere" size="{_m(robot.width / 2)}"'
            if robot.is_disc
            else f'type="box" pos="{_m((robot.nose - robot.tail) / 2, 0, 0)}" '
            f'size="{_m((robot.nose + robot.tail) / 2, robot.width / 2, radius / 4)}"'
        )
        walls = "".join(
            f'<geom class="wall" type="box" pos="{_m((west + east) / 2, (south + north) / 2, 0)}" '
            f'size="{_m((east - west) / 2, (north - south) / 2, robot.width)}"/>'
            for west, south, east, north in maze.boxes()
        )
        wheels = "".join(
            f"""<body pos="{_m(0, side * robot.base / 2, 0)}">
              <joint name="{name}" axis="0 1 0" armature="{inertia}"
                frictionloss="{damping * self._friction / radius}"
                solimpfriction="0.999 0.999 0.001"/>
              <geom size="{_m(radius)}" mass="{MASS / 100}"/>
            </body>"""
            for name, side in (("left", 1), ("right", -1))
        )
        return f"""<mujoco>
          <compiler angle="radian"/>
          <option integrator="implicitfast" cone="elliptic" tolerance="1e-5"/>
          <size memory="1M"/>
          <default>
            <geom friction="{TYRE_FRICTION}"/>
            <default class="wall">
              <geom contype="2" conaffinity="2" friction="{WALL_FRICTION}"/>
            </default>
            <default class="caster">
              <geom condim="1" priority="1" size="{_m(radius / 4)}"/>
            </default>
          </default>
          <worldbody>
            <geom type="plane" size="0 0 1"/>
            {walls}
            <body pos="{_m(start.x, start.y, radius)}" euler="0 0 {start.heading}">
              <freejoint/>
              <inertial pos="{_m(caster / 4, 0, -radius / 3)}" mass="{MASS}"
                diaginertia="{0.6 * turning} {0.6 * turning} {turning}"/>
              <geom name="shell" class="wall" {shell}/>
              <geom class="caster" pos="{_m(caster, 0, -0.75 * radius)}"/>
              <geom class="caster" pos="{_m(-caster, 0, -0.7 * radius)}"/>
              {wheels}
            </body>
          </worldbody>
          <actuator>
            <velocity joint="left" kv="{damping}"/>
            <velocity joint="right" kv="{damping}"/>
          </actuator>
          <sensor><contact geom1="shell" data="found"/></sensor>
        </mujoco>"""


def _m(*mm: float) -> str:
    return " ".join(str(length / 1000) for length in mm)
