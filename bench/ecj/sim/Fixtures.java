package sim;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Checks the simulators against the known programs, without ECJ. */
public final class Fixtures {
  private static final Map<String, Integer> CONSTANTS =
      Map.of("EDG", 23, "MSD", 20, "Low", 75, "Med", 150, "High", 300);
  private static final Map<String, Integer> ARITIES =
      Map.of("IFLTE", 4, "IfLess", 4, "PROGN2", 2, "Progn2", 2, "PROGN3", 3);

  private Fixtures() { }

  /** A program file on one line, without comments or brackets around leaves. */
  public static String oneLine(Path file) throws IOException {
    String text = Files.readString(file).replaceAll(";.*", "").replaceAll("\\s+", " ");
    return text.replaceAll("\\((\\w+)\\)", "$1").trim();
  }

  /** Run it from the top of the checkout. */
  public static void main(String[] arguments) throws IOException {
    for (int[] known : new int[][] {{0, 24}, {4, 37}, {5, 49}, {22, 55}, {26, 56}}) {
      String outcome = run("ron-generation-" + known[0], new RoomRobot());
      expect(outcome, "\"tiles\":" + known[1] + ",");
    }
    Corridor corridor = new Corridor(Path.of("environments/corridors/5a.maz"));
    for (String program : List.of("open-side", "left-wall")) {
      String outcome = run(program, CorridorRobot.ideal(corridor));
      expect(outcome, "\"solved\":true,\"moves\":145,\"collisions\":0,");
    }
    System.out.println("The Java simulators score the seven fixtures as Thigmo does.");
  }

  private static void expect(String outcome, String part) {
    if (!outcome.contains(part)) {
      throw new AssertionError(outcome + " lacks " + part);
    }
  }

  private static String run(String program, Robot robot) throws IOException {
    String text = oneLine(Path.of("environments/programs", program + ".sexpr"));
    Iterator<String> words = List.of(text.replaceAll("[()]", "").split(" ")).iterator();
    robot.run(parse(words, robot)::getAsInt);
    return robot.outcome();
  }

  private static IntSupplier parse(Iterator<String> words, Robot robot) {
    String word = words.next();
    List<IntSupplier> parts = new ArrayList<>();
    while (parts.size() < ARITIES.getOrDefault(word, 0)) {
      parts.add(parse(words, robot));
    }
    boolean inRoom = robot instanceof RoomRobot;
    int sensor = (inRoom ? RoomRobot.SENSORS : CorridorRobot.SENSORS).indexOf(word);
    int action = (inRoom ? RoomRobot.ACTIONS : CorridorRobot.ACTIONS).indexOf(word);
    if (sensor >= 0) {
      return () -> robot.read(sensor);
    } else if (action >= 0) {
      return () -> robot.act(action);
    } else if (parts.isEmpty()) {
      return () -> CONSTANTS.get(word);
    } else if (parts.size() == 4) {
      int slack = inRoom ? 1 : 0;
      return () ->
          parts.get(parts.get(0).getAsInt() < parts.get(1).getAsInt() + slack ? 2 : 3).getAsInt();
    }
    return () -> parts.stream().mapToInt(IntSupplier::getAsInt).reduce(0, (earlier, last) -> last);
  }
}
