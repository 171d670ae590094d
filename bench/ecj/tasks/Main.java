package tasks;

import ec.EvolutionState;
import ec.Evolve;
import ec.gp.GPIndividual;
import ec.gp.koza.KozaFitness;
import ec.util.Parameter;
import ec.util.ParameterDatabase;
import java.io.File;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.StringReader;
import java.nio.file.Path;
import sim.Corridor;
import sim.CorridorRobot;
import sim.Fixtures;
import sim.Robot;
import sim.RoomRobot;

/**
 * Prints a line of JSON for each run of {@code evolve PARAMS SEED...}, or for each episode of
 * {@code score PARAMS PROGRAM MAP...}. The map {@code ron} is the room.
 */
public final class Main {
  private Main() { }

  public static void main(String[] arguments) throws IOException {
    File params = new File(arguments[1]);
    if (arguments[0].equals("score")) {
      score(params, arguments);
      return;
    }
    for (int place = 2; place < arguments.length; place++) {
      evolve(params, Integer.parseInt(arguments[place]));
    }
  }

  private static EvolutionState initialize(File params, int seed) throws IOException {
    ParameterDatabase parameters = new ParameterDatabase(params);
    parameters.set(new Parameter("seed.0"), Integer.toString(2 * seed + 1));
    parameters.set(new Parameter("seed.1"), Integer.toString(2 * seed + 2));
    return Evolve.initialize(parameters, 0);
  }

  private static void evolve(File params, int seed) throws IOException {
    long start = System.nanoTime();
    EvolutionState state = initialize(params, seed);
    state.run(EvolutionState.C_STARTED_FRESH);
    Evolve.cleanup(state);
    double seconds = (System.nanoTime() - start) / 1e9;
    GPIndividual best = ((Best) state.statistics).best;
    KozaFitness fitness = (KozaFitness) best.fitness;
    System.out.println("{\"seconds\":" + seconds + ",\"fitness\":" + fitness.adjustedFitness()
        + ",\"hits\":" + fitness.hits + ",\"moves\":" + RobotProblem.MOVES.sumThenReset()
        + ",\"program\":\"" + best.trees[0].child.makeLispTree() + "\"}");
  }

  private static void score(File params, String[] arguments) throws IOException {
    EvolutionState state = initialize(params, 0);
    state.setup(state, null);
    GPIndividual individual = (GPIndividual)
        state.initializer.setupPopulation(state, 0).subpops.get(0).species.newIndividual(state, 0);
    String program = Fixtures.oneLine(Path.of(arguments[2]));
    individual.trees[0].readTree(state, new LineNumberReader(new StringReader(program)));
    for (int place = 3; place < arguments.length; place++) {
      String map = arguments[place];
      Robot robot =
          map.equals("ron") ? new RoomRobot() : CorridorRobot.ideal(new Corridor(Path.of(map)));
      ((RobotProblem) state.evaluator.p_problem).run(state, individual, 0, robot);
      System.out.println(robot.outcome());
    }
  }
}
