package dev.reprise.engine.recording.delivery;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.encoding.value.DecodeException;
import java.util.HashSet;
import java.util.Set;

/**
 * What each thread of a log is for, which must be known before its first event is sorted.
 *
 * @param waiting those that ever wait, sleep or take
 * @param clockOnly those that only take /clock. What others read from that clock is in the log
 */
record ThreadKinds(Set<Integer> waiting, Set<Integer> clockOnly) {
  static ThreadKinds of(Recording recording) {
    ThreadKinds kinds = new ThreadKinds(new HashSet<>(), new HashSet<>());
    Set<Integer> clocks = new HashSet<>();
    Set<Integer> working = new HashSet<>();
    try (FrameCursor events =
        recording.read(FrameOrder.FILE, channel -> channel.topic().equals(Event.TOPIC))) {
      for (Frame frame = events.next(); frame != null; frame = events.next()) {
        Event event = Event.decode(frame.data());
        switch (event.kind()) {
          case ENTITY -> {
            if (event.text(2).equals(Entity.CLOCK)) {
              clocks.add(event.entity());
            }
          }
          case WAIT, SLEEP -> kinds.waiting.add(event.thread());
          case TAKE, FIRE -> {
            kinds.waiting.add(event.thread());
            (clocks.contains(event.entity()) ? kinds.clockOnly : working).add(event.thread());
          }
          default -> {}
        }
      }
    } catch (RecordingException | DecodeException reportedByTheFullRead) {
      // What precedes it still counts.
    }
    kinds.clockOnly.removeAll(working);
    return kinds;
  }
}
