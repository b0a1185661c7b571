package dev.reprise.engine.recording.trace;

import dev.reprise.engine.base.text.Phrases;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing that differs between what made the baseline and what made the candidate.
 *
 * @param node null where it is of the whole graph or process
 * @param files of a change of {@link Kind#CODE}; empty where the node's own folder changed
 * @param detail the old and the new value, in words, where the kind and the files do not say all
 * @param values null unless one named thing has another value
 */
public record Change(
    @Nullable String node, Kind kind, List<File> files, String detail, @Nullable Values values) {
  private static final int MAX_FILES_NAMED = 5;

  /** An executable, which is named without its folder, or a shared library. */
  private static final Pattern COMPILED = Pattern.compile("[^./]+|.*\\.so(\\.\\d+)*");

  public enum Kind {
    NODE_ADDED,
    NODE_REMOVED,
    CODE,
    PARAMETER,
    /** Types, triggers, inputs, outputs, QoS and the order of nodes. */
    WIRING,
    /** Variables, the middleware and the version of the program that ran the nodes. */
    ENVIRONMENT
  }

  /** A parameter, a trigger or the like, with its old and its new value as they may be shown. */
  public record Values(String name, String before, String after) {}

  public record File(String name, Status status) {
    public enum Status {
      EDITED,
      NEW,
      GONE
    }

    /** A compiled file holds paths, so the same source built in another folder differs too. */
    private boolean isRebuilt() {
      return status == Status.EDITED && COMPILED.matcher(name).matches();
    }

    String describe() {
      return switch (status) {
        case EDITED -> name;
        case NEW -> name + " (new)";
        case GONE -> name + " (gone)";
      };
    }
  }

  public static Change of(@Nullable String node, Kind kind, String detail) {
    return new Change(node, kind, List.of(), detail, null);
  }

  static Change ofValue(@Nullable String node, Kind kind, Values values) {
    String name = (kind == Kind.PARAMETER ? "parameter " : "") + values.name();
    return new Change(
        node, kind, List.of(), name + ": " + values.before() + " -> " + values.after(), values);
  }

  public static Change ofCode(@Nullable String node, List<File> files) {
    return new Change(node, Kind.CODE, files, "", null);
  }

  public String describe() {
    String whose = node == null ? "" : "node '" + node + "': ";
    return switch (kind) {
      case NODE_ADDED -> "node '" + node + "' was added";
      case NODE_REMOVED -> "node '" + node + "' was removed";
      case CODE -> whose + brief();
      case PARAMETER, WIRING, ENVIRONMENT -> whose + detail;
    };
  }

  /** Without the node, such as "half_width_m 0.2 to 0.3". */
  public String brief() {
    return switch (kind) {
      case NODE_ADDED -> "it was added";
      case NODE_REMOVED -> "it was removed";
      case CODE -> {
        if (files.isEmpty()) {
          yield "its code changed";
        }
        yield (files.stream().allMatch(File::isRebuilt)
                ? "it runs another build of "
                : "its code changed in ")
            + fileNames();
      }
      case PARAMETER, WIRING, ENVIRONMENT ->
          values == null ? detail : values.name() + " " + values.before() + " to " + values.after();
    };
  }

  private String fileNames() {
    return Phrases.firstOf(files.stream().map(File::describe).toList(), MAX_FILES_NAMED);
  }
}
