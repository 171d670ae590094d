"""Runs the `arduino` export, built by arduino-builder, on an ATmega328P in simavr."""

import math
import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from rigs.bench import Bench

BOARD = Path(__file__).parent.parent / "crates/export/tests/toolchains/harness/arduino"
# The motors are as the sketch guesses, until the trial's faults are put on them.
DEAD_BAND, FULL_POWER = 40, 255
GO_ON, PRESS, END = 0, 1, 2
NOTHING_SEEN = 9999


@cache
def _built(source: bytes) -> TemporaryDirectory[str]:
    temporary = TemporaryDirectory()
    (folder := Path(temporary.name) / "sketch").mkdir()
    (folder / "sketch.ino").write_bytes(source)
    simavr = ["-isystem", "/usr/include/simavr", "-lsimavr", "-lm"]
    warnings = ["-Wall", "-Wextra", "-Werror"]
    for command in (
        [str(BOARD / "build"), "uno", "sketch/sketch.ino", "built"],
        ["gcc", "-std=gnu2x", "-O2", *warnings, str(BOARD / "live.c"), *simavr, "-o", "live"],
    ):
        subprocess.run(command, cwd=temporary.name, check=True)
    return temporary


def run_sketch(path: Path, bench: Bench) -> None:
    scene, robot = bench.scene, bench.trial.robot
    fault = {"FAULT": scene.fault, "FAULT_MS": str(1000 * scene.fault_at)}

    def speed(power: str) -> float:
        share = max(abs(int(power)) - DEAD_BAND, 0) / (FULL_POWER - DEAD_BAND)
        return math.copysign(share * robot.top_speed, int(power))

    with subprocess.Popen(
        ["./live", "sketch/sketch.ino", "built/sketch.ino.elf"],
        cwd=_built(path.read_bytes()).name,
        env=os.environ | fault,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as board:
        assert board.stdin and board.stdout
        is_started = is_stopped = False
        for line in board.stdout:
            verb, *words = line.split()
            if verb == "serial":
                bench.said.append(" ".join(words))
                # A press would start it again.
                is_stopped |= line.startswith("serial Stopped")
                continue
            bench.advance_to(float(words[0]) / 1000)
            if verb == "read":
                mm = bench.read(robot.sensors[int(words[1])], float(words[2]) / 1000)
                answer = int(min(mm, NOTHING_SEEN))
            else:
                bench.set_wheels(speed(words[1]), speed(words[2]))
                answer = END if bench.is_over else GO_ON
                if not is_started and bench.now >= scene.start:
                    answer, is_started = PRESS, True
                elif not is_stopped and bench.wants_stop:
                    answer, is_stopped = PRESS, True
            print(answer, file=board.stdin, flush=True)
    if board.returncode != 0:
        raise RuntimeError("the board failed")
