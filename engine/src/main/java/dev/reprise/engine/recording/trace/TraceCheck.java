package dev.reprise.engine.recording.trace;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows a trace in file order, and finds the first fault that makes it unusable for a check. */
public final class TraceCheck {
  private final TraceNames names;
  private final Map<Integer, TraceRecord.Boundary> latestByRank = new HashMap<>();

  public TraceCheck(TraceNames names) {
    this.names = names;
  }

  /** What is wrong with this record, or null. */
  public @Nullable String problem(TraceRecord record) {
    if (record instanceof TraceRecord.Fire fire) {
      return inStep(fire, fire.node());
    }
    if (record instanceof TraceRecord.Read read) {
      return inStep(read, read.node());
    }
    return record instanceof TraceRecord.Boundary boundary
        ? boundary(boundary)
        : ((TraceRecord.Other) record).problem();
  }

  private @Nullable String boundary(TraceRecord.Boundary boundary) {
    if (!names.hasRank(boundary.rank())) {
      return "the trace has rank "
          + Integer.toUnsignedString(boundary.rank())
          + ", which has no readable manifest";
    }
    TraceRecord.Boundary previous = latestByRank.put(boundary.rank(), boundary);
    if (previous != null && boundary.step() != previous.step() + 1) {
      return "the trace goes from step " + previous.step() + " to step " + boundary.step();
    }
    if (previous != null && Long.compareUnsigned(boundary.clockNs(), previous.clockNs()) < 0) {
      return "the step clock runs backwards at step " + boundary.step();
    }
    return null;
  }

  private @Nullable String inStep(TraceRecord record, int node) {
    if (!names.hasNode(record.rank(), node)) {
      return "step "
          + record.step()
          + " names node "
          + Integer.toUnsignedString(node)
          + " of rank "
          + Integer.toUnsignedString(record.rank())
          + ", which no manifest lists";
    }
    TraceRecord.Boundary latest = latestByRank.get(record.rank());
    return latest == null || record.step() > latest.step()
        ? "the trace has no boundary for step " + record.step()
        : null;
  }
}
