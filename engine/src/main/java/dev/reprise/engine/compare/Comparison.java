package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.graph.Graph;
import dev.reprise.engine.measure.FrameMeasurer;
import dev.reprise.engine.measure.Observation;
import dev.reprise.engine.measure.Totals;
import dev.reprise.engine.pair.PositionPairer;
import dev.reprise.engine.pair.QueueBudget;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.trace.Reserved;
import dev.reprise.engine.trace.TraceNames;
import dev.reprise.engine.trace.TraceRecord;
import dev.reprise.engine.verdict.ScheduleDivergence;
import dev.reprise.mcap.recording.Frame;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one comparison: two streams of frames in, observations out, in bounded memory. */
public final class Comparison {
  private final Run baselineRun;
  private final Run candidateRun;
  private final Map<String, TopicComparison> topics = new LinkedHashMap<>();
  private final Map<String, Map<String, TopicComparison>> topicsByNodeAndInput = new HashMap<>();
  private final RunReader baseline;
  private final RunReader candidate;
  private final ScheduleComparison schedule = new ScheduleComparison();
  private final ReadComparison reads = new ReadComparison();
  private long cutStep = Long.MAX_VALUE;

  /**
   * @param comparedTopics in the order they are to be reported in
   * @param graph the candidate's, by which its reads are traced to topics
   */
  public Comparison(
      Run baselineRun,
      Run candidateRun,
      Collection<String> comparedTopics,
      Graph graph,
      Consumer<Observation> sink) {
    this.baselineRun = baselineRun;
    this.candidateRun = candidateRun;
    QueueBudget budget = new QueueBudget(QueueBudget.DEFAULT_BYTES);
    for (String topic : comparedTopics) {
      FrameMeasurer measurer = new FrameMeasurer(baselineRun.decodings(), candidateRun.decodings());
      topics.put(
          topic,
          new TopicComparison(topic, measurer, pairs -> new PositionPairer(pairs, budget), sink));
    }
    for (Graph.Node node : graph.nodes()) {
      for (Graph.Input input : node.inputs()) {
        TopicComparison topic = topics.get(input.topic());
        if (topic != null) {
          topicsByNodeAndInput
              .computeIfAbsent(node.id(), _ -> new HashMap<>())
              .put(input.name(), topic);
        }
      }
    }
    baseline = new RunReader(baselineRun, channel -> topics.get(channel.topic()));
    candidate = new RunReader(candidateRun, channel -> topics.get(channel.topic()));
  }

  /**
   * Reads both runs to their ends.
   *
   * @param wholeBaseline asked at the end: whether the baseline's frames were all of it
   */
  public Totals run(BooleanSupplier wholeBaseline) {
    try {
      baseline.advance();
      advanceCandidate();
      while (baseline.head() != null || candidate.head() != null) {
        next(baseline.head(), candidate.head());
      }
      List<Totals.Topic> counts = new ArrayList<>();
      topics.forEach(
          (name, topic) -> {
            topic.finish(cutStep);
            if (topic.frames(Side.BASELINE) + topic.frames(Side.CANDIDATE) > 0) {
              boolean declared =
                  baselineRun.channels().stream().anyMatch(channel -> channel.topic().equals(name));
              counts.add(
                  new Totals.Topic(
                      name, topic.frames(Side.BASELINE), topic.frames(Side.CANDIDATE), declared));
            }
          });
      return new Totals(
          counts,
          candidate.step() + 1,
          schedule.result(cutStep),
          reads.result(cutStep, wholeBaseline.getAsBoolean() && cutStep == Long.MAX_VALUE));
    } finally {
      topics.values().forEach(TopicComparison::close);
    }
  }

  /** Takes both frames while the runs are in step, and otherwise the earlier. */
  private void next(@Nullable Frame recorded, @Nullable Frame replayed) {
    if (recorded != null
        && replayed != null
        && recorded.logTimeNs() == replayed.logTimeNs()
        && recorded.channel().topic().equals(replayed.channel().topic())) {
      TopicComparison topic = baseline.topicOf(recorded);
      if (topic == null) {
        take(Side.BASELINE, baseline, recorded);
        take(Side.CANDIDATE, candidate, replayed);
      } else {
        topic.offerBoth(baseline, recorded, candidate, replayed);
      }
      baseline.advance();
      advanceCandidate();
    } else if (recorded != null
        && (replayed == null
            || Long.compareUnsigned(recorded.logTimeNs(), replayed.logTimeNs()) <= 0)) {
      // Past a cut the baseline is still read, because damage anywhere outranks every other result.
      if (baseline.step() <= cutStep) {
        take(Side.BASELINE, baseline, recorded);
      }
      baseline.advance();
    } else {
      take(Side.CANDIDATE, candidate, requireNonNull(replayed));
      advanceCandidate();
    }
  }

  private void advanceCandidate() {
    candidate.advance();
    if (candidate.head() == null && candidateRun.cutShort().getAsBoolean()) {
      cutStep = candidate.step();
    }
  }

  private void take(Side side, RunReader run, Frame frame) {
    TopicComparison topic = run.topicOf(frame);
    if (topic != null) {
      topic.offer(side, run, frame);
    } else if (Reserved.isTrace(frame.channel())) {
      trace(side, run.names(), run.follow(frame));
    }
  }

  private void trace(Side side, TraceNames names, TraceRecord record) {
    switch (record) {
      case TraceRecord.Boundary boundary -> {
        schedule.beginStep(side, boundary.step());
        reads.beginStep(side, boundary.step());
      }
      case TraceRecord.Fire fire ->
          schedule.fire(
              side,
              new ScheduleDivergence.Fire(
                  fire.step(),
                  fire.level(),
                  names.node(fire.rank(), fire.node()),
                  fire.timeNs(),
                  null));
      case TraceRecord.Read read -> {
        String node = names.node(read.rank(), read.node());
        String input = names.input(read);
        reads.read(side, node, input, read);
        TopicComparison topic = topicsByNodeAndInput.getOrDefault(node, Map.of()).get(input);
        if (topic != null && side == Side.CANDIDATE && read.outcome() == TraceRecord.Read.SERVED) {
          topic.read(read.sequence(), node, read.step());
        }
      }
      case TraceRecord.Other _ -> {}
    }
  }
}
