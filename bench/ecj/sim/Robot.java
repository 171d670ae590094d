package sim;

/** What a program sees of one episode. */
public interface Robot {
  /** The reading of a sensor. */
  int read(int sensor);

  /** Takes an action, and gives its value. */
  int act(int action);

  /** Repeats a pass of the program until the episode ends. */
  void run(Runnable pass);

  /** The moves that have been simulated. */
  int moves();

  /** How the episode went, as JSON with the keys of {@code thigmo run}. */
  String outcome();
}
