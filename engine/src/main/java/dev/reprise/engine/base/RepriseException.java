package dev.reprise.engine.base;

import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.SourceLine;
import dev.reprise.mcap.schema.yaml.YamlException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;

/** Work that could not be done. The message is for users: what is wrong, where, and what to do. */
public final class RepriseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ExitCode exitCode;
  private final transient List<Place> places;

  /**
   * A line of a user's file that the failure is about.
   *
   * @param line from 1; or 0 for the file as a whole
   */
  public record Place(String path, int line, String problem) {}

  public RepriseException(ExitCode exitCode, String message) {
    this(exitCode, message, List.of());
  }

  public RepriseException(ExitCode exitCode, String message, List<Place> places) {
    super(message);
    this.exitCode = exitCode;
    this.places = places;
  }

  public static RepriseException of(ExitCode exitCode, YamlException invalid) {
    Place place = new Place(invalid.sourceName(), invalid.line(), invalid.problem());
    return new RepriseException(exitCode, String.valueOf(invalid.getMessage()), List.of(place));
  }

  public static RepriseException refused(String message) {
    return new RepriseException(ExitCode.REFUSED, message);
  }

  /**
   * @param action what was being done, such as "write report.json"
   */
  public static RepriseException cannot(String action, IOException cause) {
    return refused("cannot " + action + ": " + reason(cause));
  }

  /**
   * Converts any failure to one with a message for users. An unexpected one becomes an internal
   * error.
   */
  public static RepriseException from(Throwable failure) {
    return switch (failure) {
      case RepriseException known -> known;
      case YamlException invalid -> of(ExitCode.REFUSED, invalid);
      case SchemaException invalid
          when invalid.place() instanceof SourceLine(String source, int line) ->
          new RepriseException(
              ExitCode.REFUSED,
              String.valueOf(invalid.getMessage()),
              List.of(new Place(source, line, invalid.problem())));
      case RecordingException _, SchemaException _ -> refused(String.valueOf(failure.getMessage()));
      case OutOfMemoryError _ ->
          new RepriseException(
              ExitCode.INTERNAL_ERROR,
              "out of memory. Allow more with, for example, JAVA_TOOL_OPTIONS=-Xmx4g");
      default ->
          new RepriseException(
              ExitCode.INTERNAL_ERROR,
              "internal error: "
                  + failure
                  + origin(failure)
                  + ". This is a bug in Reprise; please report it with the command that you ran");
    };
  }

  /** The first line of the message, joined with the second if the first ends in a colon. */
  public String headline() {
    List<String> lines = getMessage().lines().limit(2).toList();
    return lines.isEmpty() || lines.getFirst().endsWith(":")
        ? String.join(" ", lines)
        : lines.getFirst();
  }

  public ExitCode exitCode() {
    return exitCode;
  }

  public List<Place> places() {
    return places;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  private static String origin(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .filter(frame -> frame.getClassName().startsWith("dev.reprise."))
        .findFirst()
        .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
        .orElse("");
  }

  private static String reason(IOException cause) {
    return switch (cause) {
      case NoSuchFileException missing -> "there is no " + missing.getFile();
      case AccessDeniedException denied -> "no permission for " + denied.getFile();
      case FileAlreadyExistsException taken -> taken.getFile() + " is in the way";
      default -> String.valueOf(cause.getMessage());
    };
  }
}
