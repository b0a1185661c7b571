package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.ObservedFields;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.GraphChanges;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges one recording against another, through the same comparison as a resim. */
public final class Diff implements ComparisonSource {
  private static final int NAMES_SHOWN = 20;

  private final DiffRequest request;
  private final RunControl control;
  private final Source baseline;
  private final Source candidate;
  private final TopicChoice topics;
  private @Nullable Map<String, TopicType> topicTypes;

  private Diff(DiffRequest request, RunControl control, Source baseline, Source candidate) {
    this.request = request;
    this.control = control;
    this.baseline = baseline;
    this.candidate = candidate;
    topics = TopicChoice.of(request, baseline, candidate);
    request.arrayKeys().forEach(this::requireKey);
    baseline.requireWhole();
    candidate.requireWhole();
  }

  /**
   * @param types for recordings that do not hold their own definitions
   * @throws RepriseException or another exception that {@link RepriseException#from} explains
   */
  public static Diff open(DiffRequest request, TypeCatalog types, RunControl control) {
    List<Runnable> closers = new ArrayList<>();
    try {
      Recording first = Recordings.open(request.baseline());
      closers.add(first::close);
      Recording second = Recordings.open(request.candidate());
      closers.add(second::close);
      Source baseline = new Source(first, types, control);
      closers.set(0, baseline::close);
      Source candidate =
          new Source(second, Source.isRecordOut(second) ? baseline.lend(types) : types, control);
      closers.set(1, candidate::close);
      return new Diff(request, control, baseline, candidate);
    } catch (RuntimeException failure) {
      closers.forEach(Runnable::run);
      throw failure;
    }
  }

  @Override
  public Strictness strictness() {
    return request.strictness();
  }

  @Override
  public Map<String, TopicType> topicTypes() {
    if (topicTypes == null) {
      Map<String, String> byCandidateName = new HashMap<>();
      topics.chosen().forEach(topic -> byCandidateName.put(topics.candidateName(topic), topic));
      Set<String> chosen = Set.copyOf(topics.chosen());
      ObservedFields.Survey survey = new ObservedFields.Survey();
      survey.read(
          baseline.recording,
          baseline.decoders,
          channel -> chosen.contains(channel.topic()) ? channel.topic() : null,
          control::checkNotCancelled);
      survey.read(
          candidate.recording,
          candidate.decoders,
          channel -> byCandidateName.get(channel.topic()),
          control::checkNotCancelled);
      topicTypes = declaredTypes();
      topicTypes.replaceAll((topic, type) -> type.with(survey.of(topic)));
    }
    return topicTypes;
  }

  /** The topics that a resim of the baseline feeds, and does not compare. */
  public List<String> outsideInputs() {
    return baseline.manifest == null ? List.of() : baseline.manifest.graph().outsideTopics();
  }

  private Map<String, TopicType> declaredTypes() {
    Map<String, TopicType> types = new TreeMap<>();
    topics
        .candidateNames()
        .forEach(
            (topic, candidateName) ->
                types.put(
                    topic,
                    TopicType.of(
                        Stream.concat(baseline.decodings(topic), candidate.decodings(candidateName))
                            .toList(),
                        false)));
    return types;
  }

  @Override
  public void close() {
    baseline.close();
    candidate.close();
  }

  @Override
  public Measured measure(Probes probes, Consumer<Observation> sink) {
    Alignment alignment = new Alignment(request, baseline, candidate, topics);
    boolean replay = alignment.isReplay();
    TraceDiff traces =
        replay
            ? TraceDiff.NONE
            : TraceDiff.of(baseline, candidate, alignment.isStepByStep(), control);
    Causes causes = new Causes(baseline, candidate, traces.compared(), replay);

    ComparisonPlan plan =
        new ComparisonPlan(
            topics.chosen().stream()
                .map(topic -> alignment.plan(topic, replay || causes.crossesClocks(topic)))
                .toList(),
            new MeasureOptions(
                replay,
                request.pairBy() == DiffRequest.PairBy.POSITION && !request.overlapOnly(),
                matchings(replay)),
            false,
            alignment.logShiftNs(),
            causes.graph());

    try (FrameCursor recorded = new WatchedFrames(baseline.recording, control, true);
        FrameCursor replayed = new WatchedFrames(candidate.recording, control, false)) {
      Comparison.Result result =
          Comparison.run(
              causes.run(Side.BASELINE, recorded),
              causes.run(Side.CANDIDATE, replayed),
              plan,
              probes,
              sink,
              (_, _) -> {});
      return new Measured(
          subject(alignment, traces, causes),
          new Totals(
              result.topics(),
              replay ? causes.baselineSteps() : traces.steps(),
              traces.schedule(),
              traces.readLog()),
          causes.wiring(),
          plan.measuring());
    }
  }

