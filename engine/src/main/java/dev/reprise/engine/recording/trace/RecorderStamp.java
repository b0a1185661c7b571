package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.mcap.container.Recording;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who made a recording, from {@link Reserved#RECORDER}.
 *
 * @param json null where the attachment is absent or unreadable
 */
public record RecorderStamp(@Nullable ObjectNode json, boolean malformed) {
  public static final int TRACE_FORMAT = 6;

  /** The latest trace format whose records are published. */
  public static final int LATEST_KNOWN_TRACE_FORMAT = 10;

  public static final String LOCKSTEP = "lockstep";
  static final String FREE_RUN = "free_run";

  public static RecorderStamp read(Recording recording) {
    Optional<byte[]> stored = recording.attachment(Reserved.RECORDER);
    ObjectNode json = stored.flatMap(Json::parseObject).orElse(null);
    return new RecorderStamp(json, stored.isPresent() && json == null);
  }

  /** In Rust's spelling, as the format has it. */
  public static String thisArchitecture() {
    return System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  public static String thisSystem() {
    String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    return name.startsWith("mac") ? "macos" : name.replaceFirst(" .*", "");
  }

  public String coordination() {
    return text("coordination", LOCKSTEP);
  }

  /** Whether each rank has steps and a clock of its own. */
  public boolean isFreeRun() {
    return coordination().equals(FREE_RUN);
  }

  /** Empty unless Cerulion made the recording. */
  public String cerulionVersion() {
    return text("cerulion_version", "");
  }

  public boolean coordinationInferred() {
    return json == null || !json.hasNonNull("coordination");
  }

  public long traceFormat() {
    return json == null ? 1 : json.path("trace_format").asLong(1);
  }

  /** A warning if the recording is from another kind of machine. */
  public Optional<String> platformWarning() {
    String here = thisArchitecture() + " " + thisSystem();
    String there = text("arch", thisArchitecture()) + " " + text("os", thisSystem());
    return here.equals(there)
        ? Optional.empty()
        : Optional.of(
            "recorded on "
                + there
                + ", replayed on "
                + here
                + ": floating-point results can differ between them. Give such fields a tolerance"
                + " (`reprise tolerance suggest`), or keep a baseline for each platform");
  }

  private String text(String key, String whenAbsent) {
    return json != null && json.hasNonNull(key) ? json.get(key).asText() : whenAbsent;
  }
}
