package dev.reprise.engine.live.attach;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.runtime.Losses;
import dev.reprise.engine.runtime.link.Link;
import dev.reprise.mcap.container.Frame;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The frames waiting to be sent to one attached recorder. If it falls behind, whole steps are
 * dropped and counted.
 */
final class RecorderQueue {
  private static final int FRAME_OVERHEAD_BYTES = 128;

  private final long budgetBytes;
  private final boolean withTrace;
  private final BlockingQueue<AttachEvent> queue = new LinkedBlockingQueue<>();
  private final AtomicLong queuedBytes = new AtomicLong();
  private final Losses losses;
  private final AtomicBoolean lossUnreported = new AtomicBoolean();
  private boolean started;
  private boolean dropping;
  private boolean inStep;
  private boolean ended;

  RecorderQueue(int channels, boolean withTrace, long budgetBytes) {
    this.withTrace = withTrace;
    this.budgetBytes = budgetBytes;
    losses = new Losses(channels);
  }

  boolean awaitsStart(boolean atCheckpoint) {
    return !started && (atCheckpoint || !withTrace);
  }

  synchronized void start(AttachEvent.Joined joined) {
    started = true;
    queue.add(joined);
  }

  synchronized void frame(Frame frame) {
    if (!started || ended || (!withTrace && Reserved.isReserved(frame.channel()))) {
      return;
    }
    if (dropping) {
      losses.lose(frame);
      lossUnreported.set(true);
    } else {
      losses.keep(frame);
      inStep = true;
      queuedBytes.addAndGet(frame.data().byteSize() + FRAME_OVERHEAD_BYTES);
      queue.add(new AttachEvent.Published(frame.copy()));
    }
  }

  /**
   * Decides whether to drop the next step. Dropping lasts until the queue is half empty, so that
   * there are few gaps.
   */
  synchronized void betweenSteps() {
    if (inStep) {
      queue.add(AttachEvent.Mark.END_OF_STEP);
      inStep = false;
    }
    dropping = queuedBytes.get() > (dropping ? budgetBytes / 2 : budgetBytes);
  }

  synchronized void end(@Nullable NodeFailure failure) {
    if (!ended) {
      ended = true;
      queue.add(new AttachEvent.Ended(failure));
    }
  }

  /** Sends queued events, and returns once {@link AttachEvent.Ended} is sent. */
  void sendAll(Link<AttachEvent, AttachRequest> link) throws IOException, InterruptedException {
    for (boolean more = true; more; ) {
      AttachEvent next = queue.take();
      more = !(next instanceof AttachEvent.Ended);
      if (lossUnreported.getAndSet(false)) {
        link.send(new AttachEvent.Lost(lossesSoFar()));
      }
      if (!more || queue.isEmpty()) {
        link.send(next);
      } else {
        link.write(next);
      }
      if (next instanceof AttachEvent.Published(Frame frame)) {
        queuedBytes.addAndGet(-frame.data().byteSize() - FRAME_OVERHEAD_BYTES);
      }
    }
  }

  private synchronized Losses lossesSoFar() {
    return losses.copy();
  }
}
