"""Plays the script on standard input to the named export. `case.rs` describes it."""

import sys

export = __import__(sys.argv[1])
(_, _, stop_frame), *script = [[int(word) for word in line.split()] for line in sys.stdin]


class Replay:
    def __init__(self) -> None:
        self.frame = 0

    def step(self, verb: str, amount: float) -> bool:
        print(verb, amount)
        self.frame += 1
        return script[self.frame][0] == 1

    def read(self, sensor: int) -> float:
        print("read", sensor)
        return script[self.frame][1 + sensor]

    def drive(self, distance: float) -> bool:
        return self.step("drive", distance)

    def turn(self, degrees: float) -> None:
        self.step("turn", degrees)

    def wait(self) -> None:
        self.step("wait", 0)

    def should_stop(self) -> bool:
        return self.frame == stop_frame


print("end", export.Controller(Replay()).run())
