package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.RosProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Finds today's version of a recorded parameter file. */
record ParameterFiles(RosProcess recorded, RecordedPaths paths) {
  /** What `ros2 launch` calls the files into which it writes a launch file's own values. */
  static final String INLINE_PREFIX = "launch_params_";

  private static final Pattern INLINE = Pattern.compile("(?s)(.*/)?" + INLINE_PREFIX + "[^/]*");

  /** Python's tempfile names a file so, as when a launch file rewrites parameters. */
  private static final Pattern TEMPORARY = Pattern.compile("(?s).*/tmp[a-z0-9_]{8}");

  /** Whether a launch wrote it for that one run, so that it has no version of today. */
  boolean isGenerated(String path) {
    return INLINE.matcher(path).matches()
        || (TEMPORARY.matcher(path).matches() && !recorded.launchFiles().isEmpty());
  }

  /** Whether it holds values that were written in a launch file. */
  static boolean isOfLaunchFile(String path) {
    return INLINE.matcher(path).matches() && !path.endsWith(Configuration.OVERRIDES_FILE);
  }

  Path locate(String path) {
    try {
      Path file = paths.today(path);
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

  private static RepriseException missing(String path, String why) {
    return RepriseException.refused(
        "today's version of the parameter file %s cannot be found: %s. Run from the folder that it was recorded in, give a --params-file after the package and executable, or use --recorded-parameters"
            .formatted(path, why));
  }
}
