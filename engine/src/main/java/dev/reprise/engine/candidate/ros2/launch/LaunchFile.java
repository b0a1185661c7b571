package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.candidate.ros2.ProcessCommand;
import dev.reprise.engine.candidate.ros2.RosInstall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What follows `ros2 launch`.
 *
 * @param packageName empty for a file that is named by its path
 * @param arguments each as {@code name:=value}
 */
public record LaunchFile(String packageName, String file, List<String> arguments) {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.+-]*");
  private static final Pattern ARGUMENT = Pattern.compile("(?s)\\w[\\w./-]*:=.+");

  public static LaunchFile parse(List<String> words) {
    boolean isPath =
        !words.isEmpty()
            && (words.size() == 1 || words.get(1).contains(":=") || words.getFirst().contains("/"));
    if (words.isEmpty() || (isPath && !Files.isRegularFile(Path.of(words.getFirst())))) {
      throw RepriseException.refused(
          (words.isEmpty() ? "" : "there is no file " + words.getFirst() + ". ")
              + "Name a package and its launch file, or a launch file's path");
    }
    List<String> arguments = words.subList(isPath ? 1 : 2, words.size());
    for (String argument : arguments) {
      if (!ARGUMENT.matcher(argument).matches()) {
        throw RepriseException.refused(
            "'"
                + Secrets.maskWritten(argument)
                + "' is no launch argument, which has the form name:=value. Reprise's options go"
                + " before the package's name");
      }
    }
    return new LaunchFile(
        isPath ? "" : words.getFirst(), words.get(isPath ? 0 : 1), List.copyOf(arguments));
  }

  /** As a recording stores it: with no path, and no secret. */
  LaunchFile stored() {
    return new LaunchFile(
        packageName, String.valueOf(Path.of(file).getFileName()), Secrets.maskWords(arguments));
  }

  /** Whether it only chooses among what the user has sourced, as one from a recording must. */
  boolean namesNoProgram() {
    return NAME.matcher(packageName).matches()
        && NAME.matcher(file).matches()
        && arguments.stream()
            .allMatch(
                argument ->
                    ARGUMENT.matcher(argument).matches() && !argument.startsWith("launch-prefix"));
  }

  /** As `ros2 launch` takes them. */
  public List<String> words() {
    return Stream.concat(
            packageName.isEmpty() ? Stream.of(file) : Stream.of(packageName, file),
            arguments.stream())
        .toList();
  }

  /** With the tap. */
  ProcessBuilder command(Consumer<String> log) {
    if (!packageName.isEmpty()) {
      RosInstall.sourced().requirePackage(packageName);
      if (Files.isRegularFile(Path.of(packageName))) {
        throw RepriseException.refused(
            "`ros2 launch` would run the file "
                + packageName
                + " in this folder, and not the package of that name. Run Reprise from another"
                + " folder");
      }
    }
    // A terminal holds too little of what a node prints while the launch waits for its turn.
    return ProcessCommand.ros2(
        "launch", Stream.concat(words().stream(), Stream.of("emulate_tty:=false")).toList(), log);
  }
}
