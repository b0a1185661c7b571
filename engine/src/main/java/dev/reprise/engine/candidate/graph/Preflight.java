package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.compare.measure.ChannelPair;
import dev.reprise.engine.recording.trace.Coverage;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.Decoder;
import java.util.List;
import java.util.Objects;

/** The reasons to refuse a resim before any frame is compared. */
public final class Preflight {
  private Preflight() {}

  /** The manifest of a recording that Reprise can re-execute. */
  public static RunManifest replayable(Recording recording) {

    String damage = recording.info().damage();
    if (damage != null) {
      throw RepriseException.refused(damage);
    }
    if (ReplayGrade.hasNoStep(recording)) {
      throw RepriseException.refused(
          recording.path()
              + " is not replay-grade: it ended before the graph took a step, so there is nothing"
              + " to re-execute. Record for longer, and check that the graph's inputs arrive");
    }
    if (!ReplayGrade.hasTrace(recording.info())
        && recording.attachment(Reserved.LIVE_RUN).isPresent()) {
      throw RepriseException.refused(
          recording.path()
              + " is not replay-grade: `bag record` took only its frames, with no scheduler trace"
              + " and no checkpoint. Record with `bag record --run`");
    }
    if (!ReplayGrade.hasTrace(recording.info())) {
      throw RepriseException.refused(
          """
          %1$s is not replay-grade: it has no scheduler trace, so there is no recorded graph to re-execute.
            To test your nodes on its data, record a baseline:  reprise graph run GRAPH --input %2$s --record
            To compare it with another recording:               reprise bag diff %2$s OTHER\
          """
              .formatted(recording.path(), Shell.quote(recording.path().toString())));
    }
    List<String> reasons = ReplayGrade.quickReasonsAgainst(recording);
    if (!reasons.isEmpty()) {
      throw RepriseException.refused(
          recording.path() + " is not replay-grade: " + String.join("; ", reasons));
    }
    return RunManifest.read(recording)
        .orElseThrow(
            () ->
                RepriseException.refused(
                    recording.path()
                        + " was not recorded by Reprise (it has no "
                        + Reserved.RUN
                        + "), so its nodes are not ones that Reprise can run. Verify it with the"
                        + " tool that recorded it"));
  }

  static void requireInputs(Recording recording, RunManifest recorded, Graph graph) {
    for (String topic : graph.outsideTopics()) {
      if (!recorded.graph().outsideTopics().contains(topic)
          && !Coverage.read(recording).wasDiscovered(topic)) {
        throw RepriseException.refused(
            "graph '%s' now reads %s from outside, which was not an input when %s was recorded. Record a new baseline with `reprise graph run`"
                .formatted(graph.name(), topic, recording.path()));
      }
    }
  }

  /** Their topics come from the recording, so a replay could not show what the change does. */
  static void requireSameRos2Entries(Recording recording, Graph recorded, Graph today) {
    List<String> changed =
        recorded.ros2Hashes().keySet().stream()
            .filter(
                id -> !Objects.equals(recorded.ros2Hashes().get(id), today.ros2Hashes().get(id)))
            .toList();
    if (!changed.isEmpty()) {
      throw RepriseException.refused(
          "the ros2 entry %s has changed since %s was recorded, and a replay takes its topics from the recording, so it cannot show the change. Record a new baseline. If the entry still publishes the same: reprise bag accept %s -o NEW.mcap"
              .formatted(
                  String.join(", ", changed),
                  recording.path(),
                  Shell.quote(recording.path().toString())));
    }
  }

  /** A new node that waits for a signal would never fire, and so could only pass. */
  static void requireSignals(Recording recording, RunManifest recorded, Wiring today) {
    for (String id : today.graph().nodeIds()) {
      if (today.declaration(id).trigger().policy() == Declaration.Policy.EXTERNAL
          && recorded.graph().node(id).isEmpty()) {
        throw RepriseException.refused(
            "node '%s' is new and fires on an external signal, which %s does not have. Record a new baseline with `reprise graph run`"
                .formatted(id, recording.path()));
      }
    }
  }

  /** Under a changed type no frame could match, which says nothing about the nodes. */
  static void requireSameTypes(
      Recording recording, Decoders decoders, List<ChannelSpec> produced, List<String> compared) {
    for (ChannelSpec today : produced) {
      Decoder current = today.decoding().decoder();
      for (Channel then : recording.info().channels()) {
        if (current == null
            || !then.topic().equals(today.topic())
            || !compared.contains(today.topic())) {
          continue;
        }
        ChannelPair pair =
            ChannelPair.of(
                then, decoders.forChannel(then), today.channel(0), today.decoding(), false);
        if (!pair.changes().isEmpty()
            || !then.messageEncoding().equals(today.messageEncoding())
            || (today.messageEncoding().equals(Graph.CERULION)
                && !Objects.equals(then.schema(), today.channel(0).schema()))) {
          String path = Shell.quote(recording.path().toString());
          throw RepriseException.refused(
              "the type or encoding of %s (%s, %s) has changed since %s was recorded, so its frames cannot be compared. If that is intended: reprise bag accept %s -o NEW.mcap"
                  .formatted(
                      today.topic(),
                      current.type().name(),
                      today.messageEncoding(),
                      recording.path(),
                      path));
        }
      }
    }
  }
}
