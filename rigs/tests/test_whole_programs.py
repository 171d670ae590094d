"""Each whole program waits to be started, can be stopped at any moment, and stops when blind.

THIGMO in the environment is the binary that exports them.
"""

import math
import os
import random
import subprocess
import unittest
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from rigs.bench import Bench, Scene
from rigs.exports import run_whole
from rigs.in_mujoco import InMujoco
from rigs.lidar import DRIVERS
from rigs.maze import parse_maze
from rigs.physics import Faults
from rigs.robot import read_robot
from rigs.trial import Trial

ROOT = Path(__file__).parent.parent.parent
CAR, TURTLEBOT, SPIKE = (
    ROOT / f"environments/robots/{name}.toml" for name in ("car", "turtlebot3", "spike")
)
ROVER = ROOT / "rigs/robots/rover-tof.toml"
ALL = [("arduino", ROVER), ("arduino", CAR), ("ros2", TURTLEBOT), ("pybricks", SPIKE)]
FOLDER = TemporaryDirectory()

# The robot starts 1500 mm from the wall ahead, and the goal is out of its reach.
ROOM = parse_maze(" ___  F(0,1)\n|___|\n|R__|\n1000")
# It drives to the wall, and turns left there.
PROGRAMS = {
    "steps": "(IfLess Front 700 TurnL Fwd)",
    "smooth": "(Blend Front 600 700 (Drive 0 30) (Drive 50 0))",
}


def tearDownModule() -> None:
    FOLDER.cleanup()


@cache
def exported(target: str, robot: Path, drive: str) -> Path:
    path = Path(FOLDER.name) / f"{target}-{robot.stem}-{drive}"
    call = [os.environ["THIGMO"], "export", "-", "--robot", str(robot), "--to", target]
    call += ["--drive", drive, "--set", "verification.episodes=1", "--out", str(path)]
    subprocess.run(call, input=PROGRAMS[drive], text=True, check=True, stdout=subprocess.DEVNULL)
    return path


class Stepping(unittest.TestCase):
    drive = "steps"

    def play(self, target: str, robot: Path, scene: Scene) -> Bench:
        trial = Trial(InMujoco, read_robot(robot), ROOM, Faults(), random.Random(1))
        return run_whole(target, exported(target, robot, self.drive), trial, scene)

    def test_each_stands_still_until_it_is_started(self) -> None:
        for target, robot in ALL:
            with self.subTest(target=target, robot=robot.stem):
                self.assertGreater(self.play(target, robot, Scene(start=5, stop=8)).last_powered, 5)

    def test_each_stops_at_any_moment(self) -> None:
        for target, robot in ALL:
            with self.subTest(target=target, robot=robot.stem):
                stops = [3.4 + 0.17 * step for step in range(5)]
                late = [self.play(target, robot, Scene(stop=at)).last_powered - at for at in stops]
                # Some stop comes in mid-move. The sketch's button is pressed up to 0.1 s late.
                self.assertTrue(-0.01 < max(late) < 0.12, late)

    def test_each_stops_and_says_why_when_a_sensor_fails(self) -> None:
        for target, robot, fault, says in [
            ("arduino", ROVER, "unplugged", "no answer"),
            ("arduino", ROVER, "frozen", "stopped measuring"),
            ("arduino", CAR, "high", "stuck high"),
            ("arduino", CAR, "low", "stuck low"),
            ("ros2", TURTLEBOT, "silent", "scans have stopped"),
            ("ros2", TURTLEBOT, "blank", "0 or NaN"),
            ("pybricks", SPIKE, "unplugged", "ENODEV"),
        ]:
            with self.subTest(target=target, fault=fault):
                bench = self.play(target, robot, Scene(stop=7, fault=fault, fault_at=4))
                self.assertTrue(3 < bench.last_powered < 4.8, bench.last_powered)
                self.assertIn(says, " ".join(bench.said))

    def test_each_turns_left_before_the_wall_with_every_lidar_and_hub(self) -> None:
        lidars = [*DRIVERS, "lds01+twist"]
        variants = [("ros2", TURTLEBOT, lidar) for lidar in lidars]
        variants += [("pybricks", SPIKE, "ev3"), *((*case, "") for case in ALL)]
        for target, robot, variant in variants:
            with self.subTest(target=target, robot=robot.stem, variant=variant):
                bench = self.play(target, robot, Scene(stop=14, variant=variant))
                poses = (bench.pose_at(tenths / 10) for tenths in range(140))
                turned = next(pose for pose in poses if abs(pose.heading) > math.radians(25))
                self.assertGreater(turned.heading, 0)
                self.assertTrue(700 < turned.x < 1500, turned)

    def test_the_node_publishes_zero_when_a_signal_ends_it(self) -> None:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            bench = self.play("ros2", TURTLEBOT, Scene(stop=5, fault=name, fault_at=1.9))
            self.assertAlmostEqual(bench.last_powered, 1.95, delta=0.06)

    def test_the_node_does_not_start_if_the_base_takes_the_other_message(self) -> None:
        bench = self.play("ros2", TURTLEBOT, Scene(stop=3, variant="lds01+untold"))
        self.assertEqual(bench.last_powered, -math.inf)
        self.assertIn("stamped:=false", " ".join(bench.said))


class Smooth(Stepping):
    drive = "smooth"
