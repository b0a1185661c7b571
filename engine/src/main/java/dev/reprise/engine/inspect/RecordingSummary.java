package dev.reprise.engine.inspect;

import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TimeSpan;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A recording at a glance.
 *
 * @param topics the user's, by name
 * @param graphName null where Reprise did not record it
 * @param reasonsAgainstReplay empty if it is replay-grade
 * @param run what Cerulion's trace and attachments say; empty for other recordings
 */
public record RecordingSummary(
    Path path,
    RecordingInfo info,
    TimeSpan span,
    List<Topic> topics,
    @Nullable String graphName,
    List<String> reasonsAgainstReplay,
    List<RunFact> run) {

  /**
   * The type and encodings are those of its first channel.
   *
   * @param undecodable why it has no fields, or empty
   */
  public record Topic(
      String name,
      long frames,
      int channels,
      String messageEncoding,
      String schemaName,
      String schemaEncoding,
      String undecodable) {}

  public static RecordingSummary of(Recording recording, TypeCatalog types) {
    RecordingInfo info = recording.info();
    Decoders decoders = Decoders.of(recording, types);
    List<Topic> topics = new ArrayList<>();
    info.channels().stream()
        .filter(channel -> !Reserved.isReserved(channel))
        .collect(Collectors.groupingBy(Channel::topic, TreeMap::new, Collectors.toList()))
        .forEach(
            (name, channels) -> {
              Channel first = channels.getFirst();
              Schema schema = first.schema();
              topics.add(
                  new Topic(
                      name,
                      channels.stream().mapToLong(info::frameCount).sum(),
                      channels.size(),
                      first.messageEncoding(),
                      typeName(schema, decoders.forChannel(first).decoder()),
                      schema == null ? "" : schema.encoding(),
                      decoders.forChannel(first).problem()));
            });
    if (DeliveryLog.is(recording)) {
      DeliveryLog log = DeliveryLog.of(recording);
      List<String> against = new ArrayList<>(log.reasonsAgainstReplay());
      if (!log.incomplete().isEmpty()) {
        against.add("it is incomplete: " + log.incomplete());
      }
      return new RecordingSummary(
          recording.path(),
          info,
          TimeSpan.of(recording),
          topics,
          null,
          against,
          RunFacts.ofProcess(log));
    }
    List<String> reasons = ReplayGrade.reasonsAgainst(recording);
    String graphName =
        reasons.isEmpty()
            ? RunManifest.read(recording).map(manifest -> manifest.graph().name()).orElse(null)
            : null;
    return new RecordingSummary(
        recording.path(),
        info,
        TimeSpan.of(recording),
        topics,
        graphName,
        reasons,
        RunFacts.of(recording));
  }

  /** Without the trace and the other reserved channels. */
  public long frameCount() {
    return topics.stream().mapToLong(Topic::frames).sum();
  }

  /**
   * Cerulion calls a type {@code unknown} when it cannot name it, but its hash may still be known
   * here.
   */
  public static String typeName(@Nullable Schema schema, @Nullable Decoder decoder) {
    String name = schema == null ? "" : schema.name();
    return name.equals("unknown") && decoder != null ? decoder.type().name() : name;
  }
}
