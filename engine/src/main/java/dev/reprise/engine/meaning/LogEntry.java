package dev.reprise.engine.meaning;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A line of /rosout or of a foxglove.Log, or one status of a DiagnosticArray.
 *
 * @param node the logger, or the part that the status is about
 * @param path of the field that has the text
 * @param status whether it is a state, which is sent again and again while it lasts
 */
public record LogEntry(Level level, String node, String text, String path, boolean status) {
  /** From the least to the most severe. */
  public enum Level {
    DEBUG,
    OK,
    INFO,
    WARN,
    STALE,
    ERROR,
    FATAL
  }

  private static final List<Level> OF_LOGS =
      List.of(Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR, Level.FATAL);
  private static final List<Level> OF_DIAGNOSTICS =
      List.of(Level.OK, Level.WARN, Level.ERROR, Level.STALE);

  /** JSON may spell a level by its name. */
  private static final List<String> FOXGLOVE_LEVELS =
      List.of("UNKNOWN", "DEBUG", "INFO", "WARNING", "ERROR", "FATAL");

  /** Reads a {@link Meaning#LOG}. */
  public static List<LogEntry> read(MessageFields message) {
    if (message.has("hardware_id")) {
      return List.of(status(message, "message"));
    }
    if (message.has("status") && !message.has("level")) {
      List<MessageFields> all = message.messages("status");
      return IntStream.range(0, all.size())
          .mapToObj(index -> status(all.get(index), "status[" + index + "].message"))
          .toList();
    }
    boolean ros = message.has("msg");
    long code = message.whole("level");
    long place;
    if (!ros) {
      long named = Math.max(code, FOXGLOVE_LEVELS.indexOf(message.text("level")));
      place = named == 0 ? 1 : named - 1;
    } else if (message.has("header")) {
      // ROS 1 counts 1, 2, 4, 8, 16, and ROS 2 counts in tens.
      place = Long.SIZE - 1L - Long.numberOfLeadingZeros(code);
    } else {
      place = code / 10 - 1;
    }
    String path = ros ? "msg" : "message";
    return List.of(
        new LogEntry(
            OF_LOGS.get(Math.clamp(place, 0, OF_LOGS.size() - 1)),
            message.text("name"),
            message.text(path),
            path,
            false));
  }

  private static LogEntry status(MessageFields status, String path) {
    long code = status.whole("level");
    return new LogEntry(
        code >= 0 && code < OF_DIAGNOSTICS.size() ? OF_DIAGNOSTICS.get((int) code) : Level.ERROR,
        status.text("name"),
        status.text("message"),
        path,
        true);
  }
}
