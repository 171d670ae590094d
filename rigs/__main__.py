"""Drives an export through mazes, and prints how it did as JSON."""

import argparse
import dataclasses
import json
import random
import statistics
import sys
from itertools import cycle
from pathlib import Path

from rigs.bench import Scene
from rigs.exports import WHOLE_PROGRAMS, run_whole
from rigs.in_enki import InEnki
from rigs.in_mujoco import InMujoco
from rigs.maze import parse_maze
from rigs.module import run_module
from rigs.physics import Faults
from rigs.robot import read_robot
from rigs.trial import Engine, Trial

ENGINES: dict[str, Engine] = {"mujoco": InMujoco, "enki": InEnki}


def main() -> None:
    parser = argparse.ArgumentParser(prog="rigs", description=__doc__)
    parser.add_argument("export", type=Path, help="the file that `thigmo export` wrote")
    parser.add_argument("robot", type=Path, help="the robot's TOML file")
    parser.add_argument("mazes", type=Path, help="a folder from `thigmo map generate`")
    parser.add_argument("--physics", choices=ENGINES, default="mujoco")
    parser.add_argument("--target", choices=["python", *WHOLE_PROGRAMS], default="python")
    parser.add_argument(
        "--variants", nargs="+", default=[""], help="of lidar or hub, which the mazes take in turn"
    )
    parser.add_argument(
        "--echo-limit", type=float, metavar="DEGREES", help="default: 20 to 45, drawn for each maze"
    )
    parser.add_argument(
        "--least", type=int, default=0, metavar="N", help="fail unless N are solved"
    )
    arguments = parser.parse_args()

    engine, robot = ENGINES[arguments.physics], read_robot(arguments.robot)
    outcomes = {}
    for path, variant in zip(sorted(arguments.mazes.glob("*.maz")), cycle(arguments.variants)):
        rng = random.Random(path.name)
        maze = parse_maze(path.read_text(), robot.wall_thickness)
        trial = Trial(engine, robot, maze, Faults.draw(rng, arguments.echo_limit), rng)
        if arguments.target == "python":
            run_module(arguments.export, engine, trial)
        else:
            run_whole(arguments.target, arguments.export, trial, Scene(variant=variant))
        outcomes[path.name] = trial.outcome()
    if not outcomes:
        parser.error(f"{arguments.mazes} has no .maz file")

    solved = [outcome for outcome in outcomes.values() if outcome.ending == "solved"]
    summary = {
        "mazes": len(outcomes),
        "solved": len(solved),
        "untouched": sum(not outcome.touched for outcome in solved),
        "mean_seconds": round(statistics.mean(o.seconds for o in solved), 1) if solved else None,
        "failures": {
            name: dataclasses.asdict(outcome)
            for name, outcome in outcomes.items()
            if outcome.ending != "solved"
        },
    }
    print(json.dumps(summary))
    if len(solved) < arguments.least:
        sys.exit(f"{arguments.export} solved {len(solved)}, and {arguments.least} were wanted")


if __name__ == "__main__":
    main()
