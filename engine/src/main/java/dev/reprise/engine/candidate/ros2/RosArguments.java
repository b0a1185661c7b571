package dev.reprise.engine.candidate.ros2;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A command line's own arguments, and those that are for ROS. */
public record RosArguments(List<String> plain, List<String> ros) {
  static final RosArguments NONE = new RosArguments(List.of(), List.of());
  static final String ROS_ARGS = "--ros-args";
  static final String PARAMS_FILE = "--params-file";

  private static final Pattern PARAMETER = Pattern.compile("(?s)(?:([\\w/]+):)?([\\w./]+):=(.*)");

  /**
   * One {@code -p}.
   *
   * @param node a pattern, as in a parameter file
   */
  record Setting(String node, String name, String yaml) {}

  public static RosArguments of(List<String> words) {
    RosArguments arguments = new RosArguments(new ArrayList<>(), new ArrayList<>());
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

  public List<String> remaps() {
    return valuesOf("-r", "--remap").toList();
  }

  List<String> parameterFiles() {
    return valuesOf(PARAMS_FILE).toList();
  }

  List<Setting> settings() {
    return valuesOf("-p", "--param")
        .map(PARAMETER::matcher)
        .filter(Matcher::matches)
        .map(
            rule ->
                new Setting(
                    rule.group(1) == null ? "/**" : rule.group(1), rule.group(2), rule.group(3)))
        .toList();
  }

  private Stream<String> valuesOf(String... options) {
    return IntStream.range(1, ros.size())
        .filter(i -> List.of(options).contains(ros.get(i - 1)))
        .mapToObj(ros::get);
  }
}
