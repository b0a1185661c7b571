package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.compare.measure.FrameMeasurer;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.pair.QueueBudget;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one comparison: two streams of frames in, observations out, in bounded memory. */
public final class Comparison {
  private final ComparisonPlan plan;
  private final Map<String, TopicComparison> topics = new LinkedHashMap<>();
  private final Map<List<String>, TopicComparison> topicsByNodeAndInput = new HashMap<>();
  private final InputCache<Reader> readers;
  private final RunReader baseline;
  private final RunReader candidate;
  private final BiConsumer<Side, TraceRecord> traceRecords;
  private final RequirementWatch requirements;
  private final Consumer<Observation> sink;
  private long cutStep = Long.MAX_VALUE;

  /**
   * @param topic null if it is not compared
   */
  private record Reader(String node, @Nullable TopicComparison topic) {}

  /**
   * @param steps how many the candidate began
   * @param cutStep the step in which a failure cut it short, else the greatest long
   */
  public record Result(List<Totals.Topic> topics, long steps, long cutStep) {}

  /**
   * Reads both runs to their ends.
   *
   * @param traceRecords gets both traces as they pass
   */
  public static Result run(
      Run baseline,
      Run candidate,
      ComparisonPlan plan,
      Probes probes,
      Consumer<Observation> sink,
      BiConsumer<Side, TraceRecord> traceRecords) {
    return new Comparison(baseline, candidate, plan, probes, sink, traceRecords).readBoth();
  }

  private Comparison(
      Run baselineRun,
      Run candidateRun,
      ComparisonPlan plan,
      Probes probes,
      Consumer<Observation> sink,
      BiConsumer<Side, TraceRecord> traceRecords) {
    this.plan = plan;
    this.sink = sink;
    this.traceRecords = traceRecords;
    QueueBudget budget = new QueueBudget(QueueBudget.DEFAULT_BYTES);
    PairSampler.Budget sampleBudget = new PairSampler.Budget();
    Map<String, TopicComparison> byCandidateName = new HashMap<>();
    for (ComparisonPlan.Topic topic : plan.topics()) {
      FrameMeasurer measurer =
          new FrameMeasurer(
              baselineRun.decodings(),
              candidateRun.decodings(),
              plan.measuring(),
              probes.of(topic.name()),
              topic.name(),
              probes.matching(topic.name()));
      TopicComparison comparison =
          new TopicComparison(
              topic,
              plan.oneClock(),
              measurer,
              budget,
              probes.samplesPairs()
                  ? new PairSampler(measurer, sampleBudget, plan.candidateShiftNs())
                  : null,
              sink,
              probes.fastPath());
      topics.put(topic.name(), comparison);
      byCandidateName.put(topic.candidateName(), comparison);
    }
    for (Graph.Node node : plan.graph() == null ? List.<Graph.Node>of() : plan.graph().nodes()) {
      for (Graph.Input input : node.inputs()) {
        TopicComparison topic = byCandidateName.get(input.topic());
        if (topic != null) {
          topicsByNodeAndInput.put(List.of(node.id(), input.name()), topic);
        }
      }
    }
    baseline = new RunReader(Side.BASELINE, baselineRun, topics);
    candidate = new RunReader(Side.CANDIDATE, candidateRun, byCandidateName);
    Map<String, String> candidateNames = new HashMap<>();
    plan.topics().forEach(topic -> candidateNames.put(topic.name(), topic.candidateName()));
    requirements =
        new RequirementWatch(
            probes.requirements(),
            candidateRun,
            topic -> candidateNames.getOrDefault(topic, topic));
    readers = new InputCache<>(read -> reader(requireNonNull(candidateRun.names()), read));
  }

  private Result readBoth() {
    try {
      baseline.advance();
      advanceCandidate();
      while (baseline.head() != null || candidate.head() != null) {
        next(baseline.head(), candidate.head());
      }
      requirements.finish(sink);
      Set<String> declared =
          baseline.run().channels().stream().map(Channel::topic).collect(toSet());
      return new Result(
          topics.values().stream()
              .flatMap(topic -> topic.finish(cutStep, declared).stream())
              .toList(),
          candidate.stepsBegun(),
          cutStep);
    } finally {
      topics.values().forEach(TopicComparison::close);
    }
  }

  /** Takes one frame from each run if the two correspond, and otherwise only the earlier frame. */
  private void next(@Nullable Frame baselineFrame, @Nullable Frame candidateFrame) {
    if (baselineFrame != null
        && candidateFrame != null
        && correspond(baselineFrame, candidateFrame)) {
      TopicComparison topic = baseline.topicOf(baselineFrame);
      if (topic == null) {
        take(baseline, baselineFrame);
        take(candidate, candidateFrame);
      } else {
        topic.offerBoth(baseline, baselineFrame, candidate, candidateFrame);
      }
      baseline.advance();
      advanceCandidate();
    } else if (baselineFrame != null
        && (candidateFrame == null || leadNs(baselineFrame, candidateFrame) <= 0)) {
      // The baseline is read on after the candidate has failed, because damage anywhere in it
      // outranks every other result.
      if (baseline.step() <= cutStep) {
        take(baseline, baselineFrame);
      }
      baseline.advance();
    } else {
      take(candidate, requireNonNull(candidateFrame));
      advanceCandidate();
    }
  }

  private boolean correspond(Frame baselineFrame, Frame candidateFrame) {
    TopicComparison topic = baseline.topicOf(baselineFrame);
    return Objects.equals(topic, candidate.topicOf(candidateFrame))
        && (leadNs(baselineFrame, candidateFrame) == 0 || (topic != null && !plan.oneClock()));
  }

  private long leadNs(Frame baselineFrame, Frame candidateFrame) {
    return baselineFrame.logTimeNs() - (candidateFrame.logTimeNs() + plan.candidateShiftNs());
  }

  private void advanceCandidate() {
    candidate.advance();
    Frame head = candidate.head();
    if (head != null) {
      requirements.accept(head);
    } else if (candidate.run().cutShort().getAsBoolean()) {
      cutStep = candidate.step();
    }
  }

  private void take(RunReader reader, Frame frame) {
    TopicComparison topic = reader.topicOf(frame);
    TraceNames names = reader.run().names();
    if (topic != null) {
      topic.offer(reader, frame);
    } else if (names != null && Reserved.isTrace(frame.channel())) {
      TraceRecord record = TraceRecord.decode(frame.data());
      reader.follow(record, names);
      traceRecords.accept(reader.side(), record);
      if (reader.side() == Side.CANDIDATE
          && record instanceof TraceRecord.Read read
          && read.outcome() == TraceRecord.Read.SERVED) {
        Reader served = readers.get(read);
        if (served.topic() != null) {
          served.topic().read(read.sequence(), served.node(), read.step());
        }
      }
    }
  }

  private Reader reader(TraceNames names, TraceRecord.Read read) {
    String node = names.node(read.rank(), read.node());
    return new Reader(node, topicsByNodeAndInput.get(List.of(node, names.input(read))));
  }
}
