package dev.reprise.views.plot;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.Elements;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.views.frame.LoadedFrame;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a field from one run, a few milliseconds at a time, so that it holds up nothing else on its
 * executor. It uses a cursor and never the index, which may be freed meanwhile.
 */
final class SeriesRead implements Runnable {
  private static final long SLICE_NS = TimeUnit.MILLISECONDS.toNanos(10);

  /**
   * @param topic as this run names it
   * @param frames as many as the index has, which is all that precede any damage
   */
  record Source(
      IndexedRecording run, String topic, String path, int frames, long toBaselineClockNs) {}

  /** Called on the executor. */
  interface Listener {
    boolean isWanted();

    void advanced(double share);

    void finished(Series series);

    void failed(String why);
  }

  private final Source source;
  private final Executor background;
  private final Listener listener;
  private @Nullable Series series;
  private @Nullable FrameCursor cursor;

  SeriesRead(Source source, Executor background, Listener listener) {
    this.source = source;
    this.background = background;
    this.listener = listener;
  }

  @Override
  public void run() {
    try {
      if (listener.isWanted() && readSlice()) {
        background.execute(this);
      } else {
        close();
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      listener.failed(RepriseException.from(failure).getMessage());
      close();
    }
  }

  /** Whether there is more to read. */
  private boolean readSlice() {
    if (series == null || cursor == null) {
      series = new Series(source.frames());
      cursor =
          source
              .run()
              .recording()
              .read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(source.topic()));
    }
    long startNs = System.nanoTime();
    while (series.size() < source.frames()) {
      Frame frame = cursor.next();
      if (frame == null) {
        break;
      }
      long timeNs =
          (frame.logTimeNs() < 0 ? Long.MAX_VALUE : frame.logTimeNs()) + source.toBaselineClockNs();
      Value value = find(frame);
      if (value instanceof Value.Scalar number) {
        series.add(timeNs, number);
      } else if (value == null || value instanceof Value.Null || series.hasValues()) {
        series.addAbsent(timeNs);
      } else {
        listener.failed(
            Elements.isArray(value)
                ? "This is an array. Select one of its elements to plot it."
                : "This is not a number. Select a numeric field to plot it.");
        return false;
      }
      if (System.nanoTime() - startNs > SLICE_NS) {
        listener.advanced((double) series.size() / source.frames());
        return true;
      }
    }
    listener.finished(series);
    return false;
  }

  private @Nullable Value find(Frame frame) {
    try {
      DecodedFrame decoded =
          source.run().decoders().forChannel(frame.channel()).decode(frame.data());
      String header = LoadedFrame.HEADER + ".";
      return source.path().startsWith(header)
          ? Values.find(decoded.header(), source.path().substring(header.length()))
          : ArrayKeys.find(decoded.fields(), source.path());
    } catch (DecodeException undecodable) {
      // It is marked as a frame without the field; selecting it gives the reason.
      return null;
    }
  }

  private void close() {
    FrameCursor open = cursor;
    cursor = null;
    if (open != null) {
      open.close();
    }
  }
}
