"""Runs the `python` export, which asks its user for a robot."""

import math
import runpy
from pathlib import Path

from rigs.timed import TimedMoves, calibrate
from rigs.trial import Engine, Trial


def run_module(path: Path, engine: Engine, trial: Trial) -> None:
    controller = runpy.run_path(str(path))["Controller"]
    if hasattr(controller, "tick"):
        robot = SmoothRobot(trial)
        running = controller(robot)
        while not trial.is_over and running.tick():
            robot.finish_tick()
    else:
        controller(SteppingRobot(trial, engine)).run()


class SteppingRobot(TimedMoves):
    def __init__(self, trial: Trial, engine: Engine) -> None:
        super().__init__(trial, calibrate(engine, trial.robot))

    def read(self, number: int) -> float:
        sensor = self._trial.robot.sensors[number]
        reading = self._trial.physics.snapshot()(sensor)
        if sensor.kind == "sonar":
            self._trial.advance(sensor.period)
        return reading

    def wait(self) -> None:
        self._trial.advance(max(self._trial.robot.pause, 0.01))

    def should_stop(self) -> bool:
        return self._trial.is_over


class SmoothRobot:
    """A reading is a tick old, or older from a slow sensor. The export makes sonars take turns."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._snapshots = [trial.physics.snapshot()]
        self._readings: dict[tuple[int, int], float] = {}

    def read(self, number: int) -> float:
        robot, tick = self._trial.robot, max(len(self._snapshots) - 2, 0)
        sensor = robot.sensors[number]
        if sensor.kind != "sonar":
            tick -= tick % max(math.ceil(sensor.period / robot.tick - 1e-6), 1)
        if (number, tick) not in self._readings:
            self._readings[number, tick] = self._snapshots[tick](sensor)
        return self._readings[number, tick]

    def set_wheels(self, left: float, right: float) -> None:
        self._trial.physics.set_wheels(left, right)

    def finish_tick(self) -> None:
        self._trial.advance(self._trial.robot.tick)
        self._snapshots.append(self._trial.physics.snapshot())
