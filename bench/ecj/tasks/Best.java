package tasks;

import ec.EvolutionState;
import ec.Individual;
import ec.Statistics;
import ec.gp.GPIndividual;

/** Keeps the best program of the run, or of its last stage, and logs nothing. */
public final class Best extends Statistics {
  GPIndividual best;
  private int stage;

  @Override
  public void postEvaluationStatistics(EvolutionState state) {
    if (state.evaluator.p_problem instanceof CorridorProblem
        && stage != CorridorProblem.stage(state)) {
      stage = CorridorProblem.stage(state);
      best = null;
    }
    for (Individual individual : state.population.subpops.get(0).individuals) {
      if (best == null || individual.fitness.betterThan(best.fitness)) {
        best = (GPIndividual) individual.clone();
      }
    }
  }
}
