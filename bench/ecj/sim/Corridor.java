package sim;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A corridor of thin walls on a grid, from a file of {@code environments/corridors}. */
public final class Corridor {
  static final int CELL = 360;
  private static final double RADIUS = 93;

  int startColumn;
  int startRow;
  private int goalColumn;
  private int goalRow;
  /** By column and row: the wall on a cell's west side. */
  private final boolean[][] west;
  /** By row and column: the wall on a cell's south side. */
  private final boolean[][] south;

  public Corridor(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    int rows = lines.size() - 2;
    int columns = lines.stream().mapToInt(String::length).max().orElseThrow() / 2;
    west = new boolean[columns + 1][rows + 1];
    south = new boolean[rows + 1][columns + 1];
    for (int row = 0; row <= rows; row++) {
      String line = lines.get(rows - row);
      for (int place = 0; place < line.length(); place++) {
        char mark = line.charAt(place);
        if (place % 2 == 0) {
          west[place / 2][row] = mark == '|';
        } else {
          south[row][place / 2] = mark != ' ';
        }
        if (mark == 'R') {
          startColumn = place / 2;
          startRow = row;
        }
      }
    }
    follow(startColumn, startRow, 1, 0);
  }

  /** Finds the goal, which is the far end. */
  private void follow(int column, int row, int east, int north) {
    goalColumn = column;
    goalRow = row;
    for (int[] way : new int[][] {{east, north}, {-north, east}, {north, -east}}) {
      boolean walled = way[0] != 0
          ? west[column + Math.max(way[0], 0)][row]
          : south[row + Math.max(way[1], 0)][column];
      if (!walled) {
        follow(column + way[0], row + way[1], way[0], way[1]);
      }
    }
  }

  boolean isGoal(double x, double y) {
    return (int) (x / CELL) == goalColumn && (int) (y / CELL) == goalRow;
  }

  /** The distance to the first wall, stepping from cell to cell. */
  double ray(double x, double y, double dx, double dy) {
    int column = (int) (x / CELL);
    int row = (int) (y / CELL);
    int east = dx > 0 ? 1 : 0;
    int north = dy > 0 ? 1 : 0;
    double perX = 1 / Math.abs(dx);
    double perY = 1 / Math.abs(dy);
    double toX = dx == 0 ? perX : Math.abs((column + east) * CELL - x) * perX;
    double toY = dy == 0 ? perY : Math.abs((row + north) * CELL - y) * perY;
    while (true) {
      if (toX < toY) {
        if (west[column + east][row]) {
          return toX;
        }
        column += 2 * east - 1;
        toX += CELL * perX;
      } else {
        if (south[row + north][column]) {
          return toY;
        }
        row += 2 * north - 1;
        toY += CELL * perY;
      }
    }
  }

  /** How far the body goes before it touches a wall; more than {@code length} if it doesn't. */
  double sweep(double x, double y, double dx, double dy, double length) {
    return Math.min(sweep(west, x, y, dx, dy, length), sweep(south, y, x, dy, dx, length));
  }

  /** Only the walls within the box around the move are tried. */
  private static double sweep(
      boolean[][] walls, double across, double along, double toward, double slide, double length) {
    double acrossEnd = across + toward * length;
    double alongEnd = along + slide * length;
    int firstLine = Math.max(0, (int) Math.ceil((Math.min(across, acrossEnd) - RADIUS) / CELL));
    int lastLine = Math.min(walls.length - 1, (int) (Math.max(across, acrossEnd) + RADIUS) / CELL);
    int first = Math.max(0, (int) (Math.min(along, alongEnd) - RADIUS) / CELL);
    int last = Math.min(walls[0].length - 1, (int) (Math.max(along, alongEnd) + RADIUS) / CELL);
    double free = Double.POSITIVE_INFINITY;
    for (int line = firstLine; line <= lastLine; line++) {
      for (int cell = first; cell <= last; cell++) {
        if (walls[line][cell]) {
          free = Math.min(free, toWall(line * CELL - across, cell * CELL - along, toward, slide));
        }
      }
    }
    return free;
  }

  private static double toWall(double gap, double start, double toward, double slide) {
    if (gap * toward > 0 && Math.abs(gap) >= RADIUS) {
      double distance = (Math.abs(gap) - RADIUS) / Math.abs(toward);
      if (distance * slide >= start && distance * slide <= start + CELL) {
        return distance;
      }
    }
    return Math.min(toEnd(gap, start, toward, slide), toEnd(gap, start + CELL, toward, slide));
  }

  private static double toEnd(double x, double y, double dx, double dy) {
    double ahead = x * dx + y * dy;
    double inside = RADIUS * RADIUS - (x * x + y * y - ahead * ahead);
    return ahead > 0 && inside >= 0 ? ahead - Math.sqrt(inside) : Double.POSITIVE_INFINITY;
  }
}
