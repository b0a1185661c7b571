package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.inspect.picture.Snapshot;
import dev.reprise.engine.inspect.picture.Snapshots;
import dev.reprise.engine.recording.trace.RecordedGraph;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cerulion.SchemasAttachment;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.yaml.YamlException;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the timeline, the trajectories, and each topic's frames, curves and pictures. */
final class FrameEvidence {
  private static final int CURVES_SHOWN = 3;
  private static final int DIVERGENCES_PICTURED = 6;
  private static final int PLOTS_OF_A_TOPIC = 12;
  private static final int PLOTS_IN_ALL = 48;

  private final Verdict verdict;
  private final Recording baseline;
  private final Lanes lanes;
  private final Set<MessageType> baselineTypes = new LinkedHashSet<>();
  private final Set<MessageType> candidateTypes = new LinkedHashSet<>();
  private final Set<String> finalOutputs;
  private int pictured;
  private int worstPictured;
  private int plotted;

  private FrameEvidence(Verdict verdict, Recording baseline) {
    this.verdict = verdict;
    this.baseline = baseline;
    lanes = Lanes.of(verdict);
    finalOutputs = finalOutputs(baseline);
  }

  static Compared of(Verdict verdict, Recording baseline) {
    FrameEvidence evidence = new FrameEvidence(verdict, baseline);
    List<TopicReport> topics = verdict.topics().stream().map(evidence::topic).toList();
    return new Compared(
        evidence.lanes.timeline(),
        topics,
        new TrackEvidence(verdict, baseline, evidence.lanes).tracks(),
        new Compared.TypeAttachments(
            attachments(evidence.baselineTypes), attachments(evidence.candidateTypes)),
        RequirementReport.all(verdict));
  }

  private TopicReport topic(TopicResult result) {
    TopicReport topic = TopicReport.of(result, verdict.evidence());
    return topic.with(
        topic.first() == null ? null : first(topic.first(), result),
        overRun(result),
        lanes.lane(result));
  }

  /** Null for a topic in which nothing differs. A final output has plots however late it comes. */
  private @Nullable OverRun overRun(TopicResult topic) {
    Evidence.Topic evidence = verdict.evidence().topics().get(topic.topic());
    if (evidence == null || (topic.passed() && topic.marks().tolerated().isEmpty())) {
      return null;
    }
    boolean isFinal = finalOutputs.contains(topic.topic());
    int plots = Math.clamp(PLOTS_IN_ALL - plotted, isFinal ? 2 : 0, PLOTS_OF_A_TOPIC);
    OverRun overRun =
        new OverRunEvidence(topic, evidence, verdict.pairs().matching(topic.topic()), lanes)
            .result(isFinal, plots, pair -> worstPictures(topic.topic(), pair));
    plotted += overRun.series().size() + overRun.errors().size();
    return overRun;
  }

  private List<FirstDivergence.Picture> worstPictures(String topic, SampledPair pair) {
    if (worstPictured == DIVERGENCES_PICTURED) {
      return List.of();
    }
    SampledPair.Copy one = requireNonNull(pair.baseline());
    SampledPair.Copy other = requireNonNull(pair.candidate());
    Divergence place = new Divergence(topic, one.ref(), other.ref(), List.of(), 0, List.of(), "");
    List<Snapshot> pictures =
        Snapshots.of(
            new Snapshots.Shown(one.decoding(), one.frame().bytes()),
            new Snapshots.Shown(other.decoding(), other.frame().bytes()),
            () -> Snapshots.imageUnder(baseline, place));
    worstPictured += pictures.isEmpty() ? 0 : 1;
    return stored(pictures);
  }

  private static Set<String> finalOutputs(Recording baseline) {
    try {
      Graph graph = RecordedGraph.read(baseline).orElse(null);
      if (graph == null) {
        return Set.of();
      }
      Set<String> topics = new HashSet<>(graph.producers().keySet());
      graph.nodes().forEach(node -> node.inputs().forEach(input -> topics.remove(input.topic())));
      return topics;
    } catch (YamlException | RepriseException unreadableGraph) {
      return Set.of();
    }
  }

  private FirstDivergence first(FirstDivergence bare, TopicResult topic) {
    Divergence first = requireNonNull(topic.first());
    Evidence.Topic evidence = verdict.evidence().topics().get(topic.topic());
    if (evidence == null) {
      return bare;
    }
    Evidence.Sample either =
        evidence.candidate() == null ? evidence.baseline() : evidence.candidate();
    return bare.withEvidence(
        frame(bare.baseline(), evidence.baseline(), baselineTypes),
        frame(bare.candidate(), evidence.candidate(), candidateTypes),
        lanes.share(first),
        new FirstDivergence.Bytes(
            either == null ? 0 : either.stretchOffset(),
            hex(evidence.baseline()),
            hex(evidence.candidate())),
        Stream.concat(
                first.fields().stream().map(FieldDifference::field),
                topic.rules().stream()
                    .filter(rule -> rule.failedFrames() > 0)
                    .map(RuleResult::field))
            .distinct()
            .filter(evidence.curves()::containsKey)
            .limit(CURVES_SHOWN)
            .map(
                field ->
                    FirstDivergence.Curve.of(
                        field,
                        requireNonNull(evidence.curves().get(field)),
                        topic.baselineFrames()))
            .toList(),
        pictures(first, evidence));
  }

  private List<FirstDivergence.Picture> pictures(Divergence first, Evidence.Topic evidence) {
    List<Snapshot> pictures =
        pictured == DIVERGENCES_PICTURED
            ? List.of()
            : Snapshots.of(
                shown(evidence.baseline()),
                shown(evidence.candidate()),
                () -> Snapshots.imageUnder(baseline, first));
    pictured += pictures.isEmpty() ? 0 : 1;
    return stored(pictures);
  }

  private static List<FirstDivergence.Picture> stored(List<Snapshot> pictures) {
    return pictures.stream()
        .map(one -> new FirstDivergence.Picture(one.caption(), one.mediaType(), base64(one.data())))
        .toList();
  }

  /** A Cerulion frame's schema is only a hash, so its definition goes with it. */
  private static Map<String, String> attachments(Set<MessageType> types) {
    return types.isEmpty()
        ? Map.of()
        : Map.of(SchemasAttachment.NAME, base64(SchemasAttachment.write(types)));
  }

  private static @Nullable StoredFrame frame(
      @Nullable StoredFrame frame, Evidence.@Nullable Sample sample, Set<MessageType> types) {
    if (frame == null || sample == null) {
      return frame;
    }
    String encoding = sample.channel().messageEncoding();
    Decoder decoder = sample.decoding().decoder();
    if (decoder != null && encoding.equals(Graph.CERULION)) {
      types.add(decoder.type());
    }
    Schema schema = sample.decoding().complete(sample.channel()).schema();
    return frame.withContent(
        encoding,
        schema == null
            ? null
            : new StoredFrame.Definition(schema.name(), schema.encoding(), base64(schema.data())),
        sample.whole() == null ? null : base64(sample.whole()));
  }

  private static @Nullable String hex(Evidence.@Nullable Sample sample) {
    return sample == null ? null : HexFormat.of().formatHex(sample.stretch());
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static Snapshots.@Nullable Shown shown(Evidence.@Nullable Sample sample) {
    return sample == null || sample.whole() == null
        ? null
        : new Snapshots.Shown(sample.decoding(), sample.whole());
  }
}
