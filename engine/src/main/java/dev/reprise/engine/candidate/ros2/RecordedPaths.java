package dev.reprise.engine.candidate.ros2;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds today's place of a recorded path: in the sourced package that it was of, else at the same
 * place relative to the working folder, else the same path.
 *
 * @param recordedFolder the working folder then; empty if unknown
 * @param packagePrefix where a package is installed today
 */
public record RecordedPaths(
    String recordedFolder, Path workingFolder, Function<String, Optional<Path>> packagePrefix) {
  private static final Pattern IN_PACKAGE = Pattern.compile("(?s).*/(share/([a-z]\\w*)(/.*)?)");

  /** For this working folder and the sourced ROS 2. */
  public static RecordedPaths here(String recordedFolder) {
    return new RecordedPaths(
        recordedFolder,
        Path.of("").toAbsolutePath(),
        name -> RosInstall.isSourced() ? RosInstall.sourced().prefixOf(name) : Optional.empty());
  }

  /** There may be nothing at the result. */
  public Path today(String path) {
    Matcher inPackage = IN_PACKAGE.matcher(path);
    Optional<Path> prefix =
        inPackage.matches() ? packagePrefix.apply(inPackage.group(2)) : Optional.empty();
    if (prefix.isPresent()) {
      return prefix.get().resolve(inPackage.group(1));
    }
    Path then = Path.of(recordedFolder);
    Path asRecorded = then.resolve(path);
    Path here =
        Path.of(path).isAbsolute() && isNear(asRecorded, then)
            ? workingFolder.resolve(then.relativize(asRecorded)).normalize()
            : workingFolder.resolve(path);
    return Files.exists(here) || !Files.exists(asRecorded) ? here : asRecorded;
  }

  /** Whether the two share more than the root, as the files of one checkout do. */
  private static boolean isNear(Path file, Path folder) {
    return folder.isAbsolute()
        && (folder.getNameCount() == 0
            || file.startsWith(folder.getRoot().resolve(folder.getName(0))));
  }
}
