package dev.reprise.engine.ros2;

import dev.reprise.engine.delivery.DeliveryLog;
import dev.reprise.engine.delivery.RosProcess;
import dev.reprise.engine.outcome.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How to start the process that a log is replayed to, or a bag is fed to.
 *
 * @param words what follows `ros2 run`; for a replay, empty for the recorded package and executable
 * @param isDirect whether the words are instead a whole command line, which has the tap already
 */
public record ProcessCommand(List<String> words, boolean isDirect) {
  public static final ProcessCommand RECORDED = new ProcessCommand(List.of(), false);

  /** Repeats what -p says. */
  static final String OVERRIDES_FILE = "reprise-overrides.yaml";

  private static final Pattern NAME = Pattern.compile("\\w[\\w.+-]*");
  private static final Pattern UNSCOPED_PARAMETER = Pattern.compile("([\\w./]+):=(.+)");
  private static final String ROS_ARGS = "--ros-args";
  private static final String PARAMS_FILE = "--params-file";

  public static ProcessCommand direct(List<String> commandLine) {
    return new ProcessCommand(commandLine, true);
  }

  /** Whether it could be the recorded process. The tap makes sure. */
  public boolean mayBe(RosProcess recorded) {
    return !isDirect
        || words.stream().anyMatch(word -> ("/" + word).endsWith("/" + recorded.executable()));
  }

  ProcessBuilder asGiven(Consumer<String> log) {
    if (isDirect) {
      return new ProcessBuilder(words);
    }
    int start = packageIndex();
    if (words.size() < start + 2) {
      throw RepriseException.refused("`ros2 run` needs a package and an executable");
    }
    RosInstall.sourced().requireExecutable(words.get(start), words.get(start + 1));
    return ros2("run", words, log);
  }

  static ProcessBuilder ros2(String verb, List<String> words, Consumer<String> log) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("ros2", verb), words.stream()).toList());
    builder.environment().put("LD_PRELOAD", TapLibrary.preload(log));
    return builder;
  }

  /** With the recorded arguments, and their parameter files written anew into the folder. */
  ProcessCommand replaying(DeliveryLog log, Path folder) throws IOException {
    RosProcess recorded = log.process();
    if (isDirect) {
      return this;
    }
    String distribution = RosInstall.sourced().distribution();
    if (!distribution.equals(recorded.distribution())) {
      throw RepriseException.refused(
          "%s was recorded on the distribution '%s', and '%s' is sourced"
              .formatted(log.path(), recorded.distribution(), distribution));
    }
    int start = packageIndex();
    List<String> command = new ArrayList<>(words.subList(0, Math.min(words.size(), start + 2)));
    if (words.size() == start) {
      // The log only chooses among what the user has sourced. It can name no path and no option.
      if (!NAME.matcher(recorded.packageName()).matches()
          || !NAME.matcher(recorded.executable()).matches()) {
        throw RepriseException.refused(
            log.path()
                + " is of '"
                + recorded.name()
                + "', which was not installed in a package. Start it yourself with"
                + " REPRISE_REPLAY_DELIVERIES set; see `reprise ros2 env --help`");
      }
      command.addAll(List.of(recorded.packageName(), recorded.executable()));
    }
    Arguments given = Arguments.of(words.subList(Math.min(words.size(), start + 2), words.size()));
    Arguments then = Arguments.of(recorded.arguments());
    command.addAll(given.plain().isEmpty() ? then.plain() : given.plain());
    // Of two remaps the first wins, and of two parameters the last.
    List<String> ros = new ArrayList<>(given.remaps());
    for (Iterator<String> word = then.ros().iterator(); word.hasNext(); ) {
      String next = word.next();
      if (!next.equals(PARAMS_FILE) || !word.hasNext()) {
        ros.add(next);
      } else if (given.ros().contains(PARAMS_FILE)) {
        String _ = word.next();
      } else {
        Path file =
            Files.write(
                folder.resolve("parameters-" + ros.size() + ".yaml"),
                recorded.files().getOrDefault(word.next(), new byte[0]));
        ros.addAll(List.of(PARAMS_FILE, file.toString()));
      }
    }
    ros.addAll(given.ros());
    String overrides = given.parametersFor(log.nodes());
    if (!overrides.isEmpty()) {
      ros.addAll(
          List.of(
              PARAMS_FILE,
              Files.writeString(folder.resolve(OVERRIDES_FILE), overrides).toString()));
    }
    if (!ros.isEmpty()) {
      command.add(ROS_ARGS);
      command.addAll(ros);
    }
    return new ProcessCommand(command, false);
  }

  /** Past the one option that `ros2 run` has. */
  private int packageIndex() {
    String first = words.isEmpty() ? "" : words.getFirst();
    return Math.min(
        words.size(), first.equals("--prefix") ? 2 : (first.startsWith("--prefix=") ? 1 : 0));
  }

  /** A command line's own arguments, and those that are for ROS. */
  record Arguments(List<String> plain, List<String> ros) {
    static Arguments of(List<String> words) {
      Arguments arguments = new Arguments(new ArrayList<>(), new ArrayList<>());
      boolean forRos = false;
      for (String word : words) {
        if (word.equals(ROS_ARGS) || (forRos && word.equals("--"))) {
          forRos = word.equals(ROS_ARGS);
        } else {
          (forRos ? arguments.ros() : arguments.plain()).add(word);
        }
      }
      return arguments;
    }

    List<String> remaps() {
      return valuesOf("-r", "--remap").flatMap(remap -> Stream.of("-r", remap)).toList();
    }

    /**
     * A parameter file that gives each node the values of -p. By itself -p loses to a recorded file
     * that names the node.
     */
    String parametersFor(Set<String> nodes) {
      Map<String, String> values = new LinkedHashMap<>();
      valuesOf("-p", "--param")
          .map(UNSCOPED_PARAMETER::matcher)
          .filter(Matcher::matches)
          .forEach(rule -> values.put(rule.group(1), rule.group(2)));
      StringBuilder file = new StringBuilder();
      for (String node : values.isEmpty() ? Set.<String>of() : nodes) {
        if (node.matches("[/\\w]+")) {
          file.append(node).append(":\n  ros__parameters:\n");
          values.forEach(
              (name, value) ->
                  file.append("    ").append(name).append(": ").append(value).append('\n'));
        }
      }
      return file.toString();
    }

    private Stream<String> valuesOf(String... options) {
      return IntStream.range(1, ros.size())
          .filter(i -> List.of(options).contains(ros.get(i - 1)))
          .mapToObj(ros::get);
    }
  }
}
