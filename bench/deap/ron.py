"""The preset `ron` in DEAP: `ron.py evolve SEED GENERATIONS`, or `ron.py score PROGRAM`."""

import json
import multiprocessing
import operator
import random
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from deap import algorithms, base, creator, gp, tools

import room

ROBOT = room.Robot()
PRIMITIVES = gp.PrimitiveSet("ron", 0)
PRIMITIVES.addPrimitive(room.iflte, 4, "IFLTE")
PRIMITIVES.addPrimitive(room.progn2, 2, "PROGN2")
PRIMITIVES.addPrimitive(room.progn3, 3, "PROGN3")
for name, terminal in ROBOT.terminals().items():
    PRIMITIVES.addTerminal(terminal, name)
creator.create("Tiles", base.Fitness, weights=(1.0,))
creator.create("Program", gp.PrimitiveTree, fitness=creator.Tiles)


def evaluate(program: gp.PrimitiveTree) -> dict[str, int]:
    return ROBOT.walk(gp.compile(program, PRIMITIVES))


def clone(program: gp.PrimitiveTree) -> gp.PrimitiveTree:
    """Nodes never change, so this spares the deep copy that DEAP makes by default."""
    copy = creator.Program(program)
    copy.fitness.wvalues = program.fitness.wvalues
    return copy


def sexpr(nodes: Iterator[gp.Primitive]) -> str:
    node = next(nodes)
    words = " ".join([node.name, *(sexpr(nodes) for _ in range(node.arity))])
    return f"({words})" if node.arity else words


def evolve(seed: int, generations: int) -> dict[str, object]:
    """DEAP counts depth in edges, so each depth here is one less than the preset's."""
    random.seed(seed)
    limited = gp.staticLimit(operator.attrgetter("height"), 16)
    subtree = partial(gp.genGrow, min_=0, max_=3)
    toolbox = base.Toolbox()
    toolbox.register("clone", clone)
    toolbox.register("mate", limited(gp.cxOnePoint))
    toolbox.register("mutate", limited(gp.mutUniform), expr=subtree, pset=PRIMITIVES)
    population = [creator.Program(gp.genFull(PRIMITIVES, 3, 3)) for _ in range(1000)]
    best = tools.HallOfFame(1)
    moves = 0
    with multiprocessing.Pool(2) as pool:
        for generation in range(generations):
            if generation > 0:
                parents = tools.selTournament(population, len(population), 5)
                # Each draw makes one child, so these are shares of the children.
                population = algorithms.varOr(parents, toolbox, len(parents), 0.7, 0.2)
            new = [program for program in population if not program.fitness.valid]
            for program, walk in zip(new, pool.map(evaluate, new), strict=True):
                program.fitness.values = (walk["tiles"],)
                moves += walk["steps"]
            best.update(population)
    return {"hits": best[0].fitness.values[0], "moves": moves, "program": sexpr(iter(best[0]))}


def score(file: Path) -> dict[str, int]:
    words = re.findall(r"\w+", re.sub(";.*", "", file.read_text()))
    return evaluate(gp.PrimitiveTree(PRIMITIVES.mapping[word] for word in words))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["evolve", seed, generations]:
            print(json.dumps(evolve(int(seed), int(generations))))
        case ["score", file]:
            print(json.dumps(score(Path(file))))
        case _:
            sys.exit(__doc__)
