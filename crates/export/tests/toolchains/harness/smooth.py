"""Plays the script on standard input to the named export. `smooth.rs` describes it."""

import sys

export = __import__(sys.argv[1])
_, *script = [[int(word) for word in line.split()] for line in sys.stdin]


class Replay:
    frame = 0

    def read(self, sensor: int) -> float:
        print("read", sensor)
        return script[self.frame][1 + sensor]

    def set_wheels(self, left: float, right: float) -> None:
        print("wheels", left, right)


robot = Replay()
controller = export.Controller(robot)
while controller.tick():
    robot.frame += 1
print("end", robot.frame)
