package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

  /** A single name after a slash is more likely a topic or a namespace. */
  private static final Pattern PATH = Pattern.compile("(?!/\\w*/?$)(?=.*[/.])\\P{Cc}+");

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
  public LaunchFile stored() {
    return new LaunchFile(
        packageName, String.valueOf(Path.of(file).getFileName()), Secrets.maskWords(arguments));
  }

  /** Whether it only chooses among what the user has sourced, as one from a recording must. */
  public boolean namesNoProgram() {
    return NAME.matcher(packageName).matches()
        && NAME.matcher(file).matches()
        && arguments.stream()
            .allMatch(
                argument ->
                    ARGUMENT.matcher(argument).matches() && !argument.startsWith("launch-prefix"));
  }

  /** The values of its arguments that may name a file or a folder. */
  public Stream<String> paths() {
    return arguments.stream()
        .map(LaunchFile::valueOf)
        .filter(value -> PATH.matcher(value).matches());
  }

  /** With each argument that is a path moved to where that file or folder is today. */
  public LaunchFile relocated(RecordedPaths paths) {
    List<String> moved = new ArrayList<>();
    for (String argument : arguments) {
      String value = valueOf(argument);
      Path today =
          value.startsWith("/") && PATH.matcher(value).matches() ? paths.today(value) : null;
      moved.add(
          today == null || !Files.exists(today) || today.equals(Path.of(value))
              ? argument
              : argument.substring(0, argument.length() - value.length())
                  + today
                  + (value.endsWith("/") ? "/" : ""));
    }
    return new LaunchFile(packageName, file, moved);
  }

  private static String valueOf(String argument) {
    return argument.substring(argument.indexOf(":=") + 2);
  }

  /** As `ros2 launch` takes them. */
  public List<String> words() {
    return Stream.concat(
            packageName.isEmpty() ? Stream.of(file) : Stream.of(packageName, file),
            arguments.stream())
        .toList();
  }

  /** With the tap. */
  public ProcessBuilder command(Consumer<String> log) {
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
