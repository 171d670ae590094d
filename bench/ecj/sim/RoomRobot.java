package sim;

import java.util.List;

/** One walk of the point robot in Ron's room. Lengths are tenths of a foot, and y runs south. */
public final class RoomRobot implements Robot {
  public static final List<String> SENSORS =
      List.of("S0", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", "S10", "S11", "SS");
  public static final List<String> ACTIONS = List.of("MF", "MB", "TR", "TL");
  public static final int WALL_TILES = 56;

  private static final int SIDE = 276;
  private static final int TILE = 23;
  private static final int STEPS = 400;
  private static final int GUARD = 11;
  private static final String[] TILES = {
    "oooooooooooo",
    "o..........o",
    "o..........o",
    "o..........o",
    "o.......oooo",
    "o.......o###",
    "o.......o###",
    "o.......oooo",
    "o..oooo....o",
    "o..o##o....o",
    "o..o##o....o",
    "oooo##oooooo",
  };
  /** Each is the fixed coordinate and the two ends of a wall. */
  private static final int[][] NORTH_SOUTH = {
    {0, 0, SIDE}, {SIDE, 0, SIDE}, {92, 207, SIDE}, {138, 207, SIDE}, {207, 115, 161},
  };
  private static final int[][] EAST_WEST = {
    {0, 0, SIDE}, {SIDE, 0, SIDE}, {207, 92, 138}, {115, 207, SIDE}, {161, 207, SIDE},
  };
  private static final double ROOT = Math.sqrt(3) / 2;
  private static final double[] SINE = {0, .5, ROOT, 1, ROOT, .5, 0, -.5, -ROOT, -1, -ROOT, -.5};
  private static final int[] STEP_X = {0, 5, 9, 10, 9, 5, 0, -5, -9, -10, -9, -5};
  private static final int[] STEP_Y = {-10, -9, -5, 0, 5, 9, 10, 9, 5, 0, -5, -9};
  /** The twelve distances and their least at each point, shared by all walks. */
  private static final Scan[] SCANS = new Scan[(SIDE + 1) * (SIDE + 1)];

  /** Its fields are final, so threads may share it without a lock. */
  private record Scan(short[] distances, int least) { }

  private final boolean[] visited = new boolean[TILES.length * TILES.length];
  private int x = 140;
  private int y = 149;
  private int heading;
  private int steps;
  private int tiles;
  private Scan scan = scan(x, y);

  public int tiles() {
    return tiles;
  }

  @Override
  public int read(int sensor) {
    return sensor == 12 ? scan.least : scan.distances[(heading + sensor + 9) % 12];
  }

  @Override
  public int act(int action) {
    switch (action) {
      case 0 -> move(1, 1);
      case 1 -> move(7, -1);
      case 2 -> turn(1);
      default -> turn(11);
    }
    return Math.min(read(2), Math.min(read(3), read(4)));
  }

  @Override
  public void run(Runnable pass) {
    int before = -1;
    while (steps > before && steps < STEPS) {
      before = steps;
      pass.run();
    }
  }

  @Override
  public int moves() {
    return steps;
  }

  @Override
  public String outcome() {
    return "{\"tiles\":" + tiles + ",\"steps\":" + steps + ",\"x\":" + x + ",\"y\":" + y + "}";
  }

  private void turn(int twelfths) {
    heading = (heading + twelfths) % 12;
    steps++;
  }

  private void move(int firstGuard, int sign) {
    for (int sensor = firstGuard; sensor < firstGuard + 5; sensor++) {
      if (read(sensor) <= GUARD) {
        return;
      }
    }
    x += sign * STEP_X[heading];
    y += sign * STEP_Y[heading];
    scan = scan(x, y);
    steps++;
    int tile = y / TILE * TILES.length + x / TILE;
    if (!visited[tile]) {
      visited[tile] = true;
      tiles += TILES[y / TILE].charAt(x / TILE) == 'o' ? 1 : 0;
    }
  }

  private static Scan scan(int x, int y) {
    Scan known = SCANS[y * (SIDE + 1) + x];
    if (known != null) {
      return known;
    }
    short[] distances = new short[12];
    int least = Integer.MAX_VALUE;
    for (int way = 0; way < 12; way++) {
      double dx = SINE[way];
      double dy = -SINE[(way + 3) % 12];
      distances[way] =
          (short) Math.min(nearest(NORTH_SOUTH, x, y, dx, dy), nearest(EAST_WEST, y, x, dy, dx));
      least = Math.min(least, distances[way]);
    }
    Scan scan = new Scan(distances, least);
    SCANS[y * (SIDE + 1) + x] = scan;
    return scan;
  }

  private static double nearest(int[][] walls, int across, int along, double toward, double slide) {
    double nearest = Double.POSITIVE_INFINITY;
    for (int[] wall : walls) {
      double distance = (wall[0] - across) / toward;
      double hit = along + distance * slide;
      if (distance >= 0 && distance < nearest && hit >= wall[1] && hit <= wall[2]) {
        nearest = distance;
      }
    }
    return nearest;
  }
}
