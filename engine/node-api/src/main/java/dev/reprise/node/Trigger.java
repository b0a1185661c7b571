package dev.reprise.node;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When a node fires. This is plain, immutable data. */
public final class Trigger {
  /** The policies. Later releases may add more. */
  public enum Kind {
    PERIOD,
    DATA,
    SYNC,
    EXTERNAL
  }

  private final Kind kind;
  private final @Nullable Duration interval;
  private final List<String> inputs;
  private final @Nullable SignalSource source;
  private final Duration throttle;

  private Trigger(
      Kind kind,
      @Nullable Duration interval,
      List<String> inputs,
      @Nullable SignalSource source,
      Duration throttle) {
    this.kind = kind;
    this.interval = interval;
    this.inputs = inputs;
    this.source = source;
    this.throttle = throttle;
  }

  /** Once for each period, the first time one period after the start. Missed fires catch up. */
  public static Trigger every(Duration period) {
    if (period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException("a period must be longer than zero, not " + period);
    }
    return new Trigger(Kind.PERIOD, period, List.of(), null, Duration.ZERO);
  }

  /** As {@link #every}, in milliseconds. */
  public static Trigger everyMillis(long periodMs) {
    return every(Duration.ofMillis(periodMs));
  }

  /** Once for each message on this input, oldest first. */
  public static Trigger on(Input<?> input) {
    return new Trigger(Kind.DATA, null, List.of(input.name()), null, Duration.ZERO);
  }

  /** Once for each set of one message from every input, all published within the window. */
  public static Trigger synced(Duration window, Input<?>... inputs) {
    return new Trigger(Kind.SYNC, notNegative(window), distinctNames(inputs), null, Duration.ZERO);
  }

  /** Once for each set of one message from every input, however far apart. */
  public static Trigger synced(Input<?>... inputs) {
    return new Trigger(Kind.SYNC, null, distinctNames(inputs), null, Duration.ZERO);
  }

  /** When the source signals. */
  public static Trigger external(SignalSource source) {
    return new Trigger(Kind.EXTERNAL, null, List.of(), requireNonNull(source), Duration.ZERO);
  }

  /** The same trigger, with fires put off until this long after the previous one. */
  public Trigger throttled(Duration leastGap) {
    return new Trigger(kind, interval, inputs, source, notNegative(leastGap));
  }

  public Kind kind() {
    return kind;
  }

  /** The period, or the window of a bounded sync. */
  public Optional<Duration> interval() {
    return Optional.ofNullable(interval);
  }

  /** The names of the inputs that trigger. */
  public List<String> inputs() {
    return inputs;
  }

  public Optional<SignalSource> source() {
    return Optional.ofNullable(source);
  }

  /** Zero unless {@link #throttled}. */
  public Duration throttle() {
    return throttle;
  }

  private static Duration notNegative(Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("a duration cannot be negative: " + duration);
    }
    return duration;
  }

  private static List<String> distinctNames(Input<?>[] inputs) {
    List<String> names = Arrays.stream(inputs).map(Input::name).toList();
    if (names.size() < 2 || Set.copyOf(names).size() != names.size()) {
      throw new IllegalArgumentException("synced needs two or more different inputs, not " + names);
    }
    return names;
  }
}