  /** What {@code --match-by} says, and unless every byte counts, what the types do. */
  private Map<String, Matching> matchings(boolean replay) {
    Matching asked = Matching.byKeys(request.arrayKeys());
    Map<String, Matching> matchings = new HashMap<>();
    for (String topic : topics.chosen()) {
      matchings.put(
          topic,
          replay || request.strictness().strictBytes()
              ? asked
              : asked.and(baseline.impliedMatching(topic, candidate, topics.candidateName(topic))));
    }
    return matchings;
  }

  private Subject subject(Alignment alignment, TraceDiff traces, Causes causes) {
    List<String> warnings = new ArrayList<>(baseline.recording.info().warnings());
    warnings.addAll(candidate.recording.info().warnings());
    warnings.addAll(baseline.recorderWarnings());
    warnings.addAll(candidate.recorderWarnings());
    RecordedFailure.warning(baseline.recording).ifPresent(warnings::add);
    declaredTypes()
        .forEach(
            (topic, type) -> {
              if (topics.chosen().contains(topic)) {
                type.changedConstants().forEach(change -> warnings.add(topic + ": " + change));
              }
            });
    request.excluded().stream()
        .filter(
            pattern ->
                topics.candidateNames().keySet().stream()
                    .noneMatch(new TopicPattern(pattern)::matches))
        .forEach(pattern -> warnings.add("--exclude " + pattern + " matches no topic"));
    List<String> notes = new ArrayList<>();
    if (!topics.leftOut().isEmpty()) {
      notes.add("topics left out: " + names(topics.leftOut()));
    }
    topics
        .renames()
        .forEach((from, to) -> notes.add(from + " is compared with the candidate's " + to));
    request
        .arrayKeys()
        .forEach(
            (array, key) ->
                notes.add(
                    "the elements of '" + array + "' are matched by '" + key + "', in any order"));
    if (!alignment.withoutStamps().isEmpty()) {
      notes.add(
          "paired by time and with no --offset, for want of a header stamp: "
              + names(alignment.withoutStamps()));
    }
    notes.addAll(traces.notes());
    notes.addAll(causes.notes());
    return new DiffSubject(
        new Subject.Common(
            baseline.name(),
            RecorderStamp.read(baseline.recording),
            baseline.health(),
            RecordedFailure.read(candidate.recording).stream().toList(),
            changes(),
            warnings,
            notes,
            RanCode.NONE),
        candidate.name(),
        alignment.describe(),
        alignment.logShiftNs(),
        topics.renames(),
        candidate.health(),
        alignment.advice(),
        request.flags());
  }

  private List<Change> changes() {
    if (baseline.manifest != null && candidate.manifest != null) {
      return GraphChanges.between(baseline.manifest, candidate.manifest);
    }
    Graph then = baseline.index == null ? null : baseline.index.graph().orElse(null);
    Graph now = candidate.index == null ? null : candidate.index.graph().orElse(null);
    return then == null || now == null
        ? List.of()
        : GraphChanges.between(baseline.recording, then, candidate.recording, now);
  }

  private void requireKey(String array, String key) {
    Set<String> known = new TreeSet<>();
    for (Channel channel : baseline.recording.info().channels()) {
      Decoder decoder =
          topics.chosen().contains(channel.topic())
              ? baseline.decoders.forChannel(channel).decoder()
              : null;
      if (decoder != null) {
        FieldTree fields = FieldTree.of(decoder);
        if (fields
            .find(array)
            .filter(field -> field.mayBeArray() && field.find(key).isPresent())
            .isPresent()) {
          return;
        }
        known.addAll(fields.nearMisses(array + "." + key));
      }
    }
    throw RepriseException.refused(
        "--match-by takes ARRAY=KEY, and no compared topic has an array '"
            + array
            + "' whose elements have '"
            + key
            + "'"
            + Suggestions.didYouMean(array + "." + key, known));
  }

  private static String names(List<String> all) {
    return Phrases.firstOf(all, NAMES_SHOWN);
  }
}
