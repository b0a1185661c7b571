package dev.reprise.engine.compare.judge;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.measure.FrameDifference;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.metric.PoseErrors;
import dev.reprise.engine.compare.metric.PosePair;
import dev.reprise.engine.compare.metric.RotationAngle;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.TrajectoryMetric;
import dev.reprise.engine.compare.tolerance.TopicRules;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.meaning.UnreadableException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Keeps one field's poses until both runs have ended, and then applies its metric to them. */
public final class TrajectoryTally {
  /** Receives the errors in the order of the run. */
  @FunctionalInterface
  public interface Errors {
    void add(FrameRef baseline, double metres);
  }

  /**
   * @param failedFrames where a bound on the run fails, the baseline frames whose own error is
   *     beyond it
   * @param firstFailed the first of those
   */
  record Result(List<RuleResult> rules, BitSet failedFrames, @Nullable FailedPair firstFailed) {}

  private final String topic;
  private final String field;
  private final Rule rule;
  private final TrajectoryMetric metric;
  private final TopicRules rules;
  private final PoseLog log = new PoseLog();
  private long differingFrames;
  private boolean allFinite = true;

  /** The field's rule must have a {@link TrajectoryMetric}. */
  public TrajectoryTally(String topic, String field, TopicRules rules) {
    this.topic = topic;
    this.field = field;
    this.rules = rules;
    rule = rules.ruleFor(field);
    metric = (TrajectoryMetric) rule.metric();
  }

  public void add(Observation.Differing pair) {
    PosePair poses = pair.difference().poses().get(field);
    if (poses != null) {
      log.add(new PoseLog.Entry(pair.baseline(), pair.candidate(), poses));
      differingFrames += poses.baseline().equals(poses.candidate()) ? 0 : 1;
      allFinite &= poses.baseline().isFinite();
    }
  }

  /** Gives the error of each position. Nothing may be called after it. */
  public void drain(Errors sink) {
    Result _ = finish(sink);
  }

  /** Nothing may be called after it. Equal runs pass, even where they could not be aligned. */
  Result finish(Errors sink) {
    try (log) {
      if (differingFrames == 0 && allFinite) {
        return new Result(List.of(), new BitSet(), null);
      }
      try {
        PoseErrors errors =
            metric.measure(
                () ->
                    StreamSupport.stream(log.spliterator(), false)
                        .map(PoseLog.Entry::poses)
                        .iterator());
        return errors.places().length == 0
            ? incomparable("The run is too short for one `delta`.")
            : judge(errors, sink);
      } catch (UnreadableException unaligned) {
        return incomparable(String.valueOf(unaligned.getMessage()));
      }
    }
  }

  private Result judge(PoseErrors errors, Errors sink) {
    List<Part> parts = new ArrayList<>(List.of(new Part(field, rule, errors.metres())));
    if (metric.shared().judgesRotation()) {
      parts.add(
          new Part(
              rules.orientationOf(field),
              new Rule(new RotationAngle(), metric.shared().rotationThreshold(), false),
              errors.radians()));
    }
    BitSet failedFrames = new BitSet();
    FailedPair first = null;
    Iterator<PoseLog.Entry> entries = log.iterator();
    for (int i = 0, place = 0; i < errors.places().length; place++) {
      PoseLog.Entry entry = entries.next();
      if (place == errors.places()[i]) {
        sink.add(entry.baseline(), errors.metres()[i]);
        for (Part part : parts) {
          if (part.fails(i, entry.baseline().index())) {
            failedFrames.set(Math.toIntExact(entry.baseline().index()));
            first = first == null ? failed(entry, part.remark(i)) : first;
          }
        }
        i++;
      }
    }
    return new Result(parts.stream().map(Part::result).toList(), failedFrames, first);
  }

  private Result incomparable(String problem) {
    PoseLog.Entry first =
        StreamSupport.stream(log.spliterator(), false)
            .filter(
                entry ->
                    !entry.poses().baseline().isFinite()
                        || !entry.poses().baseline().equals(entry.poses().candidate()))
            .findFirst()
            .orElseThrow();
    long index = first.baseline().index();
    BitSet failedFrames = new BitSet();
    failedFrames.set(Math.toIntExact(index));
    return new Result(
        List.of(
            new RuleResult(
                field, rule, Double.NaN, index, 0, 1, false, metric.shared().statistic(), problem)),
        failedFrames,
        failed(
            first, "the poses differ, and `" + metric.spelling() + "` cannot measure by how much"));
  }

  private FailedPair failed(PoseLog.Entry entry, String remark) {
    return new FailedPair(
        new Observation.Differing(
            topic, entry.baseline(), entry.candidate(), FrameDifference.NONE, false),
        FrameDifference.SAME_BYTES,
        List.of(),
        remark);
  }

  /** The positions or the orientations, each with a bound of its own. */
  private final class Part {
    private final RuleTally.Running frames;
    private final double[] errors;
    private final double value;

    Part(String field, Rule rule, double[] errors) {
      frames = new RuleTally.Running(field, rule);
      this.errors = errors;
      value = metric.shared().statistic().of(errors);
    }

    /** Counts one error, and tells whether its frame shares in a failure of the run. */
    boolean fails(int error, long frameIndex) {
      return !frames.add(errors[error], frameIndex) && !frames.rule.passes(value);
    }

    String remark(int error) {
      return (frames.field.isEmpty() ? "the pose" : "field '" + frames.field + "'")
          + (Double.isFinite(errors[error])
              ? " is "
                  + Decimals.rounded(errors[error])
                  + " "
                  + frames.rule.metric().bound().orElseThrow().unit()
                  + " off"
              : " is not finite, or is unset in only one run");
    }

    RuleResult result() {
      boolean passes = frames.rule.passes(value);
      return new RuleResult(
          frames.field,
          frames.rule,
          value,
          frames.worstIndex,
          passes ? differingFrames : 0,
          passes ? 0 : frames.failedFrames,
          false,
          metric.shared().statistic(),
          "");
    }
  }
}
