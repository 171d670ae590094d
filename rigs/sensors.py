"""What each kind of sensor reads in a maze. These models are plausible, not measured."""

import math
import random
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rigs.maze import Maze
from rigs.robot import Pose, Robot, Sensor

Floats = NDArray[np.float64]

# Between the rays that stand for a cone.
RAY_GAP = math.radians(2)
# A wall this near to the body presses a bumper.
SWITCH_TRAVEL = 2


@cache
def _fan(beam: float) -> Floats:
    return np.linspace(-beam / 2, beam / 2, 1 + 2 * math.ceil(beam / 2 / RAY_GAP))


class Sight:
    """Sensors in one maze. A sensor that sees nothing reads infinity."""

    def __init__(self, robot: Robot, maze: Maze, echo_limit: float, rng: random.Random) -> None:
        self._least_cosine = math.cos(echo_limit)
        self._robot, self._rng = robot, rng
        boxes = np.array(maze.boxes())
        self._xs, self._ys = boxes[:, (0, 2)].T[:, None, :], boxes[:, (1, 3)].T[:, None, :]
        self._corners = _corners(maze)
        self._models = {
            "ray": self._nearest,
            "infrared": self._folded,
            "tof": self._weighted_by_light,
            "sonar": self._first_echo,
            "lidar": self._nearest,
            "bumper": self._touch,
        }

    def cast(self, x: float, y: float, angles: Floats) -> tuple[Floats, Floats]:
        """For each ray, how far it goes, and the cosine of its angle to that wall's normal."""
        # The slant keeps a ray off the axes, where it would divide by zero.
        cos, sin = np.cos(angles + 1e-12), np.sin(angles + 1e-12)
        x0, x1 = (self._xs - x) / cos[:, None]
        y0, y1 = (self._ys - y) / sin[:, None]
        in_x, in_y = np.minimum(x0, x1), np.minimum(y0, y1)
        enters = np.maximum(np.maximum(in_x, in_y), 0.0)
        enters[enters > np.minimum(np.maximum(x0, x1), np.maximum(y0, y1))] = np.inf
        first = np.arange(len(angles)), enters.argmin(axis=1)
        return enters[first], np.abs(np.where(in_x[first] > in_y[first], cos, sin))

    def read(self, sensor: Sensor, robot: Pose) -> float:
        if self._rng.random() < sensor.dropouts:
            return math.inf
        distance = self._models[sensor.kind](sensor, robot.then(sensor.pose))
        if distance > sensor.range:
            return math.inf
        return max(0, round(distance * self._rng.gauss(1, sensor.noise)))

    def _nearest(self, sensor: Sensor, at: Pose) -> float:
        distances, _ = self.cast(at.x, at.y, at.heading + _fan(sensor.beam))
        return float(distances.min(initial=np.inf, where=distances >= sensor.min_range))

    def _touch(self, sensor: Sensor, at: Pose) -> float:
        robot, angles = self._robot, sensor.pose.heading + _fan(sensor.beam) + 1e-12
        distances, _ = self.cast(at.x, at.y, at.heading + _fan(sensor.beam))
        ends = np.where(np.cos(angles) > 0, robot.nose, -robot.tail) / np.cos(angles)
        edges = np.minimum(ends, robot.width / 2 / np.abs(np.sin(angles)))
        gaps = distances - (robot.nose if robot.is_disc else edges)
        return 0 if gaps.min() <= SWITCH_TRAVEL else math.inf

    def _folded(self, sensor: Sensor, at: Pose) -> float:
        distance = max(self._nearest(sensor, at), 1)
        return max(distance, sensor.fold_back**2 / distance)

    def _weighted_by_light(self, sensor: Sensor, at: Pose) -> float:
        distances, cosines = self.cast(at.x, at.y, at.heading + _fan(sensor.beam))
        seen = distances <= sensor.range
        if not seen.any():
            return math.inf
        distances = np.maximum(distances[seen], 1)
        light = cosines[seen] / distances**2
        return float(light @ distances / light.sum())

    def _first_echo(self, sensor: Sensor, at: Pose) -> float:
        distances, cosines = self.cast(at.x, at.y, at.heading + _fan(sensor.beam))
        nearest = float(distances.min(initial=np.inf, where=cosines >= self._least_cosine))

        x, y, east, north = self._corners
        x, y = x - at.x, y - at.y
        away = np.hypot(x, y)
        ahead = x * math.cos(at.heading) + y * math.sin(at.heading)
        heard = (ahead >= away * math.cos(sensor.beam / 2)) & (away < min(nearest, sensor.range))
        heard &= (x * east <= 0) & (y * north <= 0)
        if not heard.any():
            return nearest
        clear, _ = self.cast(at.x, at.y, np.arctan2(y[heard], x[heard]))
        return float(away[heard].min(initial=nearest, where=clear >= away[heard] - 0.5))


def _corners(maze: Maze) -> Floats:
    """The x and y of each edge that echoes, and the signs of the quarter that it echoes into."""
    corners, half = [], maze.thickness / 2
    for (x, y), (east, north, west, south) in maze.posts().items():
        for sign_x, sign_y in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
            flat_along_x = east and west and not (north if sign_y > 0 else south)
            flat_along_y = north and south and not (east if sign_x > 0 else west)
            if not flat_along_x and not flat_along_y:
                at = x * maze.cell_size + sign_x * half, y * maze.cell_size + sign_y * half
                corners.append((*at, sign_x, sign_y))
    return np.array(corners).T.copy()
