package dev.reprise.mcap.encoding;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among each channel's candidate definitions by trying them on its frames. One pass over
 * the start of the recording serves all channels. A channel is read further only while several
 * definitions still fit, as they all do a list with no elements. {@link ExactDecoder} checks the
 * frames that were not tried here.
 */
final class DecoderChooser {
  private static final int START_FRAMES = 10_000;
  private static final long START_BYTES = 32 << 20;

  private final Recording recording;
  private final Map<Integer, Trial> trials = new HashMap<>();

  DecoderChooser(Recording recording, Function<Channel, DecoderCandidates> candidatesOf) {
    this.recording = recording;
    for (Channel channel : recording.info().channels()) {
      DecoderCandidates candidates = candidatesOf.apply(channel);
      if (!candidates.supplied().isEmpty()) {
        trials.put(channel.index(), new Trial(channel, candidates));
      }
    }
    read(channel -> trials.containsKey(channel.index()), new StartBudget());
  }

  /** Null for a channel that the recording does not list, or that has nothing to choose from. */
  @Nullable Decoding choose(Channel channel) {
    Trial trial = trials.get(channel.index());
    if (trial == null || !trial.channel.equals(channel)) {
      return null;
    }
    if (trial.fitting.size() > 1 && trial.triedFrames < recording.info().frameCount(channel)) {
      read(other -> other.index() == channel.index(), _ -> trial.fitting.size() > 1);
    }
    return trial.result();
  }

  private void read(Predicate<Channel> wanted, Predicate<Frame> goesOnAfter) {
    try (FrameCursor frames = recording.read(FrameOrder.FILE, wanted)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        Trial trial = trials.get(frame.channel().index());
        if (trial != null) {
          trial.tryOn(frame.data());
        }
        if (!goesOnAfter.test(frame)) {
          return;
        }
      }
    } catch (RecordingException damage) {
      // The frames before it decide. Whoever reads that far reports the damage.
    }
  }

  private static final class StartBudget implements Predicate<Frame> {
    private int frames;
    private long bytes;

    @Override
    public boolean test(Frame frame) {
      frames++;
      bytes += frame.data().byteSize();
      return frames < START_FRAMES && bytes < START_BYTES;
    }
  }

  /** One channel's candidates, and those that every frame so far has fitted. */
  private static final class Trial {
    final Channel channel;
    final List<Decoder> fitting = new ArrayList<>();
    long triedFrames;

    private final DecoderCandidates candidates;
    private final @Nullable Decoder stored;
    private String misfit = "";

    Trial(Channel channel, DecoderCandidates candidates) {
      this.channel = channel;
      this.candidates = candidates;
      stored = candidates.stored() == null ? null : candidates.stored().decoder();
      if (stored != null) {
        fitting.add(stored);
      }
      fitting.addAll(candidates.supplied());
    }

    void tryOn(MemorySegment frame) {
      triedFrames++;
      fitting.removeIf(decoder -> !fits(decoder, frame));
    }

    Decoding result() {
      if (fitting.isEmpty()) {
        return candidates.withNoFit(misfit);
      }
      Decoder chosen = fitting.getFirst();
      return Decoding.by(chosen.equals(stored) ? chosen : new ExactDecoder(chosen));
    }

    private boolean fits(Decoder decoder, MemorySegment frame) {
      try {
        ExactDecoder.decodeExactly(decoder, frame);
        return true;
      } catch (DecodeException e) {
        if (decoder.equals(candidates.supplied().getFirst())) {
          misfit = String.valueOf(e.getMessage());
        }
        return false;
      }
    }
  }
}
