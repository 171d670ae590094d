"""Laser scans, as each kind of driver writes them."""

import math
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np

from rigs.bench import Bench
from rigs.ros_messages import message

# The robot moves during a sweep, so its parts are taken from this many poses.
POSES_PER_SWEEP = 4


@dataclass(frozen=True)
class Driver:
    beams: tuple[int, ...]
    first_degrees: float
    span_degrees: float
    too_near: float
    too_far: float
    lost: float
    declares_limits: bool = True


DRIVERS = {
    "rep117": Driver((360,), -180, 360, -math.inf, math.inf, math.nan),
    "lds01": Driver((360,), 0, 360, 0, 0, 0),
    # The count of beams varies, and the limits that it declares let a 0 through.
    "lds02": Driver((228, 231, 235), 0.7, 359, 0, 0, math.nan, declares_limits=False),
    "clockwise": Driver((541,), 135, -270, 0.01, 65.533, math.nan),
}
LOST = 0.03


def scan(bench: Bench, driver: Driver) -> Any:  # noqa: ANN401
    """The sweep that ends now."""
    lidar = next(sensor for sensor in bench.trial.robot.sensors if sensor.kind == "lidar")
    rng = np.random.default_rng(bench.trial.rng.getrandbits(32))
    count = int(rng.choice(driver.beams))
    first, step = math.radians(driver.first_degrees), math.radians(driver.span_degrees) / count
    parts = []
    for part, angles in enumerate(np.array_split(first + step * np.arange(count), POSES_PER_SWEEP)):
        robot = bench.pose_at(bench.now - lidar.period * (1 - (part + 0.5) / POSES_PER_SWEEP))
        x, y, _ = robot.then(lidar.pose)
        parts.append(bench.physics.sight.cast(x, y, robot.heading + angles)[0])
    mm = np.concatenate(parts)
    metres = mm * rng.normal(1, lidar.noise, count) / 1000
    metres[mm < lidar.min_range] = driver.too_near
    metres[mm > lidar.range] = driver.too_far
    metres[rng.random(count) < LOST] = driver.lost
    if bench.has_fault("blank"):
        metres[:] = driver.lost
    return message("sensor_msgs/msg/LaserScan")(
        angle_min=first,
        angle_max=first + step * (count - 1),
        angle_increment=step,
        scan_time=lidar.period,
        range_min=lidar.min_range / 1000 if driver.declares_limits else 0.0,
        range_max=lidar.range / 1000 if driver.declares_limits else 100.0,
        ranges=array("f", metres.tolist()),
    )
