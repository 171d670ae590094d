"""The exports that are whole programs."""

from pathlib import Path

from rigs.bench import Bench, Scene
from rigs.lego import run_lego
from rigs.ros import run_node
from rigs.sketch import run_sketch
from rigs.trial import Trial

WHOLE_PROGRAMS = {"arduino": run_sketch, "ros2": run_node, "pybricks": run_lego}


def run_whole(target: str, path: Path, trial: Trial, scene: Scene) -> Bench:
    bench = Bench(trial, scene)
    WHOLE_PROGRAMS[target](path, bench)
    bench.finish()
    return bench
