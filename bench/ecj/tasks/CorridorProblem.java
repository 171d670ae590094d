package tasks;

import ec.EvolutionState;
import ec.Individual;
import ec.gp.GPIndividual;
import ec.gp.koza.KozaFitness;
import ec.util.Parameter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import sim.Corridor;
import sim.CorridorRobot;

/** Reach the ends of three corridors, which change by the Gradual schedule. */
public final class CorridorProblem extends RobotProblem {
  private static final String[][] STAGES = {
    {"1a", "1b", "3c"}, {"2a", "2b", "4c"}, {"3a", "3b", "5c"}, {"4a", "4b", "2c"},
    {"5a", "5b", "3c"},
  };
  private static final int[] ENDS_IN_PERCENT = {8, 22, 42, 68};
  private static final int MAPS = 3;
  private static final int PENALTY = 3;
  private static final double SENSOR_NOISE = 0.03;

  private Corridor[][] corridors;
  private int turn;
  private double motorNoise;
  private long seed;
  private double[][] noise;

  static int stage(EvolutionState state) {
    int stage = 0;
    for (int end : ENDS_IN_PERCENT) {
      stage += state.generation >= (end * state.numGenerations + 50) / 100 ? 1 : 0;
    }
    return stage;
  }

  @Override
  public void setup(EvolutionState state, Parameter base) {
    super.setup(state, base);
    turn = state.parameters.getInt(base.push("turn"), null);
    motorNoise = state.parameters.getDouble(base.push("motor-noise"), null);
    seed = state.random[0].nextLong();
    Path folder = state.parameters.getFile(base.push("maps"), null).toPath();
    corridors = new Corridor[STAGES.length][MAPS];
    try {
      for (int stage = 0; stage < STAGES.length; stage++) {
        for (int map = 0; map < MAPS; map++) {
          corridors[stage][map] = new Corridor(folder.resolve(STAGES[stage][map] + ".maz"));
        }
      }
    } catch (IOException error) {
      state.output.fatal(error.toString());
    }
  }

  /** Every program of a generation meets the same noise, so it is drawn once. */
  @Override
  public void prepareToEvaluate(EvolutionState state, int thread) {
    Random random = new Random(seed + state.generation);
    noise = new double[MAPS][(CorridorRobot.LIMIT + 1) * CorridorRobot.FACTORS];
    for (double[] factors : noise) {
      for (int place = 0; place < factors.length; place++) {
        boolean isMotor = (place + 1) % CorridorRobot.FACTORS == 0;
        factors[place] = 1 + (isMotor ? motorNoise : SENSOR_NOISE) * random.nextGaussian();
      }
    }
  }

  @Override
  public void evaluate(EvolutionState state, Individual individual, int population, int thread) {
    Corridor[] maps = corridors[stage(state)];
    double cost = 0;
    for (int map = 0; map < MAPS; map++) {
      CorridorRobot episode = new CorridorRobot(maps[map], turn, PENALTY, noise[map]);
      run(state, (GPIndividual) individual, thread, episode);
      cost += episode.cost();
    }
    ((KozaFitness) individual.fitness).setStandardizedFitness(state, cost / MAPS);
    individual.evaluated = true;
  }
}
