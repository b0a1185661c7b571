package dev.reprise.views.model;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes every frame of some topics, run after run and a few milliseconds at a time, so that it
 * holds up nothing else on its executor. It uses a cursor and never the index, which may be freed
 * meanwhile. It stops as soon as its request is no longer wanted.
 */
public final class FrameScan {
  private static final long SLICE_NS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long PROGRESS_NS = TimeUnit.MILLISECONDS.toNanos(250);

  /**
   * @param topic the baseline's name for it
   * @param timeNs on the baseline's clock
   * @param decoded valid during the visit only; null where the frame cannot be decoded
   */
  public record Scanned(
      Side side, String topic, int index, long timeNs, @Nullable DecodedFrame decoded) {}

  /** Called in the background, so what it shows goes through {@link Requests.Request#deliver}. */
  public interface Visitor {
    /** Returns false to skip the rest of this run. */
    boolean visit(Scanned frame);

    /** A few times a second. */
    void advanced(double share);

    void finished();
  }

  private final Requests.Request request;
  private final Visitor visitor;
  private final Consumer<String> showFailure;
  private final Queue<RunTopics> waiting;
  private final long frames;
  private final Map<Integer, Decoding> decodings = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private @Nullable FrameCursor cursor;
  private long framesOfEarlierRuns;
  private long framesOfThisRun;
  private long toldNs = System.nanoTime();

  /**
   * @param showFailure called on the UI thread
   */
  public FrameScan(
      List<RunTopics> runs,
      Requests.Request request,
      Visitor visitor,
      Consumer<String> showFailure) {
    this.request = request;
    this.visitor = visitor;
    this.showFailure = showFailure;
    waiting = new ArrayDeque<>(runs);
    frames = runs.stream().mapToLong(RunTopics::frames).sum();
  }

  /**
   * One frame, as a scan gives it.
   *
   * @throws RepriseException if it cannot be decoded
   */
  public static DecodedFrame decodeAt(IndexedRecording run, long locator) {
    Frame frame = run.recording().frameAt(locator);
    try {
      return run.decoders().forChannel(frame.channel()).withImplicitZeros().decode(frame.data());
    } catch (DecodeException undecodable) {
      throw RepriseException.refused("The frame cannot be decoded: " + undecodable.getMessage());
    }
  }

  public void start(Executor background) {
    background.execute(
        () -> {
          try {
            if (!request.isWanted()) {
              close();
            } else if (waiting.isEmpty()) {
              visitor.finished();
            } else {
              readSlice(waiting.element());
              tellProgress();
              start(background);
            }
          } catch (RuntimeException | OutOfMemoryError failure) {
            request.deliver(() -> showFailure.accept(RepriseException.from(failure).getMessage()));
            close();
          }
        });
  }

  private void tellProgress() {
    if (System.nanoTime() - toldNs > PROGRESS_NS) {
      toldNs = System.nanoTime();
      visitor.advanced((double) (framesOfEarlierRuns + framesOfThisRun) / (double) (frames + 1));
    }
  }

  private void readSlice(RunTopics run) {
    long startNs = System.nanoTime();
    long total = run.frames();
    while (framesOfThisRun < total && visitNext(run)) {
      if (System.nanoTime() - startNs > SLICE_NS) {
        return;
      }
    }
    close();
    waiting.remove();
    framesOfEarlierRuns += total;
    framesOfThisRun = 0;
    decodings.clear();
    counts.clear();
  }

  private boolean visitNext(RunTopics run) {
    if (cursor == null) {
      cursor =
          run.run()
              .recording()
              .read(FrameOrder.LOG_TIME, channel -> run.topics().containsKey(channel.topic()));
    }
    Frame frame = cursor.next();
    if (frame == null) {
      return false;
    }
    RunTopics.Topic topic = requireNonNull(run.topics().get(frame.channel().topic()));
    int index = counts.merge(topic.name(), 1, Integer::sum) - 1;
    if (index >= topic.frames()) {
      return true;
    }
    framesOfThisRun++;
    long timeNs =
        (frame.logTimeNs() < 0 ? Long.MAX_VALUE : frame.logTimeNs()) + run.toBaselineClockNs();
    Decoding decoding =
        decodings.computeIfAbsent(
            frame.channel().index(),
            _ -> run.run().decoders().forChannel(frame.channel()).withImplicitZeros());
    return visitor.visit(
        new Scanned(run.side(), topic.name(), index, timeNs, decode(decoding, frame)));
  }

  private static @Nullable DecodedFrame decode(Decoding decoding, Frame frame) {
    try {
      return decoding.decode(frame.data());
    } catch (DecodeException undecodable) {
      // Selecting the frame gives the reason.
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
