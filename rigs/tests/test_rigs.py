"""The rigs give values that can be worked out by hand, and can fail a controller."""

import math
import random
import unittest
from dataclasses import replace

from rigs.in_enki import InEnki
from rigs.in_mujoco import InMujoco
from rigs.maze import parse_maze
from rigs.physics import Faults
from rigs.robot import Pose, Robot, parse_robot
from rigs.sensors import Sight
from rigs.timed import OPEN_FLOOR, TimedMoves, calibrate
from rigs.trial import Engine, Trial

# A wall stands between the two lower cells, and ends in the middle of the maze.
MAZE = parse_maze(" ___  F(1,0)\n|   |\n|U|_|\n400")
DISC = parse_robot('diameter = 120\nsensors = [{ name = "Front", range = 1000 }]')
CAR = parse_robot("body = { length = 300, width = 150, axle = 70 }\nsensors = []")
EPUCK = parse_robot(
    """diameter = 74
    wheels = { base = 51, top_speed = 128 }
    timing = { speed = 100 }
    sensors = [{ name = "Left", kind = "proximity", angle = 90, range = 120 }]"""
)


def trial(engine: Engine, robot: Robot, faults: Faults, is_open: bool = False) -> Trial:
    return Trial(engine, robot, OPEN_FLOOR if is_open else MAZE, faults, random.Random(1))


def read(keys: str, x: float, y: float, degrees: float, echo_limit: float = 20) -> float:
    robot = parse_robot(f'diameter = 9\nsensors = [{{ name = "A", range = 1000, {keys} }}]')
    sight = Sight(robot, MAZE, math.radians(echo_limit), random.Random(1))
    return sight.read(replace(robot.sensors[0], dropouts=0), Pose(x, y, math.radians(degrees)))


class Sensors(unittest.TestCase):
    def test_a_ray_ends_at_the_nearest_face(self) -> None:
        self.assertEqual(
            [read("noise = 0", 101, 201, way) for way in (0, 90, 180)], [298, 598, 100]
        )
        self.assertEqual(read("noise = 0", 101, 201, 120), 200)

    def test_infrared_folds_back(self) -> None:
        self.assertEqual([read("fold_back = 80", x, 200, 180) for x in (41, 101)], [160, 100])

    def test_a_bumper_feels_only_a_wall_in_its_arc(self) -> None:
        poses = (6, 180), (6, 0), (9, 180)
        readings = [read('kind = "bumper"', x, 200, way) for x, way in poses]
        self.assertEqual(readings, [0, math.inf, math.inf])

    def test_a_slanted_wall_gives_no_echo(self) -> None:
        # The beam meets the west wall at 30 to 60 degrees.
        self.assertEqual(read('kind = "sonar"', 101, 401, 135), math.inf)
        self.assertEqual(
            read('kind = "sonar"', 101, 401, 135, 35), round(100 / math.cos(math.pi / 6))
        )

    def test_corners_and_ends_echo_but_a_joint_behind_a_wall_does_not(self) -> None:
        self.assertEqual(read('kind = "sonar"', 101, 101, 225), 141)
        self.assertEqual(read('kind = "sonar"', 299, 501, -45), 141)
        self.assertEqual(read('kind = "sonar"', 101, 301, 135), math.inf)

    def test_time_of_flight_blends_a_near_edge_with_what_is_behind(self) -> None:
        self.assertEqual(read('kind = "tof"', 101, 201, 180), 101)
        self.assertTrue(105 < read('kind = "tof"', 299, 401, 0) < 150)


class Moves(unittest.TestCase):
    def moved(self, engine: Engine, robot: Robot, faults: Faults, mm: float, turns: int) -> Pose:
        attempt = trial(engine, robot, faults, is_open=True)
        start, moves = attempt.physics.pose(), TimedMoves(attempt, calibrate(engine, robot))
        for _ in range(turns):
            moves.turn(15)
        if mm:
            moves.drive(mm)
        attempt.advance(0.5)
        end = attempt.physics.pose()
        return Pose(math.dist(start[:2], end[:2]), 0, math.degrees(end.heading - start.heading))

    def test_a_calibrated_robot_moves_as_it_is_told(self) -> None:
        engines: list[tuple[Engine, Robot]] = [(InMujoco, DISC), (InMujoco, CAR), (InEnki, EPUCK)]
        for engine, robot in engines:
            self.assertAlmostEqual(self.moved(engine, robot, Faults(), 70, 0).x, 70, delta=3)
            self.assertAlmostEqual(self.moved(engine, robot, Faults(), 0, 6).heading, 90, delta=4)

    def test_sag_shortens_a_move_and_mismatch_bends_it(self) -> None:
        self.assertAlmostEqual(self.moved(InMujoco, DISC, Faults(sag=0.15), 500, 0).x, 412, delta=5)
        # The wheels are 96 mm apart, and friction makes 4% of voltage 4.7% of speed.
        bent = self.moved(InMujoco, DISC, Faults(mismatch=0.04), 500, 0).heading
        self.assertAlmostEqual(bent, -math.degrees(500 * 0.047 / 96), delta=2)

    def test_a_wall_holds_the_robot_and_the_trial_fails(self) -> None:
        engines: list[tuple[Engine, Robot]] = [(InMujoco, DISC), (InEnki, EPUCK)]
        for engine, robot in engines:
            attempt = trial(engine, robot, Faults())
            attempt.physics.set_wheels(100, 100)
            attempt.advance(2)
            self.assertFalse(attempt.physics.has_touched)
            while not attempt.is_over:
                attempt.advance(1)
            outcome = attempt.outcome()
            self.assertEqual(
                (outcome.ending, outcome.touched, outcome.cell), ("out of time", True, (0, 1))
            )
            self.assertAlmostEqual(attempt.physics.pose().y, 799 - robot.nose, delta=2)

    def test_a_tail_hits_the_wall_in_a_turn(self) -> None:
        physics = InMujoco(CAR, MAZE, Pose(200, 300, math.pi / 2), Faults(), random.Random(1))
        physics.advance(1)
        self.assertFalse(physics.has_touched)
        physics.set_wheels(-100, 100)
        physics.advance(1)
        self.assertTrue(physics.has_touched)

    def test_enki_s_sensors_are_found_by_where_they_look(self) -> None:
        physics = InEnki(EPUCK, MAZE, Pose(54, 200, math.pi / 2), Faults(), random.Random(1))
        self.assertAlmostEqual(physics.snapshot()(EPUCK.sensors[0]), 20, delta=2)
        # Turned from the wall, it sees nothing, whatever it saw before.
        physics.set_wheels(-80, 80)
        physics.advance(1)
        self.assertGreater(physics.snapshot()(EPUCK.sensors[0]), 80)
