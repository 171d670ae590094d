"""Runs the `pybricks` export against the `pybricks` package, whose empty methods get a robot.

The variant is `spike` or `ev3`, and the fault is `unplugged`.
"""

import inspect
import math
import typing
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from pybricks import _common, ev3devices, hubs, pupdevices, robotics, tools
from pybricks.parameters import Button, Port

from rigs.bench import Bench

CLICK = 0.15
# How often the speeds are brought nearer to what was asked for.
RAMP_STEP = 0.02


def run_lego(path: Path, bench: Bench) -> None:
    names: dict[str, Any] = {"__name__": "__main__"}
    hub = Hub(bench, names)
    with ExitStack() as stack, suppress(SystemExit):
        for owner, name, stand_in in hub.stand_ins():
            _check_signature(getattr(owner, name), stand_in)
            stack.enter_context(patch.object(owner, name, stand_in))
        if hub.is_ev3:
            stack.enter_context(patch.dict(vars(hubs)))
            del hubs.PrimeHub
        try:
            exec(compile(path.read_text(encoding="utf-8"), path, "exec"), names)
        except OSError as error:
            bench.said.append(str(error))


def _check_signature(real: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
    """But for `self`, the stand-in's parameters are the first ones of the real call."""
    ours = [name for name in inspect.signature(stand_in).parameters if name != "self"]
    for form in typing.get_overloads(real) or [real]:
        theirs = [name for name in inspect.signature(form).parameters if name != "self"]
        if theirs[: len(ours)] == ours:
            return
    raise AssertionError(f"{real.__qualname__} doesn't take {ours}")


class Hub:
    """The wheels are held to their speed by their encoders, so they neither differ nor sag."""

    def __init__(self, bench: Bench, program: dict[str, Any]) -> None:
        self.is_ev3 = bench.scene.variant == "ev3"
        self._bench, self._program = bench, program
        self._track = bench.trial.robot.base
        # Each is straight ahead in mm, and clockwise in degrees.
        self._speeds, self._wanted, self._accelerations = [0.0, 0.0], [0.0, 0.0], [700.0, 750.0]
        self._stop_clicked = math.inf
        bench.physics.regulate()

    def stand_ins(self) -> list[tuple[Any, str, Callable[..., Any]]]:
        hub, bench = self, self._bench
        sonar = ev3devices.UltrasonicSensor if self.is_ev3 else pupdevices.UltrasonicSensor
        touch = ev3devices.TouchSensor if self.is_ev3 else pupdevices.ForceSensor

        def plug(self: Any, port: Port) -> None:  # noqa: ANN401
            if port.name.startswith("S") != hub.is_ev3:
                raise ValueError(f"this hub has no {port} for a sensor")
            [number] = [n for n, known in hub._program["PORTS"].items() if known == port]
            self.sensor = bench.trial.robot.sensors[number]

        def measure(self: Any) -> int:  # noqa: ANN401
            if bench.has_fault("unplugged"):
                raise OSError(19, "ENODEV")
            mm = bench.read(self.sensor, self.sensor.period)
            return int(min(mm, 2550 if hub.is_ev3 else 2000))

        def settings(
            self: object,
            straight_speed: int = 0,
            straight_acceleration: int = 700,
            turn_rate: int = 0,
            turn_acceleration: int = 750,
        ) -> None:
            hub._accelerations = [straight_acceleration, turn_acceleration]

        def drive(self: object, speed: float, turn_rate: float) -> None:
            hub._wanted = [int(speed), int(turn_rate)]

        return [
            (sonar, "__init__", plug),
            (sonar, "distance", measure),
            (touch, "__init__", plug),
            (touch, "pressed", lambda self: measure(self) == 0),
            (robotics.DriveBase, "settings", settings),
            (robotics.DriveBase, "drive", drive),
            (robotics.DriveBase, "stop", lambda self: hub._halt()),
            (robotics.DriveBase, "distance", lambda self: int(sum(bench.physics.odometry()) / 2)),
            (robotics.DriveBase, "angle", lambda self: hub._angle()),
            (_common.Keypad, "pressed", lambda self: hub._pressed()),
            (tools.StopWatch, "time", lambda self: round(1000 * bench.now)),
            (tools, "wait", self._wait),
        ]

    def _angle(self) -> float:
        left, right = self._bench.physics.odometry()
        degrees = math.degrees((left - right) / self._track)
        return int(degrees) if self.is_ev3 else degrees

    def _pressed(self) -> set[Button]:
        bench = self._bench
        if bench.wants_stop:
            self._stop_clicked = min(self._stop_clicked, bench.now)
        clicks = bench.scene.start, self._stop_clicked
        return {Button.LEFT} if any(0 <= bench.now - at < CLICK for at in clicks) else set()

    def _halt(self) -> None:
        self._speeds, self._wanted = [0.0, 0.0], [0.0, 0.0]
        self._bench.set_wheels(0, 0)

    def _wait(self, time: float) -> None:
        bench = self._bench
        if bench.is_over:
            bench.finish()
            raise SystemExit  # as the hub's centre button does
        parts = math.ceil(time / 1000 / RAMP_STEP)
        for _ in range(parts):
            seconds = time / 1000 / parts
            for way in (0, 1):
                most, change = (
                    self._accelerations[way] * seconds,
                    self._wanted[way] - self._speeds[way],
                )
                self._speeds[way] += max(-most, min(change, most))
            rim = math.radians(self._speeds[1]) * self._track / 2
            bench.set_wheels(self._speeds[0] + rim, self._speeds[0] - rim)
            bench.advance_to(bench.now + seconds)
