package tasks;

import ec.EvolutionState;
import ec.Individual;
import ec.gp.GPIndividual;
import ec.gp.koza.KozaFitness;
import sim.RoomRobot;

/** Visit the tiles along the walls of Ron's room. */
public final class RoomProblem extends RobotProblem {
  @Override
  public void evaluate(EvolutionState state, Individual individual, int population, int thread) {
    if (individual.evaluated) {
      return;
    }
    RoomRobot walk = new RoomRobot();
    run(state, (GPIndividual) individual, thread, walk);
    KozaFitness fitness = (KozaFitness) individual.fitness;
    fitness.setStandardizedFitness(state, RoomRobot.WALL_TILES - walk.tiles());
    fitness.hits = walk.tiles();
    individual.evaluated = true;
  }
}
