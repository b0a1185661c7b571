package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.RosProcess;
import dev.reprise.engine.workspace.build.CodeFiles;
import dev.reprise.engine.workspace.build.RanCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The ROS 2 that is sourced. */
public record RosInstall(String distribution, List<Path> prefixes) {
  static boolean isSourced() {
    return !variable("AMENT_PREFIX_PATH").isEmpty() && !variable("ROS_DISTRO").isEmpty();
  }

  private static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  public static RosInstall sourced() {
    String prefixes = variable("AMENT_PREFIX_PATH");
    String distribution = variable("ROS_DISTRO");
    if (!isSourced()) {
      throw RepriseException.refused(
          "no ROS 2 is sourced: AMENT_PREFIX_PATH and ROS_DISTRO must be set. Run `source"
              + " /opt/ros/DISTRIBUTION/setup.bash` and your workspace's `install/setup.bash`"
              + " first");
    }
    if (!System.getProperty("os.name").equals("Linux")) {
      throw RepriseException.refused("ROS 2 processes can be recorded and replayed on Linux only");
    }
    return new RosInstall(
        distribution,
        Arrays.stream(prefixes.split(":", 0))
            .filter(prefix -> !prefix.isEmpty())
            .map(Path::of)
            .toList());
  }

  /** The first prefix that has it. */
  Optional<Path> find(String file) {
    return prefixes.stream().map(prefix -> prefix.resolve(file)).filter(Files::exists).findFirst();
  }

  Optional<Path> prefixOf(String packageName) {
    return prefixes.stream()
        .filter(
            prefix ->
                Files.exists(
                    prefix.resolve("share/ament_index/resource_index/packages/" + packageName)))
        .findFirst();
  }

  /** The executable that a replay of this process starts, if the package has it. */
  RanCode codeOf(RosProcess process) {
    Path file = find("lib/" + process.packageName() + "/" + process.executable()).orElse(null);
    try {
      return new RanCode(
          List.of(), file == null ? Map.of() : Map.of(process.name(), CodeFiles.hash(file)));
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + file, failure);
    }
  }

  /** The interpreter that the ros2 command runs on. */
  List<String> python() throws IOException {
    Path ros2 = find("bin/ros2").orElse(null);
    String first = ros2 == null ? "" : Files.readString(ros2).lines().findFirst().orElse("");
    return List.of(
        (first.matches("#!.*python.*") ? first.substring(2).strip() : "python3").split("\\s+", 0));
  }

  /** Returns its prefix. */
  public Path requirePackage(String packageName) {
    return prefixOf(packageName)
        .orElseThrow(
            () ->
                RepriseException.refused(
                    "no sourced workspace has the package '"
                        + packageName
                        + "'. Build it, and source its install/setup.bash"));
  }

  /** Message types and their encoding differ between distributions. */
  public void requireDistribution(String recorded, Path recording) {
    if (!distribution.equals(recorded)) {
      throw RepriseException.refused(
          "%s was recorded on the distribution '%s', and '%s' is sourced"
              .formatted(recording, recorded, distribution));
    }
  }

  /** `ros2 run` would say so too, but with the exit code of a node that crashed. */
  void requireExecutable(String packageName, String executable) {
    Path prefix = requirePackage(packageName);
    Path folder = prefix.resolve("lib").resolve(packageName);
    try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      if (files.noneMatch(
          file ->
              file.endsWith(executable) && Files.isRegularFile(file) && Files.isExecutable(file))) {
        throw RepriseException.refused(
            "the package '"
                + packageName
                + "' has no executable '"
                + executable
                + "' in "
                + folder);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("search " + folder, failure);
    }
  }
}
