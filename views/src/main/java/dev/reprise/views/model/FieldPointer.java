package dev.reprise.views.model;

import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Selects a frame and then a field in it. A newly selected frame lands on its first difference once
 * it has been read, so the field is looked up behind that read, on the same executor.
 */
public final class FieldPointer {
  private final Inspection inspection;
  private final Executor background;
  private final Executor ui;
  private final AtomicLong latest = new AtomicLong();
  private boolean pending;

  public FieldPointer(Inspection inspection, Executor background, Executor ui) {
    this.inspection = inspection;
    this.background = background;
    this.ui = ui;
  }

  /** Whether the selection's field is about to be replaced. */
  public boolean isPending() {
    return pending;
  }

  /** Where the path leaves out an array's index, the first element is meant. */
  public void select(EventRef event, String path) {
    Candidate candidate = inspection.candidate();
    IndexedRecording run =
        event.side() == Side.CANDIDATE && candidate != null
            ? candidate.run()
            : inspection.baseline();
    long request = latest.incrementAndGet();
    pending = true;
    inspection.selection().select(event);
    if (run == null || !(event.lane() instanceof TopicLane topic) || path.isEmpty()) {
      pending = false;
      return;
    }
    long locator = topic.locator(event.side(), event.index());
    ArrayKeys keys = inspection.arrayKeys(topic.name());
    background.execute(
        () -> {
          if (request == latest.get()) {
            FrameLocation location = locate(run, locator, event.side(), path, keys);
            ui.execute(() -> point(request, event, location));
          }
        });
  }

  private void point(long request, EventRef event, FrameLocation location) {
    if (request == latest.get()) {
      pending = false;
      if (event.equals(inspection.selection().event())) {
        inspection.selection().point(location);
      }
    }
  }

  private static FrameLocation locate(
      IndexedRecording run, long locator, Side side, String path, ArrayKeys keys) {
    try {
      Frame frame = run.recording().frameAt(locator);
      Value.Struct root = run.decoders().forChannel(frame.channel()).decode(frame.data()).fields();
      String indexed = ArrayKeys.find(root, path) == null ? withIndexes(root, path) : path;
      Value found = ArrayKeys.find(root, indexed);
      return new FrameLocation(
          keys.byKey(root, indexed),
          side,
          found == null || found.length() == 0 ? -1 : found.offset());
    } catch (RuntimeException unreadable) {
      // The frame's own views say why, unless the recording has been closed.
      return new FrameLocation(path, side, -1);
    }
  }

  private static String withIndexes(Value.Struct root, String path) {
    int dot = path.lastIndexOf('.');
    if (dot < 0) {
      return path;
    }
    String parent = withIndexes(root, path.substring(0, dot));
    while (Values.find(root, parent) instanceof Value.Sequence) {
      parent += "[0]";
    }
    return parent + path.substring(dot);
  }
}
