package tasks;

import ec.EvolutionState;
import ec.Problem;
import ec.gp.ADFStack;
import ec.gp.GPData;
import ec.gp.GPIndividual;
import ec.gp.GPNode;
import ec.util.Parameter;

/** The primitives of both tasks. */
public final class Nodes {
  private Nodes() { }

  /** What a node returns. */
  public static final class Value extends GPData {
    int value;

    @Override
    public void copyTo(GPData other) {
      ((Value) other).value = value;
    }
  }

  /** A node with its name, and any number that it needs, from the parameter file. */
  public abstract static class Named extends GPNode {
    int number;
    private String word;

    @Override
    public void setup(EvolutionState state, Parameter base) {
      word = state.parameters.getString(base.push("name"), null);
      number = state.parameters.getIntWithDefault(base.push("number"), null, 0);
      super.setup(state, base);
    }

    @Override
    public boolean nodeEquals(GPNode other) {
      return word.equals(other.toString());
    }

    @Override
    public int nodeHashCode() {
      return word.hashCode();
    }

    @Override
    public String toString() {
      return word;
    }
  }

  /** A fixed distance. */
  public static final class Constant extends Named {
    @Override
    public void eval(EvolutionState state, int thread, GPData data, ADFStack stack,
        GPIndividual individual, Problem problem) {
      ((Value) data).value = number;
    }
  }

  /** A reading. */
  public static final class Sensor extends Named {
    @Override
    public void eval(EvolutionState state, int thread, GPData data, ADFStack stack,
        GPIndividual individual, Problem problem) {
      ((Value) data).value = ((RobotProblem) problem).robot.read(number);
    }
  }

  /** A move or a turn. */
  public static final class Action extends Named {
    @Override
    public void eval(EvolutionState state, int thread, GPData data, ADFStack stack,
        GPIndividual individual, Problem problem) {
      ((Value) data).value = ((RobotProblem) problem).robot.act(number);
    }
  }

  /** Its children in order. */
  public static final class Sequence extends Named {
    @Override
    public void eval(EvolutionState state, int thread, GPData data, ADFStack stack,
        GPIndividual individual, Problem problem) {
      for (GPNode child : children) {
        child.eval(state, thread, data, stack, individual, problem);
      }
    }
  }

  /** The corridor's test. */
  public static final class IfLess extends Named {
    @Override
    public void eval(EvolutionState state, int thread, GPData data, ADFStack stack,
        GPIndividual individual, Problem problem) {
      children[0].eval(state, thread, data, stack, individual, problem);
      int left = ((Value) data).value;
      children[1].eval(state, thread, data, stack, individual, problem);
      GPNode branch = children[left < ((Value) data).value ? 2 : 3];
      branch.eval(state, thread, data, stack, individual, problem);
    }
  }

  /** The room's test. */
  public static final class IfLessOrEqual extends Named {
    @Override
    public void eval(EvolutionState state, int thread, GPData data, ADFStack stack,
        GPIndividual individual, Problem problem) {
      children[0].eval(state, thread, data, stack, individual, problem);
      int left = ((Value) data).value;
      children[1].eval(state, thread, data, stack, individual, problem);
      GPNode branch = children[left <= ((Value) data).value ? 2 : 3];
      branch.eval(state, thread, data, stack, individual, problem);
    }
  }
}
