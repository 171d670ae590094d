package tasks;

import ec.EvolutionState;
import ec.gp.GPIndividual;
import ec.gp.GPProblem;
import java.util.concurrent.atomic.LongAdder;
import sim.Robot;

/** A problem whose trees steer a robot. */
public abstract class RobotProblem extends GPProblem {
  /** The moves of all threads' episodes. */
  static final LongAdder MOVES = new LongAdder();

  Robot robot;

  /** Runs a program through the episode. */
  void run(EvolutionState state, GPIndividual individual, int thread, Robot episode) {
    robot = episode;
    robot.run(() -> individual.trees[0].child.eval(state, thread, input, stack, individual, this));
    MOVES.add(robot.moves());
  }
}
