"""A robot file, read afresh. Lengths are mm, angles radians and times seconds."""

import math
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

# For each kind of sensor, its usual beam in degrees and the ms between its readings.
USUAL = {
    "ray": (0, 0),
    "infrared": (0, 40),
    "tof": (25, 33),
    "sonar": (30, 50),
    "lidar": (0, 200),
    "bumper": (180, 0),
    "proximity": (30, 0),
}


class Pose(NamedTuple):
    x: float
    y: float
    heading: float

    def then(self, local: "Pose") -> "Pose":
        """Where something is that has the pose `local` in this one's frame."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return Pose(
            self.x + cos * local.x - sin * local.y,
            self.y + sin * local.x + cos * local.y,
            self.heading + local.heading,
        )


@dataclass(frozen=True)
class Sensor:
    name: str
    kind: str
    pose: Pose
    range: float
    min_range: float
    noise: float
    fold_back: float
    beam: float
    period: float
    dropouts: float


@dataclass(frozen=True)
class Robot:
    """The origin is the middle of the axle. A disc's nose and tail are both its radius."""

    is_disc: bool
    width: float
    nose: float
    tail: float
    wall_thickness: float
    base: float
    top_speed: float
    tick: float
    speed: float
    turn_rate: float
    pause: float
    sensors: tuple[Sensor, ...]


def read_robot(path: Path) -> Robot:
    return parse_robot(path.read_text(encoding="utf-8"))


def parse_robot(text: str) -> Robot:
    file = tomllib.loads(text)
    body, wheels, timing = file.get("body"), file.get("wheels", {}), file.get("timing", {})
    width = body["width"] if body else file["diameter"]
    length = body["length"] if body else width
    nose = body.get("axle", length / 2) if body else width / 2
    speed = timing.get("speed", 200)
    return Robot(
        is_disc=not body,
        width=width,
        nose=nose,
        tail=length - nose,
        wall_thickness=file.get("wall_thickness", 0),
        base=wheels.get("base", 0.8 * width),
        top_speed=wheels.get("top_speed", 2 * speed),
        tick=wheels.get("tick", 50) / 1000,
        speed=speed,
        turn_rate=math.radians(timing.get("turn_rate", 100)),
        pause=timing.get("pause", 120) / 1000,
        sensors=tuple(map(_sensor, file["sensors"])),
    )


def _sensor(row: dict[str, Any]) -> Sensor:
    kind = row.get("kind", "infrared" if row.get("fold_back") else "ray")
    beam, period = USUAL[kind]
    return Sensor(
        name=row["name"],
        kind=kind,
        pose=Pose(row.get("x", 0), row.get("y", 0), math.radians(row.get("angle", 0))),
        range=row.get("range", math.inf),
        min_range=row.get("min_range", 0),
        noise=row.get("noise", 0),
        fold_back=row.get("fold_back", row["range"] / 10 if kind == "infrared" else 0),
        beam=math.radians(row.get("beam", beam)),
        period=row.get("period", period) / 1000,
        dropouts=row.get("dropouts", 0.02 if kind == "sonar" else 0),
    )
