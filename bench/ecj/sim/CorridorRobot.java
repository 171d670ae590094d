package sim;

import java.util.List;

/** One episode of the EyeBot in a corridor. Lengths are mm. */
public final class CorridorRobot implements Robot {
  public static final List<String> SENSORS = List.of("Front", "Left", "Right");
  public static final List<String> ACTIONS = List.of("Fwd", "Back", "TurnL", "TurnR");
  public static final int LIMIT = 500;
  /** For each count of moves there is a factor for each sensor, and then one for the motor. */
  public static final int FACTORS = 4;

  private static final int STRIDE = 100;
  private static final int CLEARANCE = 50;
  private static final int RANGE = 9999;
  private static final int[] QUARTER_COSINE = {1, 0, -1, 0};

  private final Corridor corridor;
  private final int turn;
  private final int penalty;
  private final double[] noise;
  private final double[] distances = new double[3];
  private final double startX;
  private final double startY;
  private double x;
  private double y;
  private double heading;
  private double cos = 1;
  private double sin;
  private double farthestSquared;
  private int moves;
  private int collisions;
  private boolean colliding;
  private boolean solved;
  private boolean ended;

  /** {@code noise} has {@link #FACTORS} factors for each count of moves up to the limit. */
  public CorridorRobot(Corridor corridor, int turn, int penalty, double[] noise) {
    this.corridor = corridor;
    this.turn = turn;
    this.penalty = penalty;
    this.noise = noise;
    startX = (corridor.startColumn + 0.5) * Corridor.CELL;
    startY = (corridor.startRow + 0.5) * Corridor.CELL;
    x = startX;
    y = startY;
    sense();
  }

  /** With turns of 90 degrees, and neither noise nor a penalty. */
  public static CorridorRobot ideal(Corridor corridor) {
    double[] noise = new double[(LIMIT + 1) * FACTORS];
    java.util.Arrays.fill(noise, 1);
    return new CorridorRobot(corridor, 90, 0, noise);
  }

  /** The standardised fitness on this map. */
  public double cost() {
    double bonus = solved ? 2 + Math.max(0, LIMIT - used()) / 100.0 : 0;
    return 1 / (1 + Math.sqrt(farthestSquared) / 1000 + bonus);
  }

  @Override
  public int read(int sensor) {
    return Math.min(RANGE, (int) (distances[sensor] * noise[moves * FACTORS + sensor] + 0.5));
  }

  @Override
  public int act(int action) {
    if (ended) {
      return 0;
    }
    double amount = (action % 2 == 0 ? 1 : -1) * noise[moves * FACTORS + 3];
    boolean bumped = false;
    if (action < 2) {
      bumped = move(STRIDE * amount);
    } else {
      turn(turn * amount);
    }
    sense();
    double nearest = Math.min(distances[0], Math.min(distances[1], distances[2]));
    boolean collides = bumped || nearest + 0.5 < CLEARANCE;
    // A collision counts once, when it begins.
    if (collides && !colliding) {
      collisions++;
    }
    colliding = collides;
    countMove();
    return read(0);
  }

  @Override
  public void run(Runnable pass) {
    while (!ended) {
      int before = moves;
      pass.run();
      if (moves == before) {
        countMove();
      }
    }
  }

  @Override
  public int moves() {
    return moves;
  }

  @Override
  public String outcome() {
    return "{\"solved\":" + solved + ",\"moves\":" + moves + ",\"collisions\":" + collisions
        + ",\"x\":" + x + ",\"y\":" + y + "}";
  }

  private int used() {
    return moves + penalty * collisions;
  }

  private void countMove() {
    moves++;
    ended = solved || used() >= LIMIT;
  }

  private boolean move(double distance) {
    double length = Math.abs(distance);
    double dx = distance < 0 ? -cos : cos;
    double dy = distance < 0 ? -sin : sin;
    double free = corridor.sweep(x, y, dx, dy, length);
    double travel = free <= length ? Math.max(0, free - 1) : length;
    x += dx * travel;
    y += dy * travel;
    double squared = (x - startX) * (x - startX) + (y - startY) * (y - startY);
    farthestSquared = Math.max(farthestSquared, squared);
    solved = corridor.isGoal(x, y);
    return free <= length;
  }

  private void turn(double degrees) {
    heading += degrees;
    int quarters = (int) (heading / 90);
    if (quarters * 90 == heading) {
      cos = QUARTER_COSINE[quarters & 3];
      sin = QUARTER_COSINE[(quarters - 1) & 3];
    } else {
      cos = Math.cos(Math.toRadians(heading));
      sin = Math.sin(Math.toRadians(heading));
    }
  }

  private void sense() {
    distances[0] = corridor.ray(x + 60 * cos - 20 * sin, y + 60 * sin + 20 * cos, cos, sin);
    distances[1] = corridor.ray(x + 56 * cos - 45 * sin, y + 56 * sin + 45 * cos, -sin, cos);
    distances[2] = corridor.ray(x + 56 * cos + 45 * sin, y + 56 * sin - 45 * cos, sin, -cos);
  }
}
