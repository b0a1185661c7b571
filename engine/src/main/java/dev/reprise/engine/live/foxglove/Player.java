package dev.reprise.engine.live.foxglove;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.recording.LatchedFrames;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Paces a recording's frames by the wall clock. Offsets are unsigned, from the first frame played.
 */
final class Player {
  private static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(20);

  /**
   * How long playback waits after the first subscription, so that a client's other topics get the
   * first frames too.
   */
  private static final long SUBSCRIBING_NS = TimeUnit.MILLISECONDS.toNanos(300);

  /** Keeps a loop of one instant from spinning. */
  private static final long BETWEEN_LOOPS_NS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final long LONG_SILENCE_NS = TimeUnit.SECONDS.toNanos(30);

  private final Playback playback;
  private final Recording recording;
  private final SubscriptionHub hub;
  private final Publisher publisher;
  private final RunControl control;
  private final long fromNs;
  private boolean awaitsSubscriber;
  private long wallStartNs;
  private long lastTickNs;
  private long played;

  Player(
      Playback playback,
      Recording recording,
      SubscriptionHub hub,
      Publisher publisher,
      RunControl control) {
    this.playback = playback;
    this.recording = recording;
    this.hub = hub;
    this.publisher = publisher;
    this.control = control;
    fromNs = recording.info().startNs() + playback.startOffsetNs();
    awaitsSubscriber = playback.waits();
  }

  long play() {
    playOnce();
    while (playback.loops() && !control.isStopped()) {
      rest(BETWEEN_LOOPS_NS);
      playOnce();
    }
    return played;
  }

  private void playOnce() {
    try (FrameCursor frames =
        playback.topics().isEmpty()
            ? recording.readAll(FrameOrder.LOG_TIME)
            : recording.read(FrameOrder.LOG_TIME, publisher::carries)) {
      Frame frame = skipToStart(frames);
      awaitSubscriber();
      wallStartNs = System.nanoTime();
      lastTickNs = wallStartNs;
      for (; frame != null && !control.isStopped(); frame = frames.next()) {
        long offsetNs = frame.logTimeNs() - fromNs;
        if (Long.compareUnsigned(offsetNs, playback.durationNs()) >= 0) {
          awaitOffset(playback.durationNs());
          return;
        }
        if (publisher.carries(frame.channel()) && awaitOffset(offsetNs)) {
          publisher.publish(frame.channel(), frame.logTimeNs(), frame.data());
          played++;
        }
      }
    }
  }

  /** Publishes what was latched before the start, and returns the first frame from there on. */
  private @Nullable Frame skipToStart(FrameCursor frames) {
    Map<Channel, LatchedFrames> latched = new LinkedHashMap<>();
    Frame frame = frames.next();
    while (frame != null
        && Long.compareUnsigned(frame.logTimeNs(), fromNs) < 0
        && !control.isStopped()) {
      if (publisher.isLatched(frame.channel())) {
        latched
            .computeIfAbsent(
                frame.channel(),
                channel ->
                    new LatchedFrames(channel, Decoders.standalone(channel, TypeCatalog.builtIn())))
            .keep(frame.logTimeNs(), frame.bytes());
      }
      frame = frames.next();
    }
    if (!control.isStopped()) {
      hub.rewind(fromNs);
      latched.forEach(
          (channel, latch) ->
              latch
                  .frames()
                  .forEach(
                      kept ->
                          publisher.publish(
                              channel, kept.logTimeNs(), MemorySegment.ofArray(kept.payload()))));
    }
    return frame;
  }

  private void awaitSubscriber() {
    if (awaitsSubscriber) {
      awaitsSubscriber = false;
      while (!hub.hasSubscription() && !control.isStopped()) {
        rest(TICK_NS);
      }
      rest(SUBSCRIBING_NS);
    }
  }

  /**
   * Waits until this offset is due, and keeps the clients' clocks running meanwhile. False if
   * playback was stopped.
   */
  private boolean awaitOffset(long offsetNs) {
    long dueNs = (long) ((double) offsetNs / playback.rate());
    if (dueNs - (System.nanoTime() - wallStartNs) > LONG_SILENCE_NS) {
      control.log(
          "nothing is due until "
              + Seconds.text(playback.startOffsetNs() + offsetNs)
              + " s into the recording; --start-offset skips ahead");
    }
    while (!control.isStopped()) {
      long nowNs = System.nanoTime();
      long elapsedNs = nowNs - wallStartNs;
      if (nowNs - lastTickNs >= TICK_NS) {
        lastTickNs = nowNs;
        hub.tick(fromNs + Math.min(offsetNs, (long) ((double) elapsedNs * playback.rate())));
      }
      if (elapsedNs >= dueNs) {
        return true;
      }
      LockSupport.parkNanos(Math.min(TICK_NS, dueNs - elapsedNs));
    }
    return false;
  }

  private void rest(long lengthNs) {
    long beganNs = System.nanoTime();
    while (System.nanoTime() - beganNs < lengthNs && !control.isStopped()) {
      LockSupport.parkNanos(TICK_NS);
    }
  }
}
