package dev.reprise.engine.recording.trace;

import dev.reprise.engine.recording.cerulion.StateRecord;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.RecordingInfo;

/** The names of the channels and attachments that are not the user's. */
public final class Reserved {
  public static final String TRACE = "__cerulion/scheduler_trace";

  /** One message for each external signal: the node's id, in UTF-8. */
  public static final String SIGNALS = "__reprise/signals";

  public static final String GRAPH = "graph.yaml";
  public static final String ENVIRONMENT = "env.json";
  public static final String RECORDER = "__cerulion/recorder.json";
  public static final String HEALTH = "__cerulion/record_health.json";
  public static final String CAPTURE_HEALTH = "__cerulion/capture_recorder_health.json";
  public static final String CAPTURE = "__cerulion/flashback.json";
  public static final String LIVE_RUN = "__cerulion/run.json";
  public static final String FRAME_PRODUCERS = "__cerulion/frame_producers";
  public static final String NONDETERMINISM = "__cerulion/nondeterminism";
  public static final String COVERAGE = "__cerulion/record_coverage.json";
  public static final String STATE = StateRecord.TOPIC;

  /** Written as soon as a recorder loses a step, in case it is killed before it can say more. */
  public static final String FIRST_LOSS = "__reprise/first_loss.json";

  public static final String RUN = "__reprise/run.json";

  private Reserved() {}

  public static boolean isReserved(Channel channel) {
    return isReserved(channel.topic());
  }

  /** Of a topic or an attachment. */
  public static boolean isReserved(String name) {
    return name.startsWith("__cerulion/") || name.startsWith("__reprise/");
  }

  public static boolean isTrace(Channel channel) {
    return channel.topic().equals(TRACE);
  }

  /** Reprise stores its trace among the frames, in order and on their clock; Cerulion does not. */
  public static boolean isByReprise(RecordingInfo info) {
    return info.hasAttachment(RUN);
  }

  public static String traceManifest(long rank) {
    return "__cerulion/trace_manifest_rank" + rank + ".json";
  }
}
