package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.container.RecordingInfo;
import java.util.List;

/** The words for a run's parts. A delivery log is shown as a run whose nodes are threads. */
public enum Vocabulary {
  GRAPH("fire", "Nodes", "Graph clock"),
  PROCESS("wake-up", "Threads", "Log time");

  public static final String REPRISE_LOG_LIBRARY = "reprise delivery log";
  public static final String CERULION_LOG_LIBRARY = "rmw_cerulion delivery log";

  public final String fire;
  public final String nodes;
  public final String clock;

  Vocabulary(String fire, String nodes, String clock) {

    this.fire = fire;
    this.nodes = nodes;
    this.clock = clock;
  }

  public static Vocabulary of(RecordingInfo info) {
    return List.of(REPRISE_LOG_LIBRARY, CERULION_LOG_LIBRARY).contains(info.library())
        ? PROCESS
        : GRAPH;
  }
}
