package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.RosProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds today's version of a recorded parameter file: in the sourced package that it was of, else
 * at the same place relative to the working folder, else at the same path.
 *
 * @param packagePrefix where a package is installed today
 */
record ParameterFiles(
    RosProcess recorded, Path workingFolder, Function<String, Optional<Path>> packagePrefix) {
  /** What `ros2 launch` calls the files into which it writes a launch file's own values. */
  static final String INLINE_PREFIX = "launch_params_";

  private static final Pattern IN_PACKAGE = Pattern.compile("(?s).*/share/([a-z]\\w*)/(.+)");
  private static final Pattern INLINE = Pattern.compile("(?s)(.*/)?" + INLINE_PREFIX + "[^/]*");

  /** Python's tempfile names a file so, as when a launch file rewrites parameters. */
  private static final Pattern TEMPORARY = Pattern.compile("(?s).*/tmp[a-z0-9_]{8}");

  /** Whether a launch wrote it for that one run, so that it has no version of today. */
  boolean isGenerated(String path) {
    return INLINE.matcher(path).matches()
        || (TEMPORARY.matcher(path).matches() && !recorded.launchFiles().isEmpty());
  }

  Path locate(String path) {
    try {
      Path file = candidate(path);
      if (TEMPORARY.matcher(path).matches()) {
        throw missing(path, "it is a temporary copy, and the log does not say of which file");
      }
      if (!Files.isRegularFile(file)) {
        throw missing(path, "there is no " + file);
      }
      return file;
    } catch (InvalidPathException invalid) {
      throw missing(path, "that is no path");
    }
  }

  static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException failure) {
      throw RepriseException.cannot("read the parameter file " + file, failure);
    }
  }

  private Path candidate(String path) {
    Matcher inPackage = IN_PACKAGE.matcher(path);
    Optional<Path> prefix =
        inPackage.matches() ? packagePrefix.apply(inPackage.group(1)) : Optional.empty();
    if (prefix.isPresent()) {
      return prefix.get().resolve("share").resolve(inPackage.group(1)).resolve(inPackage.group(2));
    }
    Path then = Path.of(recorded.workingFolder());
    Path asRecorded = then.resolve(path);
    Path here =
        workingFolder.resolve(
            Path.of(path).isAbsolute() && asRecorded.startsWith(then)
                ? then.relativize(asRecorded)
                : Path.of(path));
    return Files.exists(here) || !Files.exists(asRecorded) ? here : asRecorded;
  }

  private static RepriseException missing(String path, String why) {
    return RepriseException.refused(
        "today's version of the parameter file %s cannot be found: %s. Run from the folder that it was recorded in, give a --params-file after the package and executable, or use --recorded-parameters"
            .formatted(path, why));
  }
}
