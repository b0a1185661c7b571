package dev.reprise.engine.compare.tolerance;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tolerance files that belong to a recording by their names and places. */
public final class NearbyTolerances {
  /** What a recording's name ends with. */
  public static final Pattern RECORDING_EXTENSION =
      Pattern.compile("(?i)\\.(mcap|db3|bag)(\\.zstd?)?$");

  /** The flag that judges a recording without its own file. */
  public static final String EXACT = "--exact";

  private NearbyTolerances() {}

  /** The recording's name without its extension. */
  public static String stem(Path recording) {
    return RECORDING_EXTENSION.matcher(String.valueOf(recording.getFileName())).replaceFirst("");
  }

  /**
   * NAME.tolerance.yaml beside the recording, or null.
   *
   * @throws RepriseException if there is a .yml too
   */
  public static @Nullable Path own(Path recording) {
    return only(ownFiles(recording));
  }

  /**
   * The nearest tolerance.yaml from the recording's folder up to the root, or null.
   *
   * @throws RepriseException if there is a .yml too
   */
  public static @Nullable Path shared(Path recording, Path root) {
    return only(sharedFiles(recording, root));
  }

  /** The flags that make a command judge the recording by this file, or exactly if it is null. */
  public static List<String> flags(Path recording, @Nullable Path file) {
    if (file != null) {
      return List.of("--tolerance", Shell.operand(file));
    }
    return ownFiles(recording).isEmpty() ? List.of() : List.of(EXACT);
  }

  /**
   * Says that the recording's own file is in use, or that a suite would judge it by another file.
   *
   * @param used null where it is judged exactly
   */
  public static Optional<String> note(Path recording, @Nullable Path used) {
    List<Path> own = ownFiles(recording);
    if (own.stream().anyMatch(file -> isSame(file, used))) {
      return Optional.of(
          "judged by the recording's own tolerances, "
              + Workspace.forDisplay(requireNonNull(used))
              + "; "
              + EXACT
              + " judges without them");
    }
    if (!own.isEmpty()) {
      return Optional.of(
          "not judged by the recording's own tolerances, "
              + Workspace.forDisplay(own.getFirst())
              + ", which `reprise suite` uses");
    }
    // The suite's folder is not known here, so search as far up as a suite run from the current
    // folder could.
    Path absolute = recording.toAbsolutePath().normalize();
    Path here = Path.of("").toAbsolutePath();
    return sharedFiles(absolute, absolute.startsWith(here) ? here : absolute).stream()
        .findFirst()
        .filter(_ -> used == null)
        .map(Workspace::forDisplay)
        .map(
            file ->
                "judged exactly. `reprise suite %s` would use %s; to use it here, add --tolerance %2$s"
                    .formatted(
                        Shell.quote(Objects.toString(file.getParent(), ".")),
                        Shell.quote(file.toString())));
  }

  /**
   * What to say where a recording has a file of its own, and one that was made from it has none.
   */
  public static Optional<String> noteOnCopy(Path original, Path made) {
    Path file = own(original);
    return file == null || own(made) != null
        ? Optional.empty()
        : Optional.of(
            file
                + " applies to the old baseline only. For the new one, copy it to "
                + made.resolveSibling(stem(made) + ".tolerance.yaml"));
  }

  private static boolean isSame(Path file, @Nullable Path other) {
    return other != null
        && file.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  private static List<Path> ownFiles(Path recording) {
    return beside(recording, stem(recording) + ".tolerance");
  }

  private static List<Path> sharedFiles(Path recording, Path root) {
    Path inside = recording;
    List<Path> files = beside(inside, "tolerance");
    while (files.isEmpty() && !inside.equals(root)) {
      inside = inside.getParent();
      if (inside == null || inside.equals(root)) {
        break;
      }
      files = beside(inside, "tolerance");
    }
    return files;
  }

  private static List<Path> beside(Path sibling, String stem) {
    return Stream.of(".yaml", ".yml")
        .map(extension -> sibling.resolveSibling(stem + extension))
        .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  private static @Nullable Path only(List<Path> files) {
    if (files.size() > 1) {
      throw new RepriseException(
          ExitCode.INVALID_TOLERANCE,
          "both " + files.get(0) + " and " + files.get(1) + " exist. Remove one");
    }
    return files.isEmpty() ? null : files.getFirst();
  }
}
