package dev.reprise.engine.compare.measure;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the flags of one topic that differ only in when they switch. To tell a lead from a lag it
 * needs the flag's value just before and just after each stretch of frames in which it differs. So
 * it keeps a copy of the latest frame, and reads a frame only at the two ends of such a stretch.
 */
public final class FlagSwitches {
  /** Copying larger frames would slow down a comparison that finds nothing. */
  private static final int MAX_FRAME_BYTES = 2048;

  private static final int MAX_FLAGS = 64;
  private static final int MAX_UNMATCHED_SWITCHES = 1024;

  /** One flag's switches, which are matched in order. */
  private static final class Flag {
    final String path;
    final Deque<Long> unmatched = new ArrayDeque<>();
    final LongSummaryStatistics lags = new LongSummaryStatistics();
    boolean baselineIsAhead;
    boolean baseline;
    boolean candidate;
    boolean differsOtherwise;

    Flag(String path) {
      this.path = path;
    }

    void next(long pair, boolean inBaseline, boolean inCandidate) {
      if (inBaseline != baseline) {
        switched(pair, true);
      }
      if (inCandidate != candidate) {
        switched(pair, false);
      }
      baseline = inBaseline;
      candidate = inCandidate;
    }

    private void switched(long pair, boolean ofBaseline) {
      if (unmatched.isEmpty() || baselineIsAhead == ofBaseline) {
        baselineIsAhead = ofBaseline;
        unmatched.add(pair);
        differsOtherwise |= unmatched.size() > MAX_UNMATCHED_SWITCHES;
      } else {
        long frames = pair - unmatched.remove();
        lags.accept(baselineIsAhead ? frames : -frames);
      }
    }

    /** A switch may lack its partner only because the run ended before that was due. */
    boolean onlyShifts(long pairs) {
      return !differsOtherwise
          && lags.getCount() > 0
          && (unmatched.isEmpty()
              || pairs - unmatched.element() <= (baselineIsAhead ? lags.getMax() : -lags.getMin()));
    }
  }

  private final Function<Channel, Decoding> baselineDecodings;
  private final Map<String, Flag> flags = new LinkedHashMap<>();

  /** The flags that differed in the latest pair. */
  private final List<Flag> open = new ArrayList<>();

  private @Nullable Channel channel;
  private boolean hasFlags;
  private MemorySegment latest = MemorySegment.NULL;
  private long latestBytes = -1;
  private long pairs;

  public FlagSwitches(Function<Channel, Decoding> baselineDecodings) {
    this.baselineDecodings = baselineDecodings;
  }

  /** Takes every pair, in order. */
  public void paired(Frame baseline, List<FieldDifference> differences) {
    if (channel == null || channel.index() != baseline.channel().index()) {
      startChannel(baseline.channel());
    }
    if (!hasFlags) {
      return;
    }
    if (!open.isEmpty() || !differences.isEmpty()) {
      follow(baseline, differences);
    }
    pairs++;
    latestBytes = baseline.data().byteSize() <= MAX_FRAME_BYTES ? baseline.data().byteSize() : -1;
    if (latestBytes > 0) {
      MemorySegment.copy(baseline.data(), 0, latest, 0, latestBytes);
    }
  }

  /** Frames cannot be counted across one that has no partner. */
  public void unpaired() {
    open.forEach(flag -> flag.differsOtherwise = true);
    open.clear();
    latestBytes = -1;
  }

  public List<Deviation.FlagShift> shifts() {
    return flags.entrySet().stream()
        .filter(entry -> entry.getValue().onlyShifts(pairs))
        .map(
            entry -> {
              LongSummaryStatistics lags = entry.getValue().lags;
              return new Deviation.FlagShift(
                  entry.getKey(), lags.getCount(), lags.getMin(), lags.getMax());
            })
        .toList();
  }

  private void startChannel(Channel next) {
    unpaired();
    channel = next;
    Decoder decoder = baselineDecodings.apply(next).decoder();
    hasFlags =
        decoder != null
            && (decoder.isOpen()
                || FieldTree.of(decoder)
                    .holds(
                        type ->
                            type instanceof FieldType.Scalar scalar
                                && scalar.primitive() == Primitive.BOOL));
    if (hasFlags && latest.byteSize() == 0) {
      latest = MemorySegment.ofArray(new byte[MAX_FRAME_BYTES]);
    }
  }

  private void follow(Frame baseline, List<FieldDifference> differences) {
    List<Flag> ended = new ArrayList<>(open);
    open.clear();
    for (FieldDifference difference : differences) {
      Flag flag = flagOf(difference);
      if (flag == null || flag.differsOtherwise) {
        continue;
      }
      if (!ended.remove(flag)) {
        Optional<Boolean> before =
            latestBytes < 0 ? Optional.empty() : read(latest.asSlice(0, latestBytes), flag);
        flag.differsOtherwise = before.isEmpty();
        flag.baseline = before.orElse(false);
        flag.candidate = flag.baseline;
      }
      if (isSet(difference.baseline()) == isSet(difference.candidate())
          || difference.kind() != FieldDifference.Kind.VALUE) {
        flag.differsOtherwise = true;
      } else {
        flag.next(pairs, isSet(difference.baseline()), isSet(difference.candidate()));
        open.add(flag);
      }
    }
    for (Flag flag : ended) {
      Optional<Boolean> after =
          flag.differsOtherwise ? Optional.empty() : read(baseline.data(), flag);
      after.ifPresent(both -> flag.next(pairs, both, both));
      flag.differsOtherwise |= after.isEmpty() || !flag.unmatched.isEmpty();
    }
  }

  /** Null unless it is a flag outside any array. */
  private @Nullable Flag flagOf(FieldDifference difference) {
    if (!difference.isFlag() || !difference.path().equals(difference.field())) {
      return null;
    }
    return flags.size() < MAX_FLAGS
        ? flags.computeIfAbsent(difference.field(), Flag::new)
        : flags.get(difference.field());
  }

  private Optional<Boolean> read(MemorySegment frame, Flag flag) {
    try {
      Decoding decoding = baselineDecodings.apply(requireNonNull(channel)).withImplicitZeros();
      Value value = Values.find(decoding.decode(frame).fields(), flag.path);
      return Scalars.isFlag(value) ? Optional.of(isSet(value)) : Optional.empty();
    } catch (DecodeException noValue) {
      return Optional.empty();
    }
  }

  private static boolean isSet(@Nullable Value flag) {
    return flag instanceof Value.Scalar scalar && scalar.bits() != 0;
  }
}
